// What the module takes for granted in the pf2e system. Nothing is rolled, since a roll can use up an effect.

import { adapter } from "../../systems/index.mjs";
import { initiativeBy } from "../../systems/pf2e/index.mjs";

/** @import { Checks, Group } from "./checks.mjs" */

/** @returns {Checks} */
function systemChecks() {
  const { actions } = game.pf2e ?? {};
  return {
    "pf2e 7 or 8": () => /^[78]\./.test(game.system.version),
    ...Object.fromEntries(["hide", "sneak", "seek", "point-out", "interact", "step"].map((slug) => [
      `game.pf2e.actions: ${slug}`,
      () => actions?.get(slug)?.slug === slug && game.i18n.has(actions.get(slug)?.name ?? ""),
    ])),
  };
}

/**
 * @param {Pf2e.Actor} actor
 * @returns {Checks}
 */
function creatureChecks(actor) {
  const sheet = () => adapter().sheetOf(/** @type {Actor} */ (/** @type {unknown} */ (actor))) ?? {};
  return {
    ...Object.fromEntries(/** @type {const} */ (["perceptionDc", "stealth"]).map((key) => [
      `pf2e sheet: ${key}`, () => Number.isFinite(sheet()[key]),
    ])),
    "pf2e sheet: speed": () => Number(sheet().speed) > 0,
    "pf2e sheet: size": () => typeof sheet().size === "string",
    "pf2e sheet: senses": () => Object.values(sheet().acuity ?? [null]).every((acuity) => typeof acuity === "string"),
    "pf2e perception.hasVision": () => typeof actor.perception.hasVision === "boolean",
    "pf2e system.exploration": () => actor.type !== "character" || Array.isArray(actor.system.exploration),
    "pf2e system.initiative.statistic": () => typeof actor.system.initiative?.statistic === "string",
    "pf2e off-guard on a copy": () => {
      const offGuard = game.pf2e?.ConditionManager.getCondition("off-guard").toObject() ?? {};
      const copy = actor.getContextualClone([], [offGuard]);
      return copy.getSelfRollOptions("target").includes("target:condition:off-guard");
    },
    "pf2e synthetics.ephemeralEffects": () => (
      /** @type {Pf2e.ActorClass} */ (actor).synthetics?.ephemeralEffects["strike-damage"]?.target.length
    ),
    "pf2e Statistic.roll": () => actor.getStatistic("stealth")?.roll,
    "pf2e ActorInitiative": () => ["stealth", "perception"].every((slug) => {
      const { roll, statistic } = initiativeBy(actor, slug) ?? {};
      return roll && statistic?.base?.slug === slug;
    }),
  };
}

/**
 * @param {TokenObject} token
 * @returns {Checks}
 */
export function pf2eTokenChecks(token) {
  return {
    "pf2e Scene.rulesBasedVision": () => typeof token.document.parent?.rulesBasedVision === "boolean",
    "pf2e Token.auras": () => Object.hasOwn(token.auras ?? {}, "draw"),
  };
}

/**
 * @param {ChatMessage} message
 * @returns {Checks}
 */
function messageChecks(message) {
  return {
    "pf2e check: context.options": () => (
      message.flags.pf2e?.context?.options?.some((option) => option.startsWith("check:statistic:"))
    ),
    "pf2e check: modifiers": () => message.flags.pf2e?.modifiers?.every((modifier) => (
      ["slug", "type", "modifier", "enabled", "ignored"].every((key) => key in modifier)
    )),
  };
}

/** @returns {Group[]} */
export function pf2eGroups() {
  /** @param {string} type */
  const actorOf = (type) => game.actors.find((actor) => actor.type === type);
  const creature = /** @type {Pf2e.Actor} */ (/** @type {unknown} */ (actorOf("character") ?? actorOf("npc")));
  const check = game.messages.contents.findLast(({ flags }) => (
    ["skill-check", "perception-check", "initiative"].includes(flags.pf2e?.context?.type ?? "")
  ));
  return [
    { checks: systemChecks() },
    { checks: creatureChecks(creature), lacks: !creature && "creature" },
    { checks: messageChecks(/** @type {ChatMessage} */ (check)), lacks: !check && "check" },
  ];
}
