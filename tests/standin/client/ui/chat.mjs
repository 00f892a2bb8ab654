import { escapeHTML } from "../../common/utils.mjs";
import { ApplicationV2 } from "./application.mjs";

export class ChatLog extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "chat", tag: "section", classes: ["chat-sidebar"], window: { frame: false } };
  #posting = Promise.resolve();

  async _renderHTML() {
    return `<div class="chat-scroll"><ol class="chat-log"></ol></div>
      <form class="chat-form"><textarea id="chat-message" class="chat-input"></textarea></form>`;
  }

  _replaceHTML(result, content, { isFirstRender }) {
    if (!isFirstRender) return;
    content.innerHTML = result;
    content.querySelector("#chat-message").addEventListener("keydown", (event) => this.#onKeyDown(event));
    for (const message of game.messages) this.postOne(message);
  }

  async #onKeyDown(event) {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    const typed = event.target.value;
    event.target.value = "";
    const paragraph = Object.assign(document.createElement("p"), { textContent: typed });
    try {
      await this.processMessage(game.release.generation >= 14 ? paragraph.outerHTML : typed);
    } catch (error) {
      ui.notifications.error(error);
    }
  }

  async processMessage(message) {
    const chatData = { user: game.userId, speaker: ChatMessage.getSpeaker() };
    if (!Hooks.call("chatMessage", this, message.trim(), chatData)) return undefined;
    const text = message.trim().replace(/^<p>(.*)<\/p>$/s, "$1");
    const [, command = "ic", rest = text] = /^\/(\S+)\s*(.*)$/s.exec(text) ?? [];
    const { speaker } = chatData;
    if (["r", "roll"].includes(command)) return new Roll(rest).toMessage({ speaker });
    const { OOC, IC, EMOTE } = CONST.CHAT_MESSAGE_STYLES;
    if (command === "ooc") return ChatMessage.create({ content: rest, style: OOC });
    if (command === "ic") return ChatMessage.create({ content: rest, speaker, style: IC }, { chatBubble: true });
    if (command === "emote") return ChatMessage.create({ content: `${speaker.alias} ${rest}`, speaker, style: EMOTE });
    if (!["w", "whisper"].includes(command)) {
      throw new Error(`/${escapeHTML(command)} is not a valid chat message command.`);
    }
    const [name, ...words] = rest.split(" ");
    return ChatMessage.create({ content: words.join(" "), whisper: ChatMessage.getWhisperRecipients(name) });
  }

  #row(id) {
    return this.element.querySelector(`.chat-log > [data-message-id="${id}"]`);
  }

  postOne(message) {
    return this.#posting = this.#posting.then(async () => {
      const prior = this.#row(message.id);
      if (!message.visible || !game.messages.has(message.id)) return prior?.remove();
      const html = await message.renderHTML();
      if (prior) prior.replaceWith(html);
      else this.element.querySelector(".chat-log").appendChild(html).scrollIntoView();
    });
  }

  updateMessage(message) {
    return this.postOne(message);
  }

  deleteMessage(id) {
    this.#row(id)?.remove();
  }
}
