// Which scenes are on somebody's screen. Foundry keeps one per user and fires no hook for it, so each tab tells too.

import { gmIds, onSocket, sendTo } from "../../core/socket.mjs";
import { TAB } from "../../core/tab.mjs";

const TABS_PER_USER = 8;

/** @type {Map<User, Map<unknown, unknown>>}  The scene in each tab of each user, the latest last. */
const screens = new Map();

/** @returns {Set<unknown>}  Scene ids. */
export function scenesInUse() {
  const viewed = game.users.filter(({ active }) => active)
    .flatMap((user) => [user.viewedScene, ...(screens.get(user)?.values() ?? [])]);
  return new Set([game.scenes.active?.id, canvas.scene?.id, ...viewed]);
}

/** @param {() => void} changed */
export function watchScreens(changed) {
  const announce = () => sendTo(gmIds(), "viewing", { tab: TAB, scene: canvas.scene?.id ?? "" });
  Hooks.on("canvasReady", () => {
    announce();
    changed();
  });
  Hooks.on("stealth-bridge.leaseChanged", announce);
  announce();
  if (!game.user.isGM) return;
  onSocket("viewing", ({ tab, scene }, sender) => {
    if (typeof tab !== "string" || typeof scene !== "string") return;
    const others = [...(screens.get(sender) ?? [])].filter(([other]) => other !== tab);
    screens.set(sender, new Map([...others.slice(1 - TABS_PER_USER), [tab, scene]]));
    changed();
  });
  Hooks.on("userConnected", (user, connected) => {
    if (!connected) screens.delete(user);
    changed();
  });
}
