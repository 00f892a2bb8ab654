/** What a GM can do at the sample table. Each edit changes a document and reports it, as Foundry would. */

import { cornerAt, snapped } from "./grid.mjs";
import { find, header, newId, rename, report, sample, setFlags } from "./sample-link.mjs";
import { creature } from "./sample-scene.mjs";
import { state } from "./state.mjs";

/** @param {Data} change */
export function edited(change) {
  sample.isTouched = true;
  report(change);
}

/**
 * @param {string} id
 * @returns {Point}
 */
export function cornerOf(id) {
  const token = find("token", id);
  return [Number(token?.x), Number(token?.y)];
}

/**
 * @param {string} id
 * @param {Point} corner
 * @param {"walks" | "walks on" | "lands"} manner
 */
export function moveToken(id, [x, y], manner) {
  const token = find("token", id);
  if (!token) return;
  const path = [{ x, y, elevation: token.elevation, teleport: manner === "lands" }];
  edited({ kind: "token", id, data: Object.assign(token, { x, y }), path, continues: manner === "walks on" });
}

/**
 * @param {string} id
 * @param {Data} values
 */
export function flagToken(id, values) {
  const token = find("token", id);
  if (!token) return;
  setFlags(token, values);
  edited({ kind: "token", id, data: token });
}

/**
 * Puts it on the first free space to the right of a point.
 * @param {string} kind
 * @param {Point} near
 * @param {Scene} scene
 */
export function addToken(kind, near, scene) {
  const { space, level } = scene;
  const [across, down] = snapped(scene, [space, 0]);
  let corner = cornerAt(scene, near);
  const isTaken = () => [...state.tokens.values()].some(({ x, y, width, height }) => (
    Math.abs(x - corner[0] - space / 2) < (width + space) / 2
    && Math.abs(y - corner[1] - space / 2) < (height + space) / 2
  ));
  while (isTaken()) corner = [corner[0] + across, corner[1] + down];
  const floor = level && sample.scene.levels.find((/** @type {Data} */ each) => each._id === level);
  /** @type {Data} */
  const token = { ...creature(kind), _id: newId(), x: corner[0], y: corner[1] };
  if (floor) Object.assign(token, { level, elevation: floor.elevation?.bottom ?? 0 });
  sample.scene.tokens.push(token);
  rename(sample.scene);
  edited({ kind: "token", id: token._id, data: token });
  return token._id;
}

/** @param {string} id */
export function removeToken(id) {
  sample.scene.tokens = sample.scene.tokens.filter((/** @type {Data} */ token) => token._id !== id);
  edited({ kind: "token", id, data: null });
}

/** @param {string} id */
export function toggleDoor(id) {
  const door = find("wall", id);
  if (door) edited({ kind: "wall", id, data: Object.assign(door, { ds: Number(door.ds) === 1 ? 0 : 1 }) });
}

/** @param {number} darknessLevel */
export function setDarkness(darknessLevel) {
  sample.scene.environment = { ...sample.scene.environment, darknessLevel };
  edited({ kind: "scene", data: header() });
}

/** @param {string | null} ambient */
export function setAmbient(ambient) {
  setFlags(sample.scene, { ambient });
  edited({ kind: "scene", data: header() });
}
