// `game.pf2e.actions`. One that rolls nothing leaves a card with no flags, known only by its title.
const CHECKS = { hide: "stealth", sneak: "stealth", seek: "perception", trip: "athletics" };
const SIMPLE = ["interact", "point-out", "step", "stride", "take-cover"];

export const heading = (title) => `<h4 class="action"><strong>${game.i18n.localize(title)}</strong></h4>`;

function action(slug, act) {
  const key = slug.replace(/(?:^|-)(\w)/g, (_match, letter) => letter.toUpperCase());
  const name = `PF2E.Actions.${key}.Title`;
  Hooks.once("setup", () => foundry.utils.setProperty(game.i18n.translations, name, key.replace(/\B(?=[A-Z])/g, " ")));
  return [slug, { slug, name, use: ({ actors }) => Promise.all([actors].flat().map((actor) => act(actor, name))) }];
}

export const makeActions = () => new Map([
  ...Object.entries(CHECKS).map(([slug, statistic]) => action(slug, (actor) => actor.getStatistic(statistic).roll({
    extraRollOptions: [`action:${slug}`, ...(statistic === "athletics" ? [] : ["secret"])],
  }))),
  ...SIMPLE.map((slug) => action(slug, (actor, name) => (
    ChatMessage.create({ flavor: heading(name), speaker: ChatMessage.getSpeaker({ actor }) })
  ))),
]);
