import { StealthPanel } from "./window.mjs";

/** @type {StealthPanel | undefined} */
let panel;

export async function openPanel() {
  if (!game.user.isGM) return;
  panel ??= new StealthPanel();
  await panel.render({ force: true });
}
