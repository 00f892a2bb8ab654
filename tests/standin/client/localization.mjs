import { expandObject, getProperty, mergeObject } from "../common/utils.mjs";

export class Localization {
  lang = "en";
  translations = {};
  _fallback = {};

  async initialize() {
    this.lang = game.settings.get("core", "language");
    this.translations = await this.#load(this.lang);
    if (this.lang !== "en") this._fallback = await this.#load("en");
    Hooks.callAll("i18nInit");
  }

  async #load(lang) {
    const paths = game.data.modules.flatMap(({ id, languages = [] }) =>
      languages.filter((entry) => entry.lang === lang).map(({ path }) => `modules/${id}/${path}`));
    const files = await Promise.all(paths.map(async (path) => {
      const response = await fetch(path);
      return response.ok ? response.json() : (console.error(`Unable to load the localization file ${path}`), {});
    }));
    return files.reduce((all, file) => mergeObject(all, expandObject(file)), {});
  }

  #find(key, fallback = true) {
    const tables = fallback ? [this.translations, this._fallback] : [this.translations];
    return tables.map((table) => getProperty(table, key)).find((text) => typeof text === "string");
  }

  has(key, fallback = true) {
    return this.#find(key, fallback) !== undefined;
  }

  localize(key, data) {
    return data && game.release.generation >= 14 ? this.format(key, data) : this.#find(key) ?? key;
  }

  format(key, data = {}) {
    return (this.#find(key) ?? key).replace(/{([^}]+)}/g, (_match, name) => data[name]);
  }

  getListFormatter({ style = "long", type = "conjunction" } = {}) {
    return new Intl.ListFormat(this.lang, { style, type });
  }
}
