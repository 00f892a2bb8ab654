import { whisperToSelf } from "../../core/cards.mjs";
import { messageOf } from "../../core/errors.mjs";
import { say } from "../../core/wording.mjs";
import { moduleVersion } from "../../link/connection.mjs";
import { link } from "../../link/index.mjs";
import { checkGroups } from "./apis.mjs";
import { compareSightLines } from "./sight.mjs";

/** Tests our assumptions in this world, and whispers a report that names no token, scene or user. */
export async function runSelftest() {
  const lines = [...versions(), ...await checkApis()];
  lines.push(...await compareSightLines().catch((error) => [
    say("selftest.sight.skipped", { reason: messageOf(error) }),
  ]));
  await whisperToSelf({ lines: [...lines, say("selftest.unchecked")] });
}

function versions() {
  return [
    say("selftest.heading"),
    say("selftest.versions", {
      module: moduleVersion(),
      service: link.connection?.welcome?.version ?? "—",
      foundry: game.version,
      system: `${game.system.id} ${game.system.version}`,
      modules: game.modules.filter(({ active }) => active).length,
    }),
  ];
}

/** @returns {Promise<Stealth.Line[]>} */
async function checkApis() {
  const failures = [];
  const skips = [];
  let total = 0;
  for (const { checks, lacks } of checkGroups()) {
    if (lacks) {
      skips.push(say("selftest.skipped", { checks: Object.keys(checks), reason: say(`selftest.lacks.${lacks}`) }));
      continue;
    }
    for (const [name, check] of Object.entries(checks)) {
      total++;
      try {
        if (!await check()) failures.push(say("selftest.failed", { check: name }));
      } catch (error) {
        failures.push(say("selftest.failed", { check: `${name} (${messageOf(error)})` }));
      }
    }
  }
  return [say("selftest.apis", { passed: total - failures.length, total }), ...failures, ...skips];
}
