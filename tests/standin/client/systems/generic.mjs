// A game system that prepares nothing and has no rolls of its own.
Hooks.once("init", () => {
  CONFIG.Combat.initiative.formula = "1d20";
});
