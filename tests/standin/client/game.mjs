import { COLLECTIONS, WORLD_TYPES } from "../common/schema.mjs";
import { Collection } from "./collection.mjs";
import { synchronize } from "./documents/backend.mjs";
import { Users } from "./documents/users.mjs";
import { Localization } from "./localization.mjs";
import { ClientSettings } from "./settings.mjs";

class Scenes extends Collection {
  get active() {
    return this.find((scene) => scene.active);
  }

  get viewed() {
    return canvas.scene ?? undefined;
  }

  get current() {
    return canvas.ready ? this.viewed : this.active;
  }
}

class Combats extends Collection {
  get active() {
    return this.find((combat) => combat.isActive);
  }
}

class ClientKeybindings {
  actions = new Map();

  constructor() {
    addEventListener("keydown", (event) => {
      // `KeyboardManager#hasFocus`, in client/helpers/interaction/keyboard-manager.d.mts.
      if (event.target.matches(`input, textarea, select, form button, [data-keyboard-focus="true"]`)) return;
      const held = ["Alt", "Control", "Shift"].filter((name) => event.getModifierState(name));
      [...this.actions.values()].some(({ editable = [], reservedModifiers = [], restricted, onDown }) => {
        const required = held.filter((name) => !reservedModifiers.includes(name)).join();
        const pressed = ({ key, modifiers = [] }) => key === event.code && modifiers.toSorted().join() === required;
        const context = { event, key: event.code, isShift: event.shiftKey };
        return editable.some(pressed) && (!restricted || game.user.isGM) && onDown?.(context);
      });
    });
  }

  register(namespace, action, data) {
    if (game.user) throw new Error("You cannot register a Keybinding after the init hook");
    this.actions.set(`${namespace}.${action}`, data);
  }
}

/** During `init` there are no documents, no `game.user` and no translations yet. */
export class Game {
  ready = false;
  view = "game";
  paused = false;
  activeTool = "select";
  collections = new Collection();
  settings = new ClientSettings();
  i18n = new Localization();
  keybindings = new ClientKeybindings();

  constructor(data, socket) {
    const { userId, world, system, release } = data;
    const version = `${release.generation}.${release.build}`;
    Object.assign(this, { data, socket, userId, world, system, version, release: { ...release, version } });
    this.modules = new Collection(data.modules.map((manifest) => [manifest.id, { ...manifest, active: true }]));
    this.settings.register("core", "language", { type: String, default: "en" });
    this.settings.register("core", "noCanvas", { type: Boolean, default: false });
    this.settings.register("core", "rollMode", { type: String, default: "publicroll" });
    this.settings.register("core", "gridDiagonals", { scope: "world", type: Number, default: 0 });
    if (release.generation >= 14) this.settings.register("core", "messageMode", { type: String, default: "public" });
  }

  get user() {
    return this.users?.get(this.userId) ?? null;
  }

  get canvas() {
    return canvas;
  }

  get combat() {
    return ui.combat?.viewed ?? null;
  }

  initializeDocuments() {
    for (const type of WORLD_TYPES) {
      const collection = new ({ User: Users, Scene: Scenes, Combat: Combats }[type] ?? Collection)();
      this.collections.set(type, collection);
      if (type === "Setting") this.settings.storage.set("world", collection);
      else this[COLLECTIONS[type]] = collection;
      synchronize(collection, type, this.data[COLLECTIONS[type]], null);
    }
    for (const user of this.users) {
      user.active = this.data.activeUsers.includes(user.id);
      user.viewedScene = this.data.activity[user.id]?.sceneId ?? null;
    }
  }
}
