import { Collection } from "../collection.mjs";
import { Document } from "./document.mjs";

export class User extends Document {
  static documentName = "User";
  active = false;
  viewedScene = null;
  targets = Object.defineProperty(new Set(), "ids", { get: () => [...this.targets].map((token) => token.id) });

  get isGM() {
    return this.role >= CONST.USER_ROLES.ASSISTANT;
  }

  get isSelf() {
    return this.id === game.userId;
  }

  get isActiveGM() {
    return this === game.users.activeGM;
  }

  prepareData() {
    Object.defineProperty(this, "character", {
      configurable: true, get: () => game.actors.get(this._source.character) ?? null, set() {},
    });
  }

  hasRole(role) {
    return this.role >= (CONST.USER_ROLES[role] ?? role);
  }

  getUserLevel(user) {
    return user === this ? 3 : 0;
  }

  broadcastActivity(activity) {
    game.socket.emit("userActivity", this.id, activity);
  }
}

export class Users extends Collection {
  get current() {
    return game.user;
  }

  get players() {
    return this.filter((user) => !user.isGM);
  }

  get activeGM() {
    return this.getDesignatedUser((user) => user.active && user.isGM);
  }

  getDesignatedUser(condition) {
    return this.filter(condition).sort((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1))[0] ?? null;
  }

  _handleUserActivity(userId, { active = true, sceneId, targets, plannedMovements }) {
    const user = this.get(userId);
    if (!user || user.isSelf) return;
    if (sceneId !== undefined || !active) user.viewedScene = sceneId ?? null;
    if (user.active !== active) {
      user.active = active;
      ui.players.render();
      Hooks.callAll("userConnected", user, active);
    }
    for (const token of canvas.ready ? canvas.tokens.placeables : []) {
      if (targets) token._updateTarget(targets.includes(token.id), user);
      if (plannedMovements?.[token.id] !== undefined) token._plan(user, plannedMovements[token.id]);
    }
  }
}

export class Setting extends Document {
  static documentName = "Setting";

  prepareData() {
    this.value = JSON.parse(this._source.value);
  }

  _onCreate(_data, options, userId) {
    if (this.user && this.user !== game.userId) return;
    game.settings.settings.get(this.key)?.onChange?.(this.value, options, userId);
  }

  _onUpdate(...args) {
    this._onCreate(...args);
  }
}
