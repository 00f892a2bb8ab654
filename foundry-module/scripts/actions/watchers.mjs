import { whisperToSelf } from "../core/cards.mjs";
import { element } from "../core/html.mjs";
import { notify, text, word } from "../core/wording.mjs";
import { askService } from "./relay.mjs";

/** @import { Order } from "./order.mjs" */

/**
 * Lets the user narrow down whom they hide from.
 * @param {Order} order
 * @returns {Promise<string[] | undefined | null>}  Undefined if there is nothing to choose; null to call the Hide off.
 */
export async function pickWatchers(order) {
  const { unreached, ok, lines, choices } = await askService("watchers", { ...order, args: {} });
  if (unreached) return undefined;
  if (!ok) {
    await whisperToSelf({ lines });
    return null;
  }
  if (!choices?.length) {
    notify("info", "module.watchers.none");
    return undefined;
  }
  const boxes = choices.map(({ id, name }) => element("label", { class: "checkbox" }, [
    element("input", { type: "checkbox", name: "from", value: id, checked: true }), word(name),
  ]));
  const picked = await foundry.applications.api.DialogV2.prompt({
    window: { title: "STEALTH.module.watchers.title" },
    content: element("div", { class: "stealth-bridge-watchers" }, [
      element("p", {}, [text("module.watchers.hint")]), ...boxes,
    ]).outerHTML,
    ok: {
      label: "STEALTH.module.watchers.hide",
      callback: (/** @type {Event} */ _event, /** @type {HTMLButtonElement} */ button) =>
        new FormData(button.form ?? undefined).getAll("from").map(String),
    },
    rejectClose: false,
  });
  return Array.isArray(picked) ? picked : null;
}
