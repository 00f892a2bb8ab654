/** Fills a phrase's placeholders. It needs nothing of Foundry, since the dashboard loads it too. */

const RUSSIAN = new Intl.PluralRules("ru");

/**
 * `{name}` stands for an argument, and `{count|foot|feet}` for the form that goes with that number. One pass fills
 * them all, so braces in a token's name stay as they are.
 * @template T
 * @param {string} phrase
 * @param {Record<string, T>} args
 * @param {(value: T) => string} word
 */
export function fill(phrase, args, word) {
  return phrase.replace(/\{(\w+)(?:\|([^{}]*))?\}/g, (whole, name, forms) => {
    if (forms !== undefined) return formFor(args[name], forms.split("|"));
    return Object.hasOwn(args, name) ? word(args[name]) : whole;
  });
}

/**
 * English has two forms. Russian has three: for 1, for 2 and for 5, with a fraction as for 2. Their number tells the
 * language, since Foundry gives the English phrase to a reader of any third one.
 * @param {unknown} count
 * @param {string[]} forms
 */
function formFor(count, forms) {
  if (typeof count !== "number") return forms[forms.length - 1];
  if (forms.length === 2) return forms[Math.abs(count) === 1 ? 0 : 1];
  const category = RUSSIAN.select(count);
  return forms[category === "one" ? 0 : category === "many" ? 2 : 1];
}
