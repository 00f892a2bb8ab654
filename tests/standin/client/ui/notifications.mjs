import { escapeHTML } from "../../common/utils.mjs";

/** Every notification that this page has shown, also those that are gone. */
export const shown = [];

/** Takes out what could run. Other markup stays, and is rendered. */
export function cleanHTML(raw) {
  const { body } = new DOMParser().parseFromString(raw, "text/html");
  for (const element of body.querySelectorAll("*")) {
    if (element.matches("script, style, iframe")) element.remove();
    for (const name of element.getAttributeNames()) if (name.startsWith("on")) element.removeAttribute(name);
  }
  return body.innerHTML;
}

export class Notifications {
  #active = new Map();

  notify(given, type = "info", options = {}) {
    const { localize = false, permanent = false, console: log = true, escape = true, clean = true, format } = options;
    let message = given instanceof Error ? given.message : String(given);
    if (format) {
      const values = Object.entries(format).map(([key, value]) => [key, escape ? escapeHTML(value) : value]);
      message = game.i18n.format(message, Object.fromEntries(values));
    } else if (localize) message = game.i18n.localize(message);
    const element = Object.assign(document.createElement("li"), { className: `notification ${type}` });
    element.innerHTML = `<p>${clean && !(format ? escape : localize) ? cleanHTML(message) : message}</p>`;
    document.getElementById("notifications").append(element);
    const id = shown.push({ type, text: element.textContent, html: element.firstChild.innerHTML, permanent });
    const notification = { id, type, message, permanent, element, active: true, remove: () => this.remove(id) };
    this.#active.set(id, notification);
    if (!permanent) setTimeout(notification.remove, 5000);
    if (log) console[{ error: "error", warning: "warn" }[type] ?? "info"](element.textContent);
    return notification;
  }

  info(message, options) {
    return this.notify(message, "info", options);
  }

  success(message, options) {
    return this.notify(message, "success", options);
  }

  warn(message, options) {
    return this.notify(message, "warning", options);
  }

  error(message, options) {
    return this.notify(message, "error", options);
  }

  has(notification) {
    return this.#active.has(notification.id ?? notification);
  }

  remove(notification) {
    const id = notification.id ?? notification;
    this.#active.get(id)?.element.remove();
    this.#active.delete(id);
  }

  clear() {
    for (const id of [...this.#active.keys()]) this.remove(id);
  }
}
