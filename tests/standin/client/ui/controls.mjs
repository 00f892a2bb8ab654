// The scene controls, with the Token tools alone (`client/applications/ui/scene-controls.d.mts`). That their group is
// named `tokens` is from modules that add to it.
import { ApplicationV2 } from "./application.mjs";

export class SceneControls extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "scene-controls", tag: "aside", window: { frame: false } };

  controls = {};

  /** The tools are gathered once, and again only on a `reset`. */
  async _renderHTML(_context, { isFirstRender, reset }) {
    if (isFirstRender || reset) {
      this.controls = { tokens: { name: "tokens", tools: {} } };
      Hooks.callAll("getSceneControlButtons", this.controls);
    }
    return Object.values(this.controls.tokens.tools).filter(({ visible }) => visible !== false).map((tool) => {
      const button = Object.assign(document.createElement("button"), { type: "button", className: tool.icon });
      button.ariaLabel = game.i18n.localize(tool.title);
      button.dataset.tool = tool.name;
      button.addEventListener("click", (event) => tool.onChange?.(event, true));
      return button;
    });
  }

  _replaceHTML(buttons, content) {
    content.replaceChildren(...buttons);
  }
}
