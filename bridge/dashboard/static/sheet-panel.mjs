/** Who the selected token is: a line of its numbers and, at the sample table, the fields that change them. */

import { byId, fill, make, onClick } from "./dom.mjs";
import { Field, NumberField, Switch } from "./fields.mjs";
import { bearingField, coneField, reachField, showBearing, showReach, tidy } from "./measure-fields.mjs";
import { find, sample } from "./sample-link.mjs";
import { carriedLight, changeToken, DISPOSITIONS, setFieldOfView, setSize, setStats, SIZES } from "./sheet-edits.mjs";
import { isPathfinder, showTraits, traitWords } from "./sheet-traits.mjs";
import { changed, on, selectedToken, state, wish } from "./state.mjs";
import { line, say } from "./words.mjs";

const SCORE = { min: 0, max: 99 };
const BONUS = { min: -20, max: 50 };
let isOpen = false;

const fields = {
  name: new Field("sheet.name", make("input", { type: "text", maxlength: "200", autocomplete: "off" })),
  side: new Field("sheet.side", make("select")),
  size: new Field("sheet.size", make("select")),
  // Through Wisdom, so that a roll's bonus moves with it.
  passive: new NumberField("sheet.passive", SCORE, (passive) => (
    change((token, sheet) => setStats(token, { wis: sheet.wis + Number(passive) - sheet.passive }))
  )),
  dc: new NumberField("sheet.dc", SCORE, (perceptionDc) => change((token) => setStats(token, { perceptionDc }))),
  stealth: new NumberField("sheet.stealth", BONUS, (stealth) => change((token) => setStats(token, { stealth }))),
  proficient: new Switch("sheet.proficient", (isOn) => (
    change((token) => setStats(token, { perceptionProficiency: Number(isOn) }))
  )),
  onStage: new Switch("sheet.on-table", (isOn) => change((token) => Object.assign(token, { hidden: !isOn }))),
  angle: coneField("sheet.angle", (angle) => change((token, sheet) => setFieldOfView(token, angle, sheet))),
  facing: bearingField((rotation) => change((token) => Object.assign(token, { rotation }))),
  bright: reachField("sheet.bright", (bright) => carry({ bright })),
  dim: reachField("sheet.dim", (dim) => carry({ dim })),
};
byId("sheet-fields").append(...Object.values(fields).map((each) => each.element));
fields.name.element.classList.add("wide");

fields.name.input.addEventListener("change", () => {
  const name = fields.name.input.value.trim();
  fields.name.complain(name ? null : line("sheet.no-name"));
  if (name) change((token) => Object.assign(token, { name, nameCode: undefined }));
});
fields.side.input.addEventListener("change", () => (
  change((token) => Object.assign(token, { disposition: DISPOSITIONS[fields.side.input.value] }))
));
fields.size.input.addEventListener("change", () => (
  change((token) => state.scene && setSize(token, fields.size.input.value, state.scene))
));
onClick("sheet-toggle", () => {
  const wrong = [...byId("sheet").querySelectorAll("input")].find((input) => input.ariaInvalid && input.offsetParent);
  if (wrong) return wrong.focus(); // its message stands beside it
  isOpen = !isOpen;
  changed("sheet");
});

on("sheet tokens scene wish notices language", () => {
  const [token, sheet] = [selectedToken(), state.sheet?.token === wish.selected ? state.sheet : null];
  const stored = state.isSample && state.scene?.id === sample.scene._id && sheet && find("token", sheet.token);
  // While the next token's sheet is on its way, the last one's stays, so that the panel does not jump.
  if (token && !sheet && !state.isLost) return;
  byId("sheet-facts").textContent = token && sheet ? facts(sheet) : "";
  byId("sheet-toggle").hidden = !stored;
  byId("sheet-toggle").ariaExpanded = String(isOpen);
  byId("sheet-toggle").textContent = say(isOpen ? "sheet.close" : "sheet.open");
  byId("sheet").hidden = !stored || !isOpen;
  if (token && sheet && stored && isOpen) showFields(token, sheet, stored);
});

/** @param {(token: Data, sheet: Sheet) => void} edit Of the token whose fields show. */
function change(edit) {
  const { sheet } = state;
  if (sheet) changeToken(sheet.token, (token) => edit(token, sheet));
}

/** @param {Data} glow */
function carry(glow) {
  change((token) => Object.assign(token, { light: { ...carriedLight(token), ...glow } }));
}

/** @param {Sheet} sheet */
function facts(sheet) {
  const { passive, perceptionDc, stealth, size } = sheet;
  return [
    isPathfinder() ? `${say("sheet.dc")} ${perceptionDc}` : say("sheet.perception", { passive }),
    say("sheet.bonus", { bonus: stealth < 0 ? `−${-stealth}` : `+${stealth}` }),
    say(`size.${size}`),
    ...traitWords(sheet),
  ].join(" · ");
}

/**
 * @param {Token} token
 * @param {Sheet} sheet
 * @param {Data} stored
 */
function showFields(token, sheet, stored) {
  const owner = sheet.token;
  fields.name.show(token.name, owner);
  choose(fields.side, "side", Object.keys(DISPOSITIONS), token.side);
  choose(fields.size, "size", Object.keys(SIZES), sheet.size);
  fields.passive.element.hidden = fields.proficient.element.hidden = isPathfinder();
  fields.dc.element.hidden = !isPathfinder();
  fields.passive.show(sheet.passive, owner);
  fields.dc.show(sheet.perceptionDc, owner);
  fields.proficient.show(sheet.isProficient);
  fields.onStage.show(!token.offStage);
  fields.stealth.show(sheet.stealth, owner);
  fields.angle.show(tidy(token.visionAngle), owner);
  showBearing(fields.facing, stored.rotation, owner);
  showReach(fields.bright, carriedLight(stored).bright, owner);
  showReach(fields.dim, carriedLight(stored).dim, owner);
  showTraits(sheet);
}

/**
 * @param {Field} field A select.
 * @param {string} kind
 * @param {string[]} values
 * @param {string} chosen
 */
function choose({ input }, kind, values, chosen) {
  fill(input, values.map((value) => make("option", { value }, say(`${kind}.${value}`))));
  input.value = chosen;
}
