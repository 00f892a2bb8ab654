/** The selected token: the ways to look at it and, at the sample table, to change it. */

import { ask } from "./asking.mjs";
import { byId, fill, make, offer, onChoice, onClick } from "./dom.mjs";
import { NumberField } from "./fields.mjs";
import { reveal } from "./map.mjs";
import { flagToken, removeToken, toggleDoor } from "./sample-edits.mjs";
import { sampleLights, selectedLight, selectLight } from "./sample-lights.mjs";
import { combat, newId } from "./sample-link.mjs";
import { sneaking } from "./sample-scene.mjs";
import { isPathfinder } from "./sheet-traits.mjs";
import { on, select, selectedToken, state, want, wish } from "./state.mjs";
import { language, say } from "./words.mjs";

const SIDES = ["friendly", "hostile", "neutral"];
const ALERTNESS = ["high", "low", "careless"];
const ARROWS = "→↘↓↙←↖↑↗"; // clockwise from east
const LIGHT = "light:"; // begins a light's value in the list of tokens
const result = new NumberField("token.result", { min: -20, max: 99, isOptional: true });
result.input.id = "result";
byId("hiding").prepend(result.element);

onChoice("token", (id) => {
  const isLight = id.startsWith(LIGHT) && !state.tokens.has(id);
  select(isLight ? null : id || null);
  selectLight(isLight ? id.slice(LIGHT.length) : null);
  const chosen = selectedToken() ?? selectedLight();
  if (chosen) reveal([chosen.x, chosen.y]);
});
onClick("view-as", () => want({ viewAs: !wish.viewAs }));
onClick("heat", () => {
  want({ heat: !wish.heat, to: null, pair: null });
  if (wish.heat) byId("map").focus();
});
onChoice("alertness", (alertness) => flagToken(wish.selected ?? "", { alertness }));
onClick("reveal", () => {
  byId("hide").focus();
  flagToken(wish.selected ?? "", { sneak: null, initiative: null });
});
onClick("remove", async () => {
  const [id, token] = [wish.selected ?? "", selectedToken()];
  if (!token || !await ask(say("token.remove-question", { name: token.name }), "token.remove")) return;
  byId("token").focus();
  removeToken(id);
  select(null);
});
byId("hiding").addEventListener("submit", (event) => {
  event.preventDefault();
  const total = result.read();
  if (total === undefined) result.input.focus();
  else flagToken(wish.selected ?? "", sneaking(newId(), total));
});

on("tokens scene lamps lamp wish doors walls language", () => {
  const token = selectedToken();
  const tokens = [...state.tokens].sort(([, a], [, b]) => (
    SIDES.indexOf(a.side) - SIDES.indexOf(b.side) || a.name.localeCompare(b.name, language)
  ));
  const names = tokens.map(([id, { name }]) => /** @type {[string, string]} */ ([id, name]));
  for (const [place, { _id }] of sampleLights().entries()) {
    names.push([LIGHT + _id, say("lamp.name", { number: place + 1 })]);
  }
  const light = selectedLight();
  offer("token", [["", say("token.none")], ...names], token ? wish.selected : light ? LIGHT + light._id : null);
  for (const [id, isOn] of Object.entries({ "view-as": wish.viewAs, heat: wish.heat })) {
    byId(id).ariaPressed = String(isOn);
    byId(id).toggleAttribute("disabled", !token && !isOn);
  }
  byId("token-facts").textContent = token ? facts(token) : "";
  byId("token-edits").hidden = byId("remove").hidden = !token || !state.isSample;
  if (token && state.isSample) showEdits(token);
});

/** @param {Token} token */
function facts({ side, alertness, busy, offStage, sneak }) {
  return [
    say(`side.${side}`),
    alertness && say(`alertness.${alertness}`),
    busy && say("token.busy"),
    offStage && say("token.off-table"),
    ...sneak ? sneakFacts(sneak) : [],
  ].filter(Boolean).join(" · ");
}

/** @param {NonNullable<Token["sneak"]>} sneak */
function sneakFacts(sneak) {
  const [own, total] = [sneak.result, initiativeOf(sneak)];
  const rolled = total !== null && total !== own && say("token.initiative", { total });
  if (own !== null) return [say("token.sneaking", { result: own }), rolled];
  return rolled ? [say("legend.sneaking"), rolled] : [say(isPathfinder() ? "token.avoiding" : "token.blending")];
}

/** @param {Token["sneak"]} sneak */
const initiativeOf = (sneak) => (isPathfinder() ? sneak?.initiative ?? null : null);

/** @param {Token} token */
function showEdits(token) {
  const { alertness, sneak } = token;
  byId("alertness").hidden = !alertness;
  byId("around").hidden = !alertness && !state.doors?.length;
  offer("alertness", ALERTNESS.map((level) => [level, say(`alertness.${level}`)]), alertness);
  byId("hide").textContent = say(sneak ? "token.hide-again" : "token.hide");
  byId("reveal").hidden = !sneak;
  result.input.placeholder = say(isPathfinder() ? "token.no-roll" : "token.cover-only");
  // Once the encounter has begun, a Hide is later than the initiative.
  const [own, initiative] = [sneak?.result, initiativeOf(sneak)];
  result.show(combat()?.round ? own ?? initiative : initiative ?? own, wish.selected);
  fill(byId("doors"), doorButtons(token));
}

/**
 * The nearest first, each with an arrow that points from the token to it.
 * @param {Token} token
 */
function doorButtons(token) {
  const doors = (state.doors ?? []).flatMap((id) => {
    const wall = state.walls.get(id);
    if (!wall) return [];
    const { c, kind } = wall;
    const [dx, dy] = [(c[0] + c[2]) / 2 - token.x, (c[1] + c[3]) / 2 - token.y];
    return { id, kind, distance: Math.hypot(dx, dy), arrow: ARROWS.at(Math.round(Math.atan2(dy, dx) / Math.PI * 4)) };
  });
  return doors.sort((a, b) => a.distance - b.distance).map(({ id, kind, arrow }) => {
    const code = { open: "token.close-door", secret: "token.open-secret-door" }[kind] ?? "token.open-door";
    return make("button", { "data-key": id, click: () => toggleDoor(id) }, `${say(code)} ${arrow}`);
  });
}
