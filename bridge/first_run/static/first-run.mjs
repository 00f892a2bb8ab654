/** Starts the page, and passes a GM who has set up on to the map. */

import { byId, field, onChoice } from "../../dashboard/static/dom.mjs";
import { language, setLanguage } from "../../dashboard/static/words.mjs";
import { choose, chosen } from "./choices.mjs";
import { keepLooking, known, onState, showAgain } from "./service.mjs";
import { own, show, write } from "./showing.mjs";

/** In the address of a page that was asked for, or has once had something to be done. */
const STAYS = "#steps";

for (const [id, fallback, apply] of /** @type {[string, string, (value: string) => string][]} */ ([
  ["theme", matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light", setTheme],
  ["language", navigator.language, speak],
])) {
  field(id).value = apply(chosen(id) ?? fallback);
  onChoice(id, (value) => choose(id, apply(value)));
}

onState(({ isSetUp, isReady, trouble }) => {
  if (!isSetUp && location.hash !== STAYS) history.replaceState(null, "", STAYS);
  const isPassing = location.hash !== STAYS;
  if (isPassing && isReady) return location.replace("./");
  document.body.hidden = false;
  document.body.classList.toggle("passing", isPassing);
  document.body.classList.toggle("lost", known.isLost);
  byId("steps").inert = known.isLost;
  show({ map: isReady });
  write("trouble", known.isLost ? own("lost") : trouble);
});

// After the listener above, since nothing on a hidden page can take the focus.
await Promise.all([import("./steps.mjs"), import("./login-form.mjs")]);
keepLooking();

/** @param {string} theme */
function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
  return theme;
}

/** @param {string} wanted */
function speak(wanted) {
  setLanguage(wanted);
  showAgain();
  return language;
}
