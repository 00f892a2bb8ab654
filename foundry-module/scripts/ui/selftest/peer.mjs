// What only a second browser can tell. It answers a GM alone, and writes only on a scratch scene.

import { isRecord, isScratch, marksOn, MODULE_ID, replaceFlags } from "../../core/flags.mjs";
import { onSocket, sendTo } from "../../core/socket.mjs";
import { accountIn, storedPairing } from "../../link/pairing.mjs";
import { comesTrue, kindOf } from "./checks.mjs";
import { addToken } from "./scratch.mjs";
import { probeOn, writeProbe } from "./writes.mjs";

const LISTEN_MS = 120_000;

/** @type {{user: User, word: unknown}[]}  What other browsers have told this one of the present test. */
let heard = [];

let stopListening = () => {};

/**
 * Tells a GM of what reaches this browser, for a while.
 * @param {(word: string) => void} tell
 */
function listen(tell) {
  stopListening();
  const hook = Hooks.on("updateToken", (_token, _changed, options) => void (marksOn(options).probe && tell("options")));
  /** @param {unknown} batch */
  const onBatch = (batch) => isRecord(batch) && Array.isArray(batch.results) && tell("batch");
  game.socket.on("modifyDocumentBatch", onBatch);
  const timer = setTimeout(() => stopListening(), LISTEN_MS);
  stopListening = () => {
    clearTimeout(timer);
    Hooks.off("updateToken", hook);
    game.socket.off("modifyDocumentBatch", onBatch);
  };
}

/** Call it at `ready`. */
export function answerPeer() {
  onSocket("selftest", async ({ step, scene: sceneId, token: tokenId }, gm) => {
    const scene = game.scenes.get(String(sceneId));
    if (!gm.isGM || !scene || !isScratch(scene)) return;
    /** @param {unknown} word */
    const tell = (word) => sendTo([gm.id ?? ""], "selftested", { word });
    const token = scene.tokens.get(String(tokenId));
    if (step === "listen") listen(tell);
    if (step === "stir") game.user.broadcastActivity({});
    if (step === "write" && token) await writeProbe(token, "theirs").catch(kindOf);
    tell(step);
  });
  if (game.user.isGM) onSocket("selftested", ({ word }, user) => void (heard = [...heard.slice(-200), { user, word }]));
}

/** @param {User | undefined} user */
function actorOf(user) {
  return user && !user.isGM ? game.actors.find((actor) => actor.testUserPermission(user, "OWNER")) : undefined;
}

/**
 * @param {SceneDoc} scene  The scratch scene.
 * @returns {import("./checks.mjs").Group[]}
 */
export function peerGroups(scene) {
  // The login link's account is connected too, and runs no module.
  const account = accountIn(storedPairing()?.url);
  const others = game.users.filter(({ active, isSelf, id }) => active && !isSelf && id !== account);
  const peer = others.find(actorOf) ?? others[0];
  /** @param {string} word */
  const hasSaid = (word) => heard.some((each) => each.user === peer && each.word === word);
  /** @type {(step: string, token?: TokenDoc) => Promise<boolean>} */
  const ask = (step, token) => {
    sendTo([peer.id], "selftest", { step, scene: scene.id, token: token?.id });
    return comesTrue(() => hasSaid(step));
  };
  const checks = {
    "socket: the sender's id": () => {
      heard = [];
      return ask("listen");
    },

    "socket: only recipients get a message": async () => {
      sendTo([game.user.id], "selftest", { step: "stray", scene: scene.id });
      return await ask("after") && !hasSaid("stray");
    },

    "update: options reach other browsers": async () => {
      await writeProbe(scene.tokens.contents[0], "ours", { [MODULE_ID]: { probe: true } });
      return comesTrue(() => hasSaid("options"));
    },

    "login link: userActivity": async () => {
      let isHeard = false;
      /** @type {(user: unknown, activity: unknown) => void} */
      const onActivity = (user, activity) => void (isHeard ||= user === peer.id && isRecord(activity));
      game.socket.on("userActivity", onActivity);
      await ask("stir");
      return comesTrue(() => isHeard).finally(() => game.socket.off("userActivity", onActivity));
    },

    ...(game.release.generation >= 14 && {
      "login link: modifyDocumentBatch": async () => {
        const { modifyBatch } = /** @type {Stealth.Batching} */ (/** @type {unknown} */ (foundry.documents));
        await modifyBatch(scene.tokens.contents.slice(0, 2).map(({ id }) => ({
          action: "update", documentName: "Token", parent: scene,
          updates: [{ _id: id, ...replaceFlags({ selftest: "batched" }) }],
        })));
        return comesTrue(() => hasSaid("batch"));
      },
    }),
  };
  const writesOwnToken = async () => {
    const token = await addToken(scene, actorOf(peer));
    return await ask("write", token) && probeOn(token) === "theirs";
  };
  return [
    { checks, lacks: !peer && "peer" },
    { checks: { "update: a player writes their token's flags": writesOwnToken }, lacks: !actorOf(peer) && "player" },
  ];
}
