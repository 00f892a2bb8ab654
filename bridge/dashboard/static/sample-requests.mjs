/** Carries out what the service asks of a table, as the module does in Foundry. */

import { amend, post } from "./sample-cards.mjs";
import { changeTracker } from "./sample-combat.mjs";
import { makeRolls } from "./sample-dice.mjs";
import { changeTokens, changeWall, CLOSED, OPEN, ORDINARY, setCondition } from "./sample-edits.mjs";
import { find, onRequests, report } from "./sample-link.mjs";
import { changed } from "./state.mjs";
import { line } from "./words.mjs";

const ASLEEP = ["sleeping", "sleep", "asleep", "unconscious"];

/** @type {Record<string, (request: Data, token: Data) => void>} Each gets the token that it names, if any. */
const HANDLERS = {
  card({ lines, buttons, table, key }, token) {
    // Only a player character has a player.
    if (token && !(token.sheet?.playerCharacter ?? token.disposition === 1)) return;
    post({ lines, buttons, table, key, reader: token && String(token.name ?? "") });
  },

  amend: ({ key, lines, buttons, news }) => amend({ key, lines, buttons, news }),

  move({ to }, token) {
    changeTokens([Object.assign(token, to)]);
    changed("stopped");
  },

  walk({ origin, doors = [], path, turns }, token) {
    const shut = doors.filter((/** @type {string} */ id) => Number(find("wall", id)?.ds ?? CLOSED) !== OPEN);
    const opens = (/** @type {Data | undefined} */ door) => Number(door?.door) === ORDINARY && !Number(door?.ds ?? 0);
    const hasLeft = Math.abs(token.x - origin.x) > 1 || Math.abs(token.y - origin.y) > 1;
    if (hasLeft || !shut.every((/** @type {string} */ id) => opens(find("wall", id)))) return;
    for (const id of shut) changeWall(id, { ds: OPEN });
    const [before, end] = [origin, ...path].slice(-2);
    Object.assign(token, end);
    // Foundry's rotation is 0 for south.
    if (turns) token.rotation = (Math.atan2(end.y - before.y, end.x - before.x) * 180 / Math.PI + 270) % 360;
    report({ kind: "token", id: token._id, data: token, path, autoRotate: turns, asked: true });
  },

  shut({ wall }) {
    if (Number(find("wall", wall)?.ds) === OPEN) changeWall(wall, { ds: CLOSED });
  },

  door: ({ wall }) => changeWall(wall, { door: ORDINARY }),

  status({ status }, token) {
    setCondition(token._id, [status], true);
    post({ lines: [line(`status.${status}`, { name: String(token.name ?? "") })] });
  },

  turn({ rotations }) {
    const tokens = Object.keys(rotations).flatMap((id) => find("token", id) ?? []);
    changeTokens(tokens.map((token) => Object.assign(token, { rotation: rotations[token._id] })));
  },

  sleep({ asleep }, token) {
    if (!setCondition(token._id, ASLEEP, asleep)) changeTokens([token]);
  },

  tracker: ({ step, initiatives }) => changeTracker({ step, initiatives }),
};

onRequests((requests) => {
  // The GM's card, which may ask something, comes last and so on top.
  const isWhisper = (/** @type {Data} */ { kind, token }) => Number(kind === "card" && Boolean(token));
  for (const request of requests.filter(({ kind }) => kind !== "roll").sort((a, b) => isWhisper(b) - isWhisper(a))) {
    const token = request.token && find("token", request.token);
    if (token || !request.token) HANDLERS[request.kind](request, token);
  }
  makeRolls(requests.filter(({ kind }) => kind === "roll"));
});
