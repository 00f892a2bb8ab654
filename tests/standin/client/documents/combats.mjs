import { Document } from "./document.mjs";

export class Combatant extends Document {
  static documentName = "Combatant";

  get combat() {
    return this.parent;
  }

  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }

  get actor() {
    return this.token?.actor ?? game.actors.get(this.actorId) ?? null;
  }

  /** Follows the combatant's own `hidden`, never sight. */
  get visible() {
    return this.isOwner || !this.hidden;
  }

  get isNPC() {
    return !this.hasPlayerOwner;
  }

  get isDefeated() {
    return this.defeated || Boolean(this.actor?.statuses.has("dead"));
  }

  prepareData() {
    this.name ||= this.token?.name ?? "";
    this.img ||= this.token?.texture.src;
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }

  getInitiativeRoll(formula) {
    return new Roll(formula ?? CONFIG.Combat.initiative.formula, this.actor?.getRollData());
  }
}

export class Combat extends Document {
  static documentName = "Combat";
  current = this.#state();
  previous = this.current;

  get turns() {
    const score = (combatant) => combatant.initiative ?? -1e9;
    return this.combatants.contents.sort((a, b) => score(b) - score(a) || (a.id > b.id ? 1 : -1));
  }

  get combatant() {
    return this.turn === null ? undefined : this.turns[this.turn];
  }

  get started() {
    return this.round > 0;
  }

  get isActive() {
    return this.active && (!this.scene || this.scene.isView);
  }

  prepareData() {
    this.scene = game.scenes.get(this._source.scene) ?? null;
  }

  #state() {
    const { round, turn, combatant } = this;
    return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
  }

  getCombatantsByToken(token) {
    return this.combatants.filter((combatant) => combatant.tokenId === (token.id ?? token));
  }

  async #advance(hook, data, options = {}) {
    Hooks.callAll(hook, this, data, options);
    await this.update(data, options);
    return this;
  }

  startCombat() {
    return this.#advance("combatStart", { round: 1, turn: 0 });
  }

  nextRound() {
    return this.#advance("combatRound", { round: this.round + 1, turn: 0 }, { direction: 1 });
  }

  nextTurn() {
    const turn = (this.turn ?? -1) + 1;
    if (turn >= this.turns.length) return this.nextRound();
    return this.#advance("combatTurn", { round: this.round, turn }, { direction: 1 });
  }

  async setInitiative(id, initiative) {
    await this.combatants.get(id, { strict: true }).update({ initiative });
  }

  async rollInitiative(ids, { formula, messageOptions = {} } = {}) {
    const combatants = [ids].flat().map((id) => this.combatants.get(id)).filter((each) => each?.isOwner);
    const updates = [];
    const messages = [];
    for (const { id, actor, token, name, hidden } of combatants) {
      const roll = await this.combatants.get(id).getInitiativeRoll(formula).evaluate();
      updates.push({ _id: id, initiative: roll.total });
      messages.push(await roll.toMessage(foundry.utils.mergeObject({
        speaker: ChatMessage.getSpeaker({ actor, token, alias: name }),
        flavor: `${foundry.utils.escapeHTML(name)} rolls for Initiative!`, flags: { core: { initiativeRoll: true } },
        whisper: hidden ? ChatMessage.getWhisperRecipients("GM").map((user) => user.id) : [],
      }, messageOptions), { create: false }));
    }
    await this.updateEmbeddedDocuments("Combatant", updates);
    await ChatMessage.create(messages);
    return this;
  }

  rollAll(options) {
    return this.rollInitiative(this.combatants.filter((each) => each.initiative === null).map(({ id }) => id), options);
  }

  _onCreate() {
    ui.combat.render();
    if (!canvas.ready) return;
    for (const token of canvas.tokens.placeables) token.renderFlags.set({ refreshTurnMarker: true });
  }

  _onDelete() {
    this._onCreate();
  }

  _onUpdate() {
    this._onCreate();
    const state = this.#state();
    if (foundry.utils.objectsEqual(state, this.current)) return;
    [this.previous, this.current] = [this.current, state];
    if (this.started) Hooks.callAll("combatTurnChange", this, this.previous, this.current);
  }

  _onDescendantChange() {
    this._onUpdate();
  }
}
