/** All that the page knows, and who to tell when some of it changes. */

export const state = {
  /** @type {World[] | null} */ worlds: null,
  /** @type {Scene | null} */ scene: null,
  /** @type {Map<string, Wall>} */ walls: new Map(),
  /** @type {Map<string, Lamp>} */ lamps: new Map(),
  /** @type {Map<string, Zone>} */ zones: new Map(),
  /** @type {Map<string, Token>} */ tokens: new Map(),
  /** @type {Verdicts | null} */ verdicts: null,
  /** @type {Pair | null} */ pair: null,
  /** @type {string[] | null} Those near the selected token. */ doors: null,
  /** @type {{observer: string, states: Record<string, State>} | null} */ known: null,
  /** @type {Heat | null} */ heat: null,
  /** @type {Finding[]} */ findings: [],
  /** @type {Word[]} */ notices: [],
  /** @type {Point | null} Where a token that is being carried would land. */ ghost: null,
  /** @type {Sheet | null} */ sheet: null,
  /** @type {string | null} The sample table's selected light. */ lamp: null,
  /** @type {Route | null} The one that is being walked. */ route: null,
  /** @type {Picking | null} */ picking: null,
  isLighting: false,
  isLost: false,
  isSample: false,
};

/** @type {Wish} What we ask the service to show. */
export const wish = { table: null, scene: null, selected: null, pair: null, viewAs: false, heat: false, to: null };

/** @type {{topics: string[], listener: () => void}[]} */
const listeners = [];
/** @type {Set<string>} */
let pending = new Set();

/**
 * Calls the listener at most once a frame.
 * @param {string} topics Separated by spaces.
 * @param {() => void} listener
 */
export function on(topics, listener) {
  listeners.push({ topics: topics.split(" "), listener });
}

/** @param {...string} topics */
export function changed(...topics) {
  if (!pending.size) requestAnimationFrame(flush);
  for (const topic of topics) pending.add(topic);
}

function flush() {
  const fresh = pending;
  pending = new Set();
  for (const { topics, listener } of listeners) if (topics.some((topic) => fresh.has(topic))) listener();
}

/** @param {Partial<Wish>} changes */
export function want(changes) {
  Object.assign(wish, changes);
  changed("wish");
}

/** @param {string | null} id */
export function select(id) {
  if (id === wish.selected) return;
  const pair = id && wish.pair?.includes(id) ? wish.pair : null;
  want({ selected: id, to: null, pair, ...(id ? {} : { viewAs: false, heat: false }) });
}

export const selectedToken = () => state.tokens.get(wish.selected ?? "");

/** @param {string} id */
export function isBystander(id) {
  const token = state.tokens.get(id);
  return token?.side === "neutral" && token.alertness !== null; // a player character has no alertness
}

/** @param {Part} part */
export function isOnLevel({ levels }) {
  const level = state.scene?.level;
  return !level || !levels.length || levels.includes(level);
}

/** @param {...Word} notices None takes the last ones away. */
export function notify(...notices) {
  state.notices = notices;
  changed("notices");
}
