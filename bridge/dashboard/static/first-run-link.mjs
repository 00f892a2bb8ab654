/** The way back to the set-up, where that is on. It says so when the module needs an update. */

import { byId } from "./dom.mjs";
import { say } from "./words.mjs";

const LOOK_AGAIN_MS = 15_000;

async function look() {
  const response = await fetch("first-run/state").catch(() => null);
  if (response?.status === 404) return;
  setTimeout(look, LOOK_AGAIN_MS);
  if (!response?.ok) return;
  const link = byId("first-run");
  link.dataset.say = (await response.json()).needsUpdate ? "first-run.link.update" : "first-run.link.name";
  link.textContent = say(link.dataset.say);
  link.hidden = false;
}

look();
