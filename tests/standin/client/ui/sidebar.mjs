// The combat tracker and the list of players.
import { ApplicationV2 } from "./application.mjs";
import { coreTemplate, HandlebarsApplicationMixin } from "./templates.mjs";

export class CombatTracker extends HandlebarsApplicationMixin(ApplicationV2) {
  static DEFAULT_OPTIONS = { id: "combat", tag: "section", classes: ["combat-sidebar"], window: { frame: false } };
  static PARTS = {
    tracker: coreTemplate("templates/sidebar/tabs/combat/tracker.hbs", `<ol class="combat-tracker plain">
      {{#each turns}}<li class="combatant {{css}}" data-combatant-id="{{id}}" data-action="activateCombatant">
        <img class="token-image" src="{{img}}" alt="{{name}}" width="16" height="16">
        <div class="token-name"><strong class="name">{{name}}</strong><div class="combatant-controls"></div></div>
        <div class="token-initiative"><span>{{initiative}}</span></div>
      </li>{{/each}}</ol>`),
  };

  #popout;

  get popout() {
    return this.#popout;
  }

  /** A second tracker in a window of its own. Here it is not redrawn together with the first. */
  renderPopout() {
    this.#popout ??= new this.constructor({ id: "combat-popout", window: { frame: true } });
    return this.#popout.render({ force: true });
  }

  get viewed() {
    return game.combats.find((combat) => combat.isActive) ?? null;
  }

  async _preparePartContext(_partId, context, options) {
    await this._prepareTrackerContext(context, options);
    return context;
  }

  async _prepareTrackerContext(context) {
    const combat = context.combat = this.viewed;
    if (!combat) return;
    context.turns = [];
    for (const [index, combatant] of combat.turns.entries()) {
      if (combatant.visible) context.turns.push(await this._prepareTurnContext(combat, combatant, index));
    }
  }

  async _prepareTurnContext(combat, { id, name, initiative, hidden, isOwner, token }, index) {
    const active = index === combat.turn;
    const css = `${active ? "active" : ""} ${hidden ? "hide" : ""}`;
    return { id, name, initiative, hidden, isOwner, active, css, img: token?.texture.src };
  }

  _isTokenVisible(token) {
    return token.visible;
  }

  _onPanToCombatant({ token }) {
    return canvas.animatePan(token.object.center);
  }

  _onPingCombatant({ token }) {
    return canvas.ping(token.object.center);
  }
}

export class Players extends HandlebarsApplicationMixin(ApplicationV2) {
  static DEFAULT_OPTIONS = { id: "players", tag: "aside", classes: ["faded-ui", "flexcol"], window: { frame: false } };
  static PARTS = {
    players: {
      root: true,
      ...coreTemplate("templates/ui/players.hbs", `<ol id="players-inactive" class="players-list"></ol>
        <div id="players-active"><ol class="players-list">{{#each active}}
          <li class="player" data-user-id="{{id}}"><span class="player-name">{{name}}</span></li>{{/each}}</ol>
          <div id="performance-stats"></div></div>`),
    },
  };

  async _prepareContext() {
    return { active: game.users.filter((user) => user.active) };
  }
}
