// The commands that are about the module itself.

import { askService } from "../../actions/relay.mjs";
import { whisperToSelf } from "../../core/cards.mjs";
import { MODULE_ID, sneakOf } from "../../core/flags.mjs";
import { leaseHolder } from "../../core/lease.mjs";
import { ruleSetName } from "../../core/rule-set.mjs";
import { isEnabled } from "../../core/settings.mjs";
import { currentScene } from "../../core/tokens.mjs";
import { escapeText, notify, say, text } from "../../core/wording.mjs";
import { moduleVersion } from "../../link/connection.mjs";
import { link, linkState } from "../../link/index.mjs";
import { accountIn, accountName, linkUrl, storedPairing } from "../../link/pairing.mjs";
import { cautionLines } from "../../modules/cautions.mjs";
import { rivalLines } from "../../modules/rivals.mjs";

function linkLines() {
  const service = link.connection?.welcome?.version;
  const account = accountIn(storedPairing()?.url);
  return [
    say(`module.state.${linkState()}.hint`),
    ...(link.outage && isEnabled() ? [link.outage.line] : []),
    account
      ? say("login.status", { name: accountName(account) })
      : say("module.status.address", { url: linkUrl() ?? game.settings.get(MODULE_ID, "serviceUrl") }),
    ...(service ? [say("module.status.service", { version: service })] : []),
  ];
}

export async function showStatus() {
  const scene = currentScene();
  const leader = leaseHolder()?.user.name;
  const answer = scene && leader ? await askService("status", { scene, tokens: [], targets: [], args: {} }) : null;
  const own = !game.user.isGM && !isEnabled() ? [say("module.refused.off")] : [];
  await whisperToSelf({
    ...answer,
    lines: [
      ...(game.user.isGM ? linkLines() : own),
      say("module.status.module", { version: moduleVersion(), rules: say(`module.ruleSet.${ruleSetName()}`) }),
      leader ? say("module.status.leader", { name: leader }) : say("module.status.noLeader"),
      ...(game.user.isGM ? [...rivalLines(), ...cautionLines()] : []),
      ...(answer?.lines ?? []),
    ],
  });
}

/** @param {{code: string, address?: string}} typed */
export async function pair(typed) {
  const failure = await link.pair(typed);
  if (failure) await whisperToSelf({ lines: [failure] });
  else notify("info", "module.pair.done");
}

export async function switchOff() {
  const count = game.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => !token.hidden))
    .filter(sneakOf).length;
  const isConfirmed = !count || !isEnabled() || await foundry.applications.api.DialogV2.confirm({
    window: { title: "STEALTH.module.off.title" },
    content: `<p>${escapeText(text("module.off.question", { count }))}</p>`,
    rejectClose: false,
  });
  if (!isConfirmed) return;
  await game.settings.set(MODULE_ID, "enabled", false);
  notify("info", "module.state.off.hint");
}

export async function switchOn() {
  await game.settings.set(MODULE_ID, "enabled", true);
  notify("info", "module.on");
}
