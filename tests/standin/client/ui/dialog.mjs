import { escapeHTML } from "../../common/utils.mjs";
import { ApplicationV2 } from "./application.mjs";
import { FormDataExtended } from "./forms.mjs";

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "dialog-{id}", classes: ["dialog"], tag: "dialog", form: { closeOnSubmit: true } };

  /** A dismissed dialog gives null; a button whose callback gives nothing gives its action. */
  static wait({ rejectClose = false, close, render, ...options }) {
    return new Promise((resolve, reject) => {
      const dialog = new this({ ...options, submit: async (result) => resolve(result) });
      dialog.addEventListener("close", (event) => {
        if (rejectClose) reject(new Error("Dialog was dismissed without pressing a button."));
        else resolve(close?.(event, dialog) ?? null);
      });
      dialog.addEventListener("render", (event) => render?.(event, dialog));
      dialog.render({ force: true }).catch(reject);
    });
  }

  static confirm({ yes, no, buttons = [], ...options } = {}) {
    return this.wait({ ...options, buttons: [
      { action: "yes", label: "Yes", callback: () => true, ...yes },
      { action: "no", label: "No", default: true, callback: () => false, ...no }, ...buttons,
    ] });
  }

  static prompt({ ok, buttons = [], ...options } = {}) {
    return this.wait({ ...options, buttons: [{ action: "ok", label: "Confirm", default: true, ...ok }, ...buttons] });
  }

  static input({ ok, ...options } = {}) {
    const callback = (_event, button) => new FormDataExtended(button.form).object;
    return this.prompt({ ...options, ok: { callback, ...ok } });
  }

  async _renderHTML() {
    const { buttons, content = "" } = this.options;
    if (!buttons?.length) throw new Error("You must define at least one entry in config.buttons");
    return `<form class="dialog-form standard-form">
      <div class="dialog-content standard-form">${content.innerHTML ?? content}</div><footer class="form-footer">
      ${buttons.map(({ action, label }) => `<button type="submit" data-action="${action}">
        <span>${escapeHTML(game.i18n.localize(label))}</span></button>`).join("")}</footer></form>`;
  }

  _replaceHTML(result, content) {
    content.innerHTML = result;
    this.element.open = true;
  }

  async _onSubmitForm({ closeOnSubmit }, event) {
    event.preventDefault();
    const button = this.options.buttons.find(({ action }) => action === event.submitter.dataset.action);
    await this.options.submit?.(await button.callback?.(event, event.submitter, this) ?? button.action, this);
    if (closeOnSubmit) await this.close();
  }
}
