import { text } from "../core/wording.mjs";
import { drawBadges } from "./badges.mjs";
import { guarded, isConcealed, safeViewOf } from "./guard.mjs";
import { withoutTelltaleTargets } from "./leaks.mjs";
import { drawMarker, removeMarker } from "./markers.mjs";

/** @param {TokenObject} token  A preview is the user's own drag or edit. */
function isLeftOut(token) {
  return !token.isPreview && isConcealed(token.document);
}

/**
 * Runs the drawing of Foundry and the other modules. If one of them fails, a token that has just hidden must still go.
 * @param {TokenObject} token
 * @param {() => void} draw
 */
function drawOrLeaveOut(token, draw) {
  if (!isLeftOut(token)) return draw();
  guarded(draw);
  token.visible = false;
  if (token.mesh) token.mesh.visible = false;
}

/**
 * Extends whatever token class is configured, so that game systems and other modules keep their part.
 * @param {Token.ImplementationClass} Base
 */
export function extendToken(Base) {
  return class StealthToken extends Base {
    /** @type {PIXI.Container | undefined} The turn marker, while it is we who hide it. */
    #hiddenTurnMarker;

    /**
     * Only ever turns true into false.
     * @override
     * @returns {boolean}
     */
    get isVisible() {
      return !isLeftOut(this) && super.isVisible;
    }

    /**
     * Game systems copy this into their cards when a marker is targeted.
     * @override
     */
    get name() {
      return !game.user.isGM && isConcealed(this.document) ? text("drawing.someone") : super.name;
    }

    /**
     * A change in vision may call this with no render flag.
     * @override
     */
    _refreshVisibility() {
      drawOrLeaveOut(this, () => super._refreshVisibility());
      if (!this.isPreview) guarded(() => drawMarker(this, this.visible ? null : safeViewOf(this.document)));
    }

    /**
     * @override
     * @param {Token.RenderFlags} flags
     */
    _applyRenderFlags(flags) {
      drawOrLeaveOut(this, () => super._applyRenderFlags(flags));
      if (!this.isPreview) guarded(() => this.#refreshStealth(flags));
    }

    /**
     * @override
     * @param {[Token.ReticuleOptions?]} args
     */
    _refreshTarget(...args) {
      withoutTelltaleTargets(this.targeted, () => super._refreshTarget(...args));
    }

    /**
     * @override
     * @param {PIXI.IDestroyOptions | boolean | undefined} options
     */
    _destroy(options) {
      guarded(() => removeMarker(this));
      super._destroy(options);
    }

    /** @param {Token.RenderFlags} flags */
    #refreshStealth(flags) {
      const view = safeViewOf(this.document);
      this.#showTurnMarker(!view || view.state === "observed");
      if (view && !view.insider && this.ruler) this.ruler.visible = false;
      if (flags.refreshState || flags.refreshSize) drawBadges(this, view);
    }

    /** @param {boolean} allowed */
    #showTurnMarker(allowed) {
      if (allowed) {
        if (this.#hiddenTurnMarker) this.#hiddenTurnMarker.visible = true;
        this.#hiddenTurnMarker = undefined;
      } else if (this.turnMarker?.visible) {
        this.turnMarker.visible = false;
        this.#hiddenTurnMarker = this.turnMarker;
      }
    }
  };
}

/**
 * A ruler shows where a token came from and where it is being dragged, so even a finder does not get it.
 * @param {typeof foundry.canvas.placeables.tokens.TokenRuler} Base
 */
export function extendRuler(Base) {
  return class StealthTokenRuler extends Base {
    /** @override */
    get isVisible() {
      const view = safeViewOf(this.token.document);
      return (!view || view.insider === true) && super.isVisible;
    }
  };
}
