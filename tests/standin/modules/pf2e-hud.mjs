// PF2e HUD 2.51.0 (reonZ/pf2e-hud: src/hud/tracker.ts, styles/_tracker.scss). Its tracker makes a row for everyone,
// hides those that are not `visible`, and redraws after the sidebar.
const list = document.body.appendChild(Object.assign(document.createElement("ol"), { id: "pf2e-hud-tracker" }));

Hooks.on("renderCombatTracker", () => {
  list.replaceChildren(...(game.combat?.turns ?? []).map(({ name, visible }) => (
    Object.assign(document.createElement("li"), { className: "combatant", innerText: name, hidden: !visible })
  )));
});
