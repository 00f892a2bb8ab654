/** Starts the page, and passes a GM who has set up on to the map. */

import { keepAppearance } from "../../dashboard/static/choices.mjs";
import { byId } from "../../dashboard/static/dom.mjs";
import { keepLooking, known, onState, showAgain } from "./service.mjs";
import { own, show, write } from "./showing.mjs";

/** In the address of a page that was asked for, or has once had something to be done. */
const STAYS = "#steps";

keepAppearance((theme) => {
  document.documentElement.dataset.theme = theme;
}, showAgain);

onState(({ isSetUp, isReady, trouble }) => {
  if (!isSetUp && location.hash !== STAYS) history.replaceState(null, "", STAYS);
  const isPassing = location.hash !== STAYS;
  if (isPassing && isReady) return location.replace("./");
  document.body.hidden = false;
  document.body.classList.toggle("passing", isPassing);
  document.body.classList.toggle("lost", known.isLost);
  byId("steps").inert = known.isLost;
  byId("map").ariaDisabled = String(!isReady);
  if (isReady) byId("map").setAttribute("href", "./");
  show({ "map-wait": !isReady && !known.isLost });
  write("trouble", known.isLost ? own("lost") : trouble);
});

// After the listener above, since nothing on a hidden page can take the focus.
await Promise.all([import("./steps.mjs"), import("./login-form.mjs")]);
keepLooking();
