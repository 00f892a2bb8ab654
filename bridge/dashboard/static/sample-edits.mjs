/** What a GM can do at the sample table. Each edit changes a document and reports it, as Foundry would. */

import { cornerAt, snapped } from "./grid.mjs";
import { find, flagsOf, header, newId, rename, report, sample, setFlags, touch } from "./sample-link.mjs";
import { creature } from "./sample-scene.mjs";
import { state } from "./state.mjs";

export const [CLOSED, OPEN] = [0, 1]; // a door's `ds`
export const [ORDINARY, SECRET] = [1, 2]; // a wall's `door`

/** @param {Data} change */
export function edited(change) {
  touch(change.path || change.kind === "combat" ? "played" : "edited");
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
 * @param {Point[]} corners
 * @param {"walks" | "walks on" | "lands"} manner
 */
export function moveToken(id, corners, manner) {
  const token = find("token", id);
  if (!token) return;
  const path = corners.map(([x, y]) => ({ x, y, elevation: token.elevation, teleport: manner === "lands" }));
  [token.x, token.y] = corners[corners.length - 1];
  edited({ kind: "token", id, data: token, path, continues: manner === "walks on" });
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
  if (!door) return;
  touch();
  changeWall(id, { ds: Number(door.ds) === OPEN ? CLOSED : OPEN });
}

/**
 * @param {string} id
 * @param {Data} fields
 */
export function changeWall(id, fields) {
  const wall = find("wall", id);
  if (wall) report({ kind: "wall", id, data: Object.assign(wall, fields) });
}

/** @param {Data[]} tokens Reported as one event. */
export function changeTokens(tokens) {
  if (tokens.length) report(...tokens.map((token) => ({ kind: "token", id: token._id, data: token })));
}

/**
 * @param {string} id
 * @param {string[]} names Of one condition. The first is given, and all are taken away.
 * @param {boolean} isOn
 * @returns {boolean} Whether anything has changed.
 */
export function setCondition(id, names, isOn) {
  const token = find("token", id);
  const { stats } = flagsOf(token);
  const all = [stats?.conditions ?? token?.sheet?.conditions ?? []].flat();
  const others = all.filter((each) => !names.includes(String(each).toLowerCase()));
  if (!token || isOn === (others.length < all.length)) return false;
  setFlags(token, { stats: { ...stats, conditions: isOn ? [...others, names[0]] : others } });
  changeTokens([token]);
  return true;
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
