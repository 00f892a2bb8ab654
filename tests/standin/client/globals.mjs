// The names that a module may use. Globals that Foundry has deprecated (Token, Dialog, mergeObject) are left out.
import { difference } from "../common/changes.mjs";
import * as operators from "../common/operators.mjs";
import * as utils from "../common/utils.mjs";
import { Canvas } from "./canvas/canvas.mjs";
import { SquareGrid } from "./canvas/grid.mjs";
import { CanvasLayer, InterfaceCanvasGroup, TokenLayer } from "./canvas/layers.mjs";
import { PlaceableObject } from "./canvas/placeable.mjs";
import { Region } from "./canvas/region.mjs";
import { TokenRuler } from "./canvas/ruler.mjs";
import { loadTexture, PreciseText } from "./canvas/scenery.mjs";
import { Token } from "./canvas/token.mjs";
import { ClockwiseSweepPolygon } from "./canvas/walls.mjs";
import { Collection } from "./collection.mjs";
import { CONST } from "./constants.mjs";
import { Roll } from "./dice.mjs";
import * as actors from "./documents/actors.mjs";
import * as combats from "./documents/combats.mjs";
import { modifyBatch } from "./documents/backend.mjs";
import { Document, fromUuidSync } from "./documents/document.mjs";
import { ChatMessage } from "./documents/messages.mjs";
import * as scenes from "./documents/scenes.mjs";
import { TokenDocument } from "./documents/tokens.mjs";
import { Setting, User } from "./documents/users.mjs";
import { Hooks } from "./hooks.mjs";
import { ApplicationV2, instances } from "./ui/application.mjs";
import { ChatLog } from "./ui/chat.mjs";
import { SceneControls } from "./ui/controls.mjs";
import { DialogV2 } from "./ui/dialog.mjs";
import { fields, FormDataExtended } from "./ui/forms.mjs";
import { TokenHUD } from "./ui/hud.mjs";
import { cleanHTML, Notifications } from "./ui/notifications.mjs";
import * as palette from "./ui/palettes.mjs";
import * as placeables from "./ui/placeables.mjs";
import * as allSheets from "./ui/sheets.mjs";
import { CombatTracker, Players } from "./ui/sidebar.mjs";
import { getTemplate, HandlebarsApplicationMixin, loadTemplates, renderTemplate } from "./ui/templates.mjs";

function extendPrimitives() {
  Math.clamp = (value, least, most) => Math.min(most, Math.max(least, value));
  Math.toDegrees = (angle) => angle * 180 / Math.PI;
  Math.toRadians = (angle) => angle * Math.PI / 180;
  Number.isNumeric = (value) => value !== null && value !== "" && !Array.isArray(value) && !Number.isNaN(Number(value));
  const add = (type, name, value) => Object.defineProperty(type.prototype, name, { value });
  add(String, "capitalize", function () {
    return this.charAt(0).toUpperCase() + this.slice(1);
  });
  add(Set, "first", function () {
    return [...this][0];
  });
  for (const name of ["some", "every", "find", "map", "filter"]) {
    add(Set, name, function (callback) {
      const result = [...this][name](callback);
      return ["map", "filter"].includes(name) ? new Set(result) : result;
    });
  }
}

function saveDataToFile(data, type, filename) {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
}

function configuration(documents, data) {
  const CONFIG = Object.fromEntries(Object.values(documents)
    .map((each) => [each.documentName, { documentClass: each }]));
  const travel = ["walk", "fly", "swim", "burrow", "crawl", "climb", "jump"];
  const actions = {
    ...Object.fromEntries(travel.map((name) => [name, { teleport: false, walls: "move" }])),
    blink: { teleport: true, walls: "move" }, displace: { teleport: true, walls: null },
  };
  const movement = { actions, defaultAction: "walk", defaultSpeed: data.tokenSpeed };
  Object.assign(CONFIG.Token, { objectClass: Token, rulerClass: TokenRuler, hudClass: TokenHUD, movement });
  CONFIG.Region.objectClass = Region;
  CONFIG.Combat.initiative = { formula: "1d20" };
  const backends = ["sight", "light", "sound", "move"].map((type) => [type, ClockwiseSweepPolygon]);
  const statuses = ["dead", "unconscious", "sleep", "prone", "blind", "deaf", "invisible", "fly", "hover", "burrow"];
  return Object.assign(CONFIG, {
    Canvas: {
      polygonBackends: Object.fromEntries(backends), groups: { interface: { groupClass: InterfaceCanvasGroup } },
    },
    Dice: { rolls: [Roll] }, queries: {}, debug: {},
    ui: {
      chat: ChatLog, combat: CombatTracker, controls: SceneControls, players: Players, notifications: Notifications,
    },
    canvasTextStyle: new PIXI.TextStyle({ fontSize: 28, fill: "#ffffff", stroke: "#111111", strokeThickness: 1 }),
    statusEffects: statuses.map((id) => ({ id, name: id.capitalize(), img: `icons/svg/${id}.svg` })),
    specialStatusEffects: {
      DEFEATED: "dead", INVISIBLE: "invisible", BLIND: "blind", BURROW: "burrow", HOVER: "hover", FLY: "fly",
    },
  });
}

export function installGlobals(data) {
  extendPrimitives();
  const modern = data.release.generation >= 14;
  const documents = { ...actors, ...combats, ...scenes, ChatMessage, TokenDocument, Setting, User };
  if (!modern) delete documents.Level;
  const { DocumentSheetV2, ...sheets } = allSheets;
  const getRoute = (path) => `/${[data.options.routePrefix, path.replace(/^\//, "")].filter(Boolean).join("/")}`;
  const foundry = {
    CONST, documents, abstract: { Document }, dice: { Roll }, grid: { SquareGrid }, helpers: { Hooks },
    data: modern ? { operators } : {},
    utils: { ...utils, diffObject: difference, Collection, cleanHTML, saveDataToFile, getRoute, fromUuidSync },
    canvas: {
      Canvas, loadTexture, containers: { PreciseText }, geometry: { ClockwiseSweepPolygon },
      layers: { CanvasLayer, TokenLayer }, placeables: { PlaceableObject, Token, tokens: { TokenRuler } },
    },
    applications: {
      instances, fields, sheets, api: { ApplicationV2, DialogV2, DocumentSheetV2, HandlebarsApplicationMixin },
      handlebars: { getTemplate, loadTemplates, renderTemplate }, hud: { TokenHUD }, ux: { FormDataExtended },
      sidebar: { tabs: { ChatLog, CombatTracker } }, ui: { Notifications, Players },
    },
  };
  if (!modern) delete foundry.utils.isPlainObject;
  Object.assign(globalThis, documents, {
    foundry, CONST, Hooks, Roll, fromUuidSync, CONFIG: configuration(documents, data), ui: {}, canvas: new Canvas(),
    fromUuid: async (uuid) => fromUuidSync(uuid), getDocumentClass: (name) => CONFIG[name]?.documentClass,
  });
  if (!modern) return;
  Object.assign(foundry.applications.sidebar.tabs, placeables);
  foundry.applications.sheets.palette = palette;
  foundry.documents = { ...documents, modifyBatch };
  CONFIG.ui.placeables = placeables.PlaceableDirectory;
  CONFIG.Token.sidebar = { applicationClass: placeables.TokenTab };
  CONFIG.Region.sidebar = { applicationClass: placeables.RegionTab };
  globalThis._del = new operators.ForcedDeletion();
  globalThis._replace = (value) => operators.ForcedReplacement.create(value);
}
