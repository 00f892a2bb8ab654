// The stored shape of each document. A top-level field that is not listed here is dropped.
import { applyChanges } from "./changes.mjs";
import { deepClone, expandObject, randomID } from "./utils.mjs";

export const COLLECTIONS = {
  User: "users", Actor: "actors", Scene: "scenes", Combat: "combats", ChatMessage: "messages", Setting: "settings",
  Token: "tokens", Wall: "walls", AmbientLight: "lights", Region: "regions", Tile: "tiles", Level: "levels",
  RegionBehavior: "behaviors", Item: "items", ActiveEffect: "effects", Combatant: "combatants",
};
export const WORLD_TYPES = ["User", "Actor", "Scene", "Combat", "ChatMessage", "Setting"];
const DEFAULT_LEVEL = "defaultLevel0000";

export function embeddedTypes(type, generation) {
  return {
    Scene: ["Token", "Wall", "AmbientLight", "Region", "Tile", ...(generation >= 14 ? ["Level"] : [])],
    Region: ["RegionBehavior"], Actor: ["Item", "ActiveEffect"], Item: ["ActiveEffect"], Combat: ["Combatant"],
  }[type] ?? [];
}

const LIGHT = {
  bright: 0, dim: 0, angle: 360, negative: false, priority: 0, luminosity: 0.5, color: null,
  darkness: { min: 0, max: 1 },
};
const V13 = {
  User: { name: "", role: 1, character: null, color: "#cc6633" },
  Actor: { name: "", type: "base", img: "icons/svg/mystery-man.svg", system: {}, ownership: { default: 0 } },
  Item: { name: "", type: "base", img: "icons/svg/item-bag.svg", system: {}, _stats: { compendiumSource: null } },
  ActiveEffect: { name: "", img: null, statuses: [], changes: [], disabled: false, transfer: true, origin: null },
  Scene: {
    name: "", active: false, width: 4000, height: 3000, padding: 0.25, tokenVision: true, ownership: { default: 0 },
    background: { src: null, offsetX: 0, offsetY: 0 }, grid: { type: 1, size: 100, distance: 5, units: "ft" },
    environment: { darknessLevel: 0, globalLight: { enabled: false, bright: false, darkness: { min: 0, max: 1 } } },
  },
  Token: {
    name: "", x: 0, y: 0, elevation: 0, width: 1, height: 1, shape: 4, rotation: 0, lockRotation: false, alpha: 1,
    hidden: false, locked: false, disposition: -1, displayName: 0, displayBars: 0, bar1: { attribute: "attributes.hp" },
    actorId: null, actorLink: false, delta: { system: {}, items: [], effects: [], flags: {} }, movementAction: null,
    texture: { src: "icons/svg/mystery-man.svg" }, light: LIGHT, detectionModes: [],
    sight: { enabled: false, range: 0, angle: 360, visionMode: "basic" },
  },
  Wall: {
    c: [0, 0, 0, 0], sight: 20, light: 20, sound: 20, move: 20, dir: 0, door: 0, ds: 0,
    threshold: { light: null, sight: null, sound: null, attenuation: false },
  },
  AmbientLight: { x: 0, y: 0, elevation: 0, rotation: 0, walls: true, vision: false, hidden: false, config: LIGHT },
  Region: { name: "", color: "#888888", shapes: [], elevation: { bottom: null, top: null }, visibility: 0 },
  RegionBehavior: { name: "", type: "", system: {}, disabled: false },
  Tile: { x: 0, y: 0, width: 100, height: 100, elevation: 0, rotation: 0, hidden: false, texture: { src: null } },
  Combat: { scene: null, active: false, round: 0, turn: null },
  Combatant: {
    tokenId: null, sceneId: null, actorId: null, name: "", initiative: null, hidden: false, defeated: false,
  },
  ChatMessage: {
    type: "base", style: 0, author: null, timestamp: 0, content: "", flavor: "", whisper: [], blind: false, rolls: [],
    sound: null, system: {}, speaker: { scene: null, actor: null, token: null },
  },
  Setting: { key: "", value: null, user: null },
};
const V14 = {
  Scene: { shiftX: 0, shiftY: 0, initialLevel: DEFAULT_LEVEL, background: undefined },
  Token: { level: DEFAULT_LEVEL, depth: 1, detectionModes: {} },
  Wall: { levels: [] }, AmbientLight: { levels: [] }, Tile: { levels: [] },
  Region: { levels: [], hidden: false, attachment: { token: null } },
  Level: { name: "", elevation: { bottom: 0, top: 20 }, visibility: { levels: [] }, background: { src: null } },
};

function defaults(type, generation) {
  const fields = Object.entries({ _id: null, ...V13[type], ...(generation >= 14 ? V14[type] : {}), flags: {} });
  const embedded = embeddedTypes(type, generation).map((name) => [COLLECTIONS[name], []]);
  return deepClone(Object.fromEntries([...fields, ...embedded].filter(([, value]) => value !== undefined)));
}

export function clean(type, data, generation) {
  const known = defaults(type, generation);
  const cleaned = Object.fromEntries(Object.entries(data).filter(([key]) => key.replace(/^[-=]=/, "") in known));
  for (const axis of ["x", "y"].filter((key) => cleaned[key] !== undefined)) {
    if (!Number.isFinite(cleaned[axis])) throw new Error(`${type} validation errors: ${axis}: must be a number`);
    cleaned[axis] = Math.round(cleaned[axis]);
  }
  if (cleaned._id && !/^[a-zA-Z0-9]{16}$/.test(cleaned._id)) {
    throw new Error(`${type} validation errors: _id: must be a valid 16-character alphanumeric ID`);
  }
  return cleaned;
}

export function withDefaults(type, data, generation) {
  const source = applyChanges(defaults(type, generation), clean(type, expandObject(data), generation));
  if (source.levels?.length === 0 && type === "Scene") source.levels.push({ _id: DEFAULT_LEVEL, name: "Level" });
  for (const name of embeddedTypes(type, generation)) {
    source[COLLECTIONS[name]] = source[COLLECTIONS[name]]
      .map((child) => withDefaults(name, { ...child, _id: child._id ?? randomID() }, generation));
  }
  return source;
}
