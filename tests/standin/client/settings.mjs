import { deprecated, Hooks } from "./hooks.mjs";

export class ClientSettings {
  settings = new Map();
  menus = new Map();
  storage = new Map([["client", localStorage]]);

  register(namespace, key, data) {
    const id = `${namespace}.${key}`;
    const scope = ["world", "user"].includes(data.scope) ? data.scope : "client";
    this.settings.set(id, { ...data, id, namespace, key, scope });
  }

  registerMenu(namespace, key, data) {
    if (!(data.type?.prototype instanceof foundry.applications.api.ApplicationV2)) {
      throw new Error("You must provide a menu type that is a FormApplication or ApplicationV2 instance or subclass");
    }
    this.menus.set(`${namespace}.${key}`, { ...data, namespace, key: `${namespace}.${key}` });
  }

  get(namespace, key) {
    const config = this.#config(namespace, key);
    const stored = config.scope === "client" ? localStorage.getItem(config.id) : this.#stored(config)?.value;
    if (stored === null || stored === undefined) return config.default ?? null;
    const value = JSON.parse(stored);
    return [String, Number, Boolean].includes(config.type) && value !== null ? config.type(value) : value;
  }

  async set(namespace, key, value, options = {}) {
    const config = this.#config(namespace, key);
    const text = JSON.stringify(value === undefined ? config.default : value);
    if (config.scope === "client") {
      if (localStorage.getItem(config.id) === text) return value;
      localStorage.setItem(config.id, text);
      config.onChange?.(this.get(namespace, key), options);
      Hooks.callAll("clientSettingChanged", config.id, value, options);
      return value;
    }
    if (!game.ready) throw new Error("You may not set a World-level Setting before the Game is ready.");
    const stored = this.#stored(config);
    const user = config.scope === "user" ? game.userId : null;
    if (stored) await this.storage.get("world").get(stored._id).update({ value: text }, options);
    else await CONFIG.Setting.documentClass.create({ key: config.id, value: text, user }, options);
    return value;
  }

  #config(namespace, key) {
    const id = `${namespace}.${key}`;
    if (!this.settings.has(id)) throw new Error(`"${id}" is not a registered game setting`);
    if (id === "core.rollMode" && game.release.generation >= 14) deprecated("core.rollMode; use core.messageMode");
    return this.settings.get(id);
  }

  #stored({ id, scope }) {
    return game.data.settings.find(({ key, user }) => key === id && user === (scope === "user" ? game.userId : null));
  }
}
