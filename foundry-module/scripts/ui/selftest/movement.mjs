// How Foundry moves a token, and tells of it.

import { MODULE_ID, replaceFlags } from "../../core/flags.mjs";
import { describePath } from "../../link/report/documents.mjs";
import { comesTrue } from "./checks.mjs";
import { SPACE } from "./scratch.mjs";
import { probeOn, writeProbe } from "./writes.mjs";

/** @typedef {ReturnType<typeof describePath>} Report  What the service would be told of one movement. */

/**
 * @param {TokenDoc} token
 * @param {number} x  Where the move should end.
 * @param {() => Promise<unknown>} move
 * @param {() => Promise<unknown>} [meanwhile]  Starts at the first checkpoint.
 * @returns {Promise<Report[] | null>}  Null if the token did not get there.
 */
async function reportsOf(token, x, move, meanwhile) {
  /** @type {Report[]} */
  const reports = [];
  let sideWork;
  const hook = Hooks.on("moveToken", (moved, movement, operation) => {
    if (moved !== token) return;
    if (reports.push(describePath(movement, operation)) === 1) sideWork = Promise.resolve().then(meanwhile);
  });
  try {
    // In v13, `move` resolves at the first checkpoint.
    await move();
    await sideWork;
    const hasArrived = await comesTrue(() => token._source.x === x && !token.object?.animationContexts.size);
    return hasArrived ? reports : null;
  } finally {
    Hooks.off("moveToken", hook);
  }
}

/**
 * Walks three spaces with a checkpoint at each, east or west so as to stay on the map.
 * @param {TokenDoc} token
 * @param {() => Promise<unknown>} [meanwhile]
 * @returns {Promise<boolean>}  Whether it arrived, and was reported as one walk.
 */
async function walks(token, meanwhile) {
  const start = token._source.x;
  const xs = [1, 2, 3].map((step) => start + (start > 5 * SPACE ? -step : step) * SPACE);
  const move = () => token.move(xs.map((x) => ({ x, y: 0, action: "walk", checkpoint: true })));
  const reports = await reportsOf(token, xs[2], move, meanwhile);
  return reports?.length === xs.length
    && reports.every(({ path, continues }, index) => path?.at(-1)?.x === xs[index] && !continues === (index === 0));
}

/**
 * @param {TokenDoc} token  On the scratch scene, on screen.
 * @returns {import("./checks.mjs").Checks}
 */
export function movementChecks(token) {
  return {
    "move: checkpoints continue one walk": () => walks(token),

    "move: a flag write leaves a walk alone": async () => (
      await walks(token, () => writeProbe(token, "walking")) && probeOn(token) === "walking"
    ),

    "move: a flag write in mid-walk stays out of the history": async () => {
      const earlier = new Set(canvas.tokens?.history);
      await walks(token, () => writeProbe(token, "unrecorded"));
      return canvas.tokens?.history.every((entry) => earlier.has(entry) || !entry.data.some((each) => "flags" in each));
    },

    // A write that sets out just before this page hears of a walk still carries the option.
    "move: isUndo leaves a walk alone": () => (
      walks(token, () => token.update(replaceFlags({ selftest: "undoing" }), /** @type {{}} */ ({ isUndo: true })))
    ),

    "move: {teleport: true} arrives as a teleport": async () => {
      const x = token._source.x + SPACE;
      const [report] = await reportsOf(token, x, () => token.update({ x }, { teleport: true })) ?? [];
      return report && (report.path ?? []).every(({ teleport }) => teleport);
    },

    "move: a guard's walk keeps our mark past a checkpoint": async () => {
      const x = token._source.x;
      const path = [{ x: x + SPACE, checkpoint: true }, { x }];
      const reports = await reportsOf(token, x, async () => {
        await token.move(path, { [MODULE_ID]: { asked: true } });
      });
      return reports?.length === path.length && reports.every(({ asked }) => asked);
    },

    "move: autoRotate turns the token, and is told": async () => {
      const x = token._source.x + SPACE;
      await token.update({ rotation: 0 });
      const move = () => token.move({ x, action: "walk" }, { autoRotate: true });
      const [report] = await reportsOf(token, x, move) ?? [];
      return report?.autoRotate === true && Math.round(token._source.rotation + 360) % 360 === 270;
    },
  };
}
