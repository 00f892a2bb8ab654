// Reading a form, and foundry.applications.fields.
export class FormDataExtended {
  object = {};

  constructor(form) {
    for (const field of [...form.elements].filter((each) => each.name && !each.disabled && each.tagName !== "BUTTON")) {
      const twins = [...form.elements].filter((each) => each.name === field.name);
      if (field.type === "radio") this.object[field.name] = valueOf(twins.find((each) => each.checked));
      else this.object[field.name] = twins.length > 1 ? twins.map(valueOf) : valueOf(field);
    }
  }
}

function valueOf(field) {
  if (!field) return null;
  if (field.type === "checkbox" && !field.hasAttribute("value")) return field.checked;
  if (field.type === "checkbox" && !field.checked) return null;
  if (field.multiple) return [...field.selectedOptions].map((option) => option.value);
  const type = field.dataset.dtype ?? (["number", "range"].includes(field.type) ? "Number" : "String");
  if (type === "Number") return field.value === "" ? null : Number(field.value);
  return type === "Boolean" ? field.value === "true" : field.value;
}

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const word = (text, localize) => localize ? game.i18n.localize(text) : text;

function input(tag, { name, dataset, disabled = false }, properties) {
  const element = make(tag, { name, disabled, ...properties });
  Object.assign(element.dataset, dataset);
  return element;
}

// Values go in attributes, so that they survive `outerHTML`.
export const fields = {
  createCheckboxInput: (config) => input("input", config, { type: "checkbox", defaultChecked: Boolean(config.value) }),
  createNumberInput: (config) => input("input", config, { type: "number", defaultValue: config.value ?? "" }),
  createTextInput: (config) => input("input", config, { type: "text", defaultValue: config.value ?? "" }),

  createSelectInput(config) {
    const select = input("select", config);
    const blank = typeof config.blank === "string" ? [{ value: "", label: config.blank }] : [];
    for (const { value, label, selected } of [...blank, ...config.options]) {
      const chosen = selected || String(value) === String(config.value);
      select.append(new Option(word(label, config.localize), value, chosen, chosen));
    }
    return select;
  },

  // Foundry's is a `<multi-select>`, whose value in a form is the same list (`client/applications/forms/fields.d.mts`).
  createMultiSelectInput(config) {
    const select = input("select", config, { multiple: true });
    for (const { value, label } of config.options) {
      const chosen = config.value.includes(value);
      select.append(new Option(label, value, chosen, chosen));
    }
    return select;
  },

  createFormGroup({ label, hint, input: inputs, localize, classes = [] }) {
    const group = make("div", { className: ["form-group", ...classes].join(" ") });
    const holder = make("div", { className: "form-fields" });
    holder.append(...[inputs].flat());
    group.append(make("label", { textContent: word(label, localize) }), holder);
    if (hint) group.append(make("p", { className: "hint", textContent: word(hint, localize) }));
    return group;
  },
};
