import { escapeHTML } from "../../common/utils.mjs";
import { deprecated } from "../hooks.mjs";
import { Document } from "./document.mjs";

export const MESSAGE_MODES = { publicroll: "public", gmroll: "gm", blindroll: "blind", selfroll: "self" };

function applyMode(data, mode) {
  if (!Object.values(MESSAGE_MODES).includes(mode)) throw new Error(`"${mode}" is not a message mode`);
  if (mode === "public") data.whisper = [];
  else if (mode === "self") data.whisper = [game.userId];
  else if (!data.whisper?.length) data.whisper = ChatMessage.getWhisperRecipients("GM").map((user) => user.id);
  return Object.assign(data, { blind: mode === "blind" });
}

export class ChatMessage extends Document {
  static documentName = "ChatMessage";

  constructor(data = {}, context = {}) {
    const fresh = () => ({
      timestamp: Date.now(), ...data, author: data.author?.id ?? data.author ?? game.userId,
      whisper: (data.whisper ?? []).map((user) => user.id ?? user),
      rolls: (data.rolls ?? []).map((roll) => typeof roll === "string" ? roll : JSON.stringify(roll)),
    });
    super(context.stored ? data : fresh(), context);
  }

  static get applyMode() {
    if (game.release.generation < 14) return undefined;
    return (data, mode) => applyMode(data, mode ?? game.settings.get("core", "messageMode"));
  }

  static applyRollMode(data, mode) {
    if (game.release.generation >= 14) deprecated("rollMode; use messageMode");
    return applyMode(data, MESSAGE_MODES[mode === "roll" ? game.settings.get("core", "rollMode") : mode] ?? mode);
  }

  static getWhisperRecipients(name) {
    if (["GM", "DM"].includes(name.toUpperCase())) return game.users.filter((user) => user.isGM);
    if (name.toLowerCase() === "players") return game.users.players;
    return game.users.filter((user) => user.name.toLowerCase() === name.toLowerCase());
  }

  /** With no arguments the speaker is the selected token, whoever may see it. */
  static getSpeaker({ scene, actor, token, alias } = {}) {
    if (!token && !actor) {
      token = canvas.ready ? canvas.tokens.controlled[0] : null;
      actor = token ? null : game.user.character;
    }
    token ??= actor?.token ?? actor?.getActiveTokens()[0];
    const document = token?.document ?? token;
    return {
      scene: (document?.parent ?? scene ?? canvas.scene)?.id ?? null, token: document?.id ?? null,
      actor: (document?.actor ?? actor)?.id ?? null, alias: alias ?? (document ?? actor ?? game.user).name,
    };
  }

  static getSpeakerActor({ scene, token, actor } = {}) {
    return game.scenes.get(scene)?.tokens.get(token)?.actor ?? game.actors.get(actor) ?? null;
  }

  get speakerActor() {
    return ChatMessage.getSpeakerActor(this.speaker);
  }

  get alias() {
    return this.speaker.alias ?? this.author?.name ?? "";
  }

  get isAuthor() {
    return this.author === game.user;
  }

  get isRoll() {
    return this.rolls.length > 0;
  }

  /** A whispered roll is in everybody's log; a whisper is in its author's too. */
  get visible() {
    return !this.whisper.length || this.isRoll || this.isAuthor || this.whisper.includes(game.userId);
  }

  get isContentVisible() {
    if (!this.isRoll || !this.whisper.length) return this.visible;
    return this.whisper.includes(game.userId) || (this.isAuthor && !this.blind);
  }

  prepareData() {
    this.author = game.users.get(this._source.author) ?? null;
    this.rolls = this._source.rolls.map((roll) => Roll.fromData(JSON.parse(roll)));
  }

  getUserLevel(user) {
    return user === this.author ? 3 : 0;
  }

  async renderHTML() {
    const shown = this.isContentVisible;
    const author = escapeHTML(this.author?.name ?? "");
    const total = (roll) => `<div class="dice-roll"><div class="dice-formula">${shown ? roll.formula : "???"}</div>
      <h4 class="dice-total">${shown ? roll.total : "?"}</h4></div>`;
    const showsDice = this.isRoll && !(shown && this.content.includes("<"));
    const content = showsDice ? this.rolls.map(total).join("") : this.content;
    const html = document.createElement("li");
    html.className = "chat-message message flexcol";
    html.classList.toggle("whisper", this.whisper.length > 0);
    html.classList.toggle("blind", this.blind);
    html.dataset.messageId = this.id;
    html.innerHTML = `<header class="message-header flexrow">
      <h4 class="message-sender">${shown ? escapeHTML(this.alias) : author}</h4>
      <span class="flavor-text">${shown ? this.flavor : `${author} privately rolled some dice`}</span></header>
      <div class="message-content">${content}</div>`;
    Hooks.callAll("renderChatMessageHTML", this, html, { message: this.toObject(false), alias: this.alias });
    return html;
  }

  async _preCreate(_data, { rollMode, messageMode }) {
    const data = { whisper: this.whisper };
    if (rollMode) this.updateSource(ChatMessage.applyRollMode(data, rollMode));
    else if (messageMode && game.release.generation >= 14) this.updateSource(applyMode(data, messageMode));
  }

  _onCreate(_data, options) {
    ui.chat.postOne(this);
    const token = canvas.ready && this.speaker.scene === canvas.scene.id && canvas.tokens.get(this.speaker.token);
    if (options.chatBubble && token) canvas.hud.bubbles.say(token, this.content);
  }

  _onUpdate() {
    ui.chat.updateMessage(this);
  }

  _onDelete() {
    ui.chat.deleteMessage(this.id);
  }
}
