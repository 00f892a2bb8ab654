// What the pf2e system itself would show a player of a token that is not drawn.

import { text } from "../core/wording.mjs";
import { isConcealed } from "./guard.mjs";

/** @param {{token?: string} | null | undefined} party  The `origin` or `target` of a check. */
function tokenOfParty(party) {
  const [, scene = "", , token = ""] = party?.token?.split(".") ?? [];
  return game.scenes.get(scene)?.tokens.get(token);
}

/**
 * For the `renderChatMessageHTML` hook. A check names whom it is against, even if the roller has only a marker.
 * @param {ChatMessage} message
 * @param {HTMLElement} html
 */
function maskOpposer(message, html) {
  const { origin, target } = message.flags.pf2e?.context ?? {};
  const line = html.querySelector(".target-dc");
  if (game.user.isGM || !line) return;
  const opposers = [origin, target].flatMap((party) => tokenOfParty(party) ?? [])
    .filter((token) => token.id !== message.speaker.token);
  if (opposers.some(isConcealed)) line.textContent = text("drawing.someone");
}

/**
 * An aura's picture lies on the grid, so it does not vanish with its token.
 * @param {Token.ImplementationClass} Base
 */
function extendAuraBearer(Base) {
  return class StealthAuraBearer extends Base {
    /** @param {ConstructorParameters<typeof Base>} args */
    constructor(...args) {
      super(...args);
      const { auras } = this;
      if (!auras?.draw) return;
      const draw = auras.draw.bind(auras);
      auras.draw = async () => {
        const isShown = !auras.size || this.isPreview || !isConcealed(this.document);
        for (const { textureContainer } of auras.values()) if (textureContainer) textureContainer.visible = isShown;
        if (isShown) await draw();
      };
    }
  };
}

export function registerPf2eDrawing() {
  CONFIG.Token.objectClass = extendAuraBearer(CONFIG.Token.objectClass);
  Hooks.on("renderChatMessageHTML", maskOpposer);
}
