import { perform } from "../actions/perform.mjs";
import { CARD_VERSION } from "../core/cards.mjs";
import { reportError } from "../core/errors.mjs";
import { flagOf, isRecord, MODULE_ID } from "../core/flags.mjs";
import { element } from "../core/html.mjs";
import { tokensById } from "../core/tokens.mjs";
import { notify, say, word } from "../core/wording.mjs";

/** @type {Set<string>}  Buttons at work, and those used on cards that this user may not update. */
const pressed = new Set();

/**
 * @template T
 * @param {T[] | null | undefined} value  From a flag, so it may be no list after all.
 * @returns {T[]}
 */
function listOf(value) {
  return Array.isArray(value) ? value : [];
}

/** @param {Stealth.Wordable[][]} rows */
function renderTable([header, ...body]) {
  /** @type {(tag: "th" | "td", cells: Stealth.Wordable[]) => HTMLElement} */
  const row = (tag, cells) => element("tr", {}, listOf(cells).map((cell) => element(tag, {}, [word(cell)])));
  return element("table", {}, [
    element("thead", {}, [row("th", header)]),
    element("tbody", {}, body.map((cells) => row("td", cells))),
  ]);
}

/**
 * @param {string} sceneId
 * @param {Stealth.Button} button
 */
export async function press(sceneId, { action, tokens: ids, args }) {
  const scene = game.scenes.get(sceneId);
  const tokens = scene ? tokensById(scene, ids) : [];
  if (scene && (tokens.length || !ids?.length)) return perform(action, { scene, tokens, args });
  notify("warn", "module.refused.gone");
  return false;
}

/**
 * @param {ChatMessage} message
 * @param {Stealth.Button} button
 * @param {number} index
 */
function renderButton(message, button, index) {
  const key = `${message.id}.${index}`;
  const isUsed = pressed.has(key) || flagOf(message, "used")?.[`button${index}`] === true;
  const rendered = element("button", { type: "button", disabled: isUsed }, [word(button.label)]);
  rendered.dataset.stealthAction = button.action;
  rendered.addEventListener("click", async () => {
    if (pressed.has(key)) return;
    pressed.add(key);
    rendered.disabled = true;
    const card = flagOf(message, "card");
    // A sign's buttons can be used again, since others may join its card.
    if (!await press(card?.scene ?? "", button) || card?.key) {
      pressed.delete(key);
      rendered.disabled = false;
    } else if (game.user.isGM || message.author?.id === game.user.id) {
      await message.update({ [`flags.${MODULE_ID}.used.button${index}`]: true }).catch(reportError);
    }
  });
  return rendered;
}

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} html
 */
export function renderCard(message, html) {
  const card = flagOf(message, "card");
  // Anyone can post a message with our flags, and a button acts with the rights of whoever clicks it.
  const isTrusted = message.author?.isGM || message.author?.id === game.user.id;
  if (card?.v !== CARD_VERSION || !isTrusted || !message.isContentVisible) return;
  // Its sender is stored in the language of whoever posted it.
  html.querySelector(".message-sender")?.replaceChildren(word(say("module.speaker")));
  const rows = listOf(card.table);
  const buttons = listOf(card.buttons).filter(isRecord)
    .map((button, index) => renderButton(message, button, index));
  html.querySelector(".message-content")?.replaceChildren(element("div", { class: `${MODULE_ID}-card` }, [
    ...listOf(card.lines).map((line) => element("p", {}, [word(line)])),
    ...(rows.length ? [renderTable(rows)] : []),
    ...buttons,
  ]));
}
