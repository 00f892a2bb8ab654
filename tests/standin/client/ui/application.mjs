import { deepClone, mergeObject } from "../../common/utils.mjs";
import { FormDataExtended } from "./forms.mjs";

export const instances = new Map();
let nextId = 1;

export class ApplicationV2 extends EventTarget {
  static DEFAULT_OPTIONS = {
    id: "app-{id}", classes: [], tag: "div", actions: {}, position: {}, window: { frame: true, title: "" },
    form: { handler: undefined, submitOnChange: false, closeOnSubmit: false },
  };

  #element = null;
  #queue = Promise.resolve();

  constructor(options = {}) {
    super();
    const chain = [...this.constructor.inheritanceChain()].reverse();
    const declaring = chain.filter((each) => Object.hasOwn(each, "DEFAULT_OPTIONS"));
    const layers = [...declaring.map((each) => each.DEFAULT_OPTIONS), options];
    const merged = layers.reduce((all, layer) => mergeObject(all, deepClone(layer)), {});
    merged.classes = layers.flatMap((layer) => layer.classes ?? []);
    merged.id = merged.id.replace("{id}", nextId++);
    this.options = Object.freeze(merged);
    this.position = merged.position;
  }

  static* inheritanceChain() {
    for (let each = this; each !== EventTarget; each = Object.getPrototypeOf(each)) yield each;
  }

  get id() {
    return this.options.id;
  }

  get element() {
    return this.#element;
  }

  get form() {
    return this.options.tag === "form" ? this.#element : this.#element?.querySelector("form");
  }

  get rendered() {
    return Boolean(this.#element);
  }

  get title() {
    return game.i18n.localize(this.options.window.title);
  }

  /** Without `force`, an application that is closed stays closed. */
  render(options = {}) {
    const done = this.#queue.then(() => this.#render(typeof options === "boolean" ? { force: options } : options));
    this.#queue = done.catch(() => {});
    return done;
  }

  async #render(given) {
    if (!this.rendered && !given.force) return this;
    const options = { ...given, isFirstRender: !this.rendered };
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    const result = await this._renderHTML(context, options);
    if (options.isFirstRender) this.#build();
    this._replaceHTML(result, this.#element.querySelector(".window-content") ?? this.#element, options);
    if (options.isFirstRender) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.#callHooks("render", this.#element, context, options);
    this.dispatchEvent(new Event("render"));
    return this;
  }

  #callHooks(verb, ...args) {
    for (const each of this.constructor.inheritanceChain()) Hooks.callAll(`${verb}${each.name}`, this, ...args);
  }

  #build() {
    const { tag, classes, window: { frame }, position } = this.options;
    const element = this.#element = Object.assign(document.createElement(tag), { id: this.id });
    element.classList.add(...classes, ...(frame ? ["application"] : []));
    if (frame) {
      element.innerHTML = `<header class="window-header"><h1 class="window-title"></h1>
        <button type="button" class="header-control" data-action="close" aria-label="Close Window"></button></header>
        <section class="window-content"></section>`;
      element.querySelector(".window-title").textContent = this.title;
      for (const side of ["width", "height", "top", "left"]) {
        if (Number.isFinite(position[side])) element.style[side] = `${position[side]}px`;
      }
    }
    element.addEventListener("click", (event) => this.#onClick(event));
    element.addEventListener("submit", (event) => this._onSubmitForm(this.options.form, event));
    element.addEventListener("change", (event) => this._onChangeForm(this.options.form, event));
    const placeholder = document.getElementById(this.id);
    if (placeholder) placeholder.replaceWith(element);
    else this._insertElement(element);
    instances.set(this.id, this);
  }

  #onClick(event) {
    const target = event.target.closest("[data-action]");
    if (!target) return;
    const action = this.options.actions[target.dataset.action];
    if (target.dataset.action === "close") this.close();
    else if (action) (action.handler ?? action).call(this, event, target);
    else this._onClickAction(event, target);
  }

  async _onSubmitForm({ handler, closeOnSubmit }, event) {
    event.preventDefault();
    await handler?.call(this, event, this.form, new FormDataExtended(this.form));
    if (closeOnSubmit) await this.close({ submitted: true });
  }

  _onChangeForm(config, event) {
    if (config.submitOnChange) this._onSubmitForm(config, event);
  }

  submit() {
    return this._onSubmitForm(this.options.form, new Event("submit"));
  }

  async close(options = {}) {
    await this.#queue;
    if (!this.rendered) return this;
    this.#element.remove();
    this.#element = null;
    instances.delete(this.id);
    this._onClose(options);
    this.#callHooks("close");
    this.dispatchEvent(new Event("close"));
    return this;
  }

  setPosition(position) {
    return Object.assign(this.position, position);
  }

  _insertElement(element) {
    document.body.append(element);
  }

  async _prepareContext() {
    return {};
  }

  async _renderHTML() {
    throw new Error(`The ${this.constructor.name} Application class is not renderable: it lacks _renderHTML`);
  }

  _configureRenderOptions() {}
  async _onFirstRender() {}
  async _onRender() {}
  _onClickAction() {}
  _onClose() {}
}
