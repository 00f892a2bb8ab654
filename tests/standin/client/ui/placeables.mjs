// v14's Placeables sidebar. The typings do not say what it keeps from players, so this one lists all but hidden tokens.
import { ApplicationV2 } from "./application.mjs";
import { coreTemplate, HandlebarsApplicationMixin } from "./templates.mjs";

const ENTRIES = `{{#each entries}}<li class="placeable-entry" data-entry-id="{{id}}">{{label}}</li>{{/each}}`;

export class PlaceableTab extends HandlebarsApplicationMixin(ApplicationV2) {
  static DEFAULT_OPTIONS = { tag: "section", classes: ["placeable-tab"], window: { frame: false } };
  static PARTS = {
    directory: coreTemplate("templates/sidebar/tabs/placeable/directory.hbs", `<ol>{{#each groups}}
      <li class="placeable-group"><header class="group-header">{{label}}</header><ol>${ENTRIES}</ol></li>
      {{else}}${ENTRIES}{{/each}}</ol>`),
  };

  #directory;

  constructor({ directory, ...options }) {
    super(options);
    this.#directory = directory;
  }

  get collectionName() {
    return this.options.collectionName;
  }

  _insertElement(element) {
    this.#directory.element.append(element);
  }

  _preparePartContext(_partId, context, options) {
    return this._prepareDirectoryContext(context, options);
  }

  async _prepareDirectoryContext(context) {
    const listed = canvas.scene[this.collectionName].filter(({ hidden }) => game.user.isGM || !hidden);
    context.entries = listed.map(({ id, name, level }) => ({ id, label: name, levelId: level }));
    return context;
  }
}

export class RegionTab extends PlaceableTab {}

export class TokenTab extends PlaceableTab {
  async _prepareDirectoryContext(context, options) {
    await super._prepareDirectoryContext(context, options);
    if (canvas.scene.levels.size < 2) return context;
    context.groups = canvas.scene.levels
      .map(({ id, name }) => ({ id, label: name, entries: context.entries.filter(({ levelId }) => levelId === id) }))
      .filter(({ entries }) => entries.length);
    return context;
  }
}

/** It starts with no tab open, and no change in the world redraws it. */
export class PlaceableDirectory extends HandlebarsApplicationMixin(ApplicationV2) {
  static DEFAULT_OPTIONS = { id: "placeables", tag: "section", window: { frame: false } };

  #popout;
  #tab;

  get popout() {
    return this.#popout;
  }

  get tab() {
    return this.#tab;
  }

  renderPopout() {
    this.#popout ??= new this.constructor({ id: "placeables-popout", window: { frame: true } });
    return this.#popout.render({ force: true });
  }

  changeTab(collectionName) {
    const { sidebar } = { tokens: CONFIG.Token, regions: CONFIG.Region }[collectionName];
    this.#tab?.close();
    this.#tab = new sidebar.applicationClass({ collectionName, directory: this });
    this.#tab.render({ force: true });
  }
}
