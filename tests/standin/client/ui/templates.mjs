/* global Handlebars */
import { escapeHTML } from "../../common/utils.mjs";

const compiled = new Map();

/** Registers one of Foundry's own templates. */
export function coreTemplate(path, source) {
  compiled.set(path, Handlebars.compile(source));
  return { template: path };
}

export async function getTemplate(path) {
  if (!compiled.has(path)) {
    const response = await fetch(path);
    if (!response.ok) throw new Error(`The template ${path} does not exist`);
    coreTemplate(path, await response.text());
    Handlebars.registerPartial(path, compiled.get(path));
  }
  return compiled.get(path);
}

export const loadTemplates = (paths) => Promise.all(Object.values(paths).map(getTemplate));

export async function renderTemplate(path, data) {
  return (await getTemplate(path))(data, { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true });
}

Handlebars.registerHelper({
  localize: (key, { hash }) => Object.keys(hash).length ? game.i18n.format(key, hash) : game.i18n.localize(key),
  checked: (value) => value ? "checked" : "",
  disabled: (value) => value ? "disabled" : "",
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  not: (value) => !value,
  concat: (...parts) => parts.slice(0, -1).join(""),
  selectOptions(choices, { hash: { selected, blank, localize, valueAttr = "value", labelAttr = "label" } }) {
    const entries = Object.entries(choices)
      .map(([key, choice]) => [choice[valueAttr] ?? key, choice[labelAttr] ?? choice]);
    return new Handlebars.SafeString([...(blank === undefined ? [] : [["", blank]]), ...entries].map(([value, label]) =>
      `<option value="${escapeHTML(value)}"${String(value) === String(selected) ? " selected" : ""}>`
      + `${escapeHTML(localize ? game.i18n.localize(label) : label)}</option>`).join(""));
  },
});

coreTemplate("templates/generic/form-footer.hbs", `<footer class="form-footer">{{#each buttons}}
  <button type="{{type}}" {{#if action}}data-action="{{action}}"{{/if}}>{{localize label}}</button>{{/each}}</footer>`);

/** Rendering again replaces the parts only: what a hook has put beside them stays. */
export function HandlebarsApplicationMixin(Base) {
  return class HandlebarsApplication extends Base {
    static PARTS = {};
    parts = {};

    async _preparePartContext(partId, context) {
      return Object.assign(context, { partId: `${this.id}-${partId}` });
    }

    async _renderHTML(context, options) {
      const rendered = {};
      for (const [id, { template, root }] of Object.entries(this.constructor.PARTS)) {
        if (options.parts && !options.parts.includes(id)) continue;
        const holder = document.createElement("div");
        holder.innerHTML = await renderTemplate(template, await this._preparePartContext(id, context, options));
        if (!root && holder.children.length !== 1) {
          throw new Error(`Template part "${id}" must render a single HTML element.`);
        }
        rendered[id] = root ? holder : holder.firstElementChild;
        rendered[id].dataset.applicationPart = id;
      }
      return rendered;
    }

    _replaceHTML(result, content, options) {
      for (const [id, element] of Object.entries(result)) {
        const prior = content.querySelector(`[data-application-part="${id}"]`);
        if (this.constructor.PARTS[id].root) content.replaceChildren(...element.childNodes);
        else if (prior) prior.replaceWith(element);
        else content.append(element);
        this._attachPartListeners(id, this.parts[id] = element, options);
      }
    }

    _attachPartListeners() {}
  };
}
