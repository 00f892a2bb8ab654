// `game.pf2e.actions`. One that rolls nothing leaves a card with no flags, known only by its title.
const CHECKS = {
  hide: "stealth", sneak: "stealth", seek: "perception", trip: "athletics", "create-a-diversion": "deception",
};
const SIMPLE = ["interact", "point-out", "step", "stride", "take-cover"];

export const heading = (title) => `<h4 class="action"><strong>${game.i18n.localize(title)}</strong></h4>`;

function action(slug, act) {
  const key = slug.replace(/(?:^|-)(\w)/g, (_match, letter) => letter.toUpperCase());
  const name = `PF2E.Actions.${key}.Title`;
  Hooks.once("setup", () => foundry.utils.setProperty(game.i18n.translations, name, key.replace(/\B(?=[A-Z])/g, " ")));
  const use = ({ actors, variant }) => Promise.all([actors].flat().map((actor) => act(actor, name, variant)));
  return [slug, { slug, name, use }];
}

export const makeActions = () => new Map([
  ...Object.entries(CHECKS).map(([slug, statistic]) => action(slug, (actor, _name, variant) => (
    actor.getStatistic(statistic).roll({
      // foundryvtt/pf2e, `system/action-macros/deception/create-a-diversion.ts`.
      extraRollOptions: [
        `action:${slug}`, ...(variant ? [`action:${slug}:${variant}`] : []),
        ...(["stealth", "perception"].includes(statistic) ? ["secret"] : []),
      ],
    })
  ))),
  ...SIMPLE.map((slug) => action(slug, (actor, name) => (
    ChatMessage.create({ flavor: heading(name), speaker: ChatMessage.getSpeaker({ actor }) })
  ))),
]);
