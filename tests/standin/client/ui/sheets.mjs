// Configuration sheets: a form of tabs, whose named inputs are submitted as one update.
import { expandObject } from "../../common/utils.mjs";
import { ApplicationV2 } from "./application.mjs";
import { coreTemplate, HandlebarsApplicationMixin } from "./templates.mjs";

export class DocumentSheetV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    tag: "form", classes: ["sheet"],
    form: {
      closeOnSubmit: true,
      handler(_event, _form, data) {
        return this.document.update(expandObject(data.object));
      },
    },
  };

  get document() {
    return this.options.document;
  }

  get isEditable() {
    return this.document.isOwner;
  }

  async _prepareContext() {
    const buttons = [{ type: "submit", label: "Update" }];
    return { document: this.document, source: this.document._source, editable: this.isEditable, buttons };
  }
}

const Sheet = HandlebarsApplicationMixin(DocumentSheetV2);

function parts(sheet, field, tabs) {
  const input = `<div class="form-group"><label>${field}</label><div class="form-fields">
    <input type="${field === "name" ? "text" : "number"}" name="${field}" value="{{source.${field}}}"></div></div>`;
  const tab = (name, index) => [name, coreTemplate(`templates/${sheet}/${name}.hbs`, tabs.length > 1
    ? `<div class="tab scrollable" data-group="sheet" data-tab="${name}">${index ? "" : input}</div>`
    : `<div class="standard-form scrollable">${input}</div>`)];
  return { ...Object.fromEntries(tabs.map(tab)), footer: { template: "templates/generic/form-footer.hbs" } };
}

export class TokenConfig extends Sheet {
  static PARTS = parts("token", "name", ["identity", "appearance", "vision", "light", "resources"]);

  get token() {
    return this.document;
  }
}

export class TileConfig extends Sheet {
  static PARTS = parts("tile", "x", ["position", "appearance", "overhead"]);
}

export class RegionConfig extends Sheet {
  static PARTS = parts("region", "name", ["identity", "shapes", "behaviors"]);
}

export class WallConfig extends Sheet {
  static PARTS = parts("wall", "door", ["body"]);
}

export class SceneConfig extends Sheet {
  static PARTS = parts("scene", "name", ["basics", "grid", "lighting", "ambience"]);
}
