// Automated Animations 7.0.6 (theripper93/autoanimations: src/system-support/aa-dnd5e.js,
// src/animation-functions/standard-sequences/staticAnimation.js and rangedAnimation.js). It plays through Sequencer,
// whoever may read the card, and by default does not bind an effect's visibility to its token.
/* global playEffect */
const tokenOf = (actor) => actor.token ?? actor.getActiveTokens(false, true)[0];

Hooks.on("dnd5e.postUseActivity", ({ type, actor, item }) => {
  if (type !== "attack") playEffect(item.name, { attachTo: tokenOf(actor), bindVisibility: false });
});

Hooks.on("dnd5e.rollAttackV2", (_rolls, { subject: { actor, item } }) => {
  for (const { document } of game.user.targets) {
    playEffect(item.name, { atLocation: tokenOf(actor), stretchTo: document });
  }
});
