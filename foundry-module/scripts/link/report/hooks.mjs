// Turns Foundry's document hooks into reports.

import { MODULE_ID, overwrittenSneaks } from "../../core/flags.mjs";

/** @import { Kind } from "./documents.mjs" */
/** @import { Reporter } from "./reporter.mjs" */

/** @type {Record<string, Kind>} */
const KINDS = { Token: "token", Wall: "wall", AmbientLight: "light", Region: "region", Tile: "tile" };

/**
 * @param {string[]} names  Of documents.
 * @param {(document: any, event: {action: string, mark: unknown}) => void} handler
 */
function onAnyChange(names, handler) {
  for (const name of names) {
    for (const action of ["create", "update", "delete"]) {
      // The options come second to last in all three.
      Hooks.on(/** @type {any} */ (action + name), (/** @type {any[]} */ ...args) => {
        handler(args[0], { action, mark: args.at(-2)?.[MODULE_ID]?.mark });
      });
    }
  }
}

/**
 * The tokens of a scene whose numbers may depend on a document. Unlinked ones inherit from their base actor.
 * @param {SceneDoc} scene
 * @param {any} document  An actor, an actor's delta, or anything inside one.
 * @returns {TokenDoc[]}
 */
function tokensAffected(scene, document) {
  if (!document) return [];
  if (document.documentName === "Token") return document.parent === scene ? [document] : [];
  if (document.documentName !== "Actor") return tokensAffected(scene, document.parent);
  if (document.token) return tokensAffected(scene, document.token);
  return scene.tokens.filter(({ actorId }) => actorId === document.id);
}

/** @param {() => Reporter | null} reporter  Null while this tab does not lead. */
export function watchDocuments(reporter) {
  /** @param {SceneDoc | null} scene */
  const feedOf = (scene) => reporter()?.feedOf(scene?.id);
  const feeds = () => reporter()?.feeds.values() ?? [];

  onAnyChange(Object.keys(KINDS), (document, { action, mark }) => {
    const feed = feedOf(document.parent);
    if (!feed || mark === feed.mark) return;
    if (action === "delete") feed.deleted(KINDS[document.documentName], document);
    else if (!overwrittenSneaks.has(document)) feed.changed(KINDS[document.documentName], document);
  });
  Hooks.on("moveToken", (token, movement, operation) => feedOf(token.parent)?.moved(token, movement, operation));
  onAnyChange(["RegionBehavior"], ({ parent: region }) => feedOf(region.parent)?.changed("region", region));
  onAnyChange(["Level"], (level) => feedOf(level.parent)?.headerChanged());
  onAnyChange(["Scene"], (scene, { action, mark }) => {
    const feed = feedOf(scene);
    if (action === "update" && mark !== feed?.mark) feed?.headerChanged();
    reporter()?.retrack();
  });
  // A scene's update can carry its embedded documents, as an import does. They get no hooks of their own.
  Hooks.on("updateScene", (scene, changed) => {
    if (Object.values(KINDS).some((kind) => `${kind}s` in changed)) feedOf(scene)?.snapshot();
  });
  onAnyChange(["Setting"], ({ key }) => {
    if (key.startsWith("wall-height.")) for (const feed of feeds()) feed.snapshot();
  });
  onAnyChange(["Actor", "ActorDelta", "Item", "ActiveEffect"], (document) => {
    for (const feed of feeds()) {
      for (const token of tokensAffected(feed.scene, document)) feed.doubtSheet(token);
    }
  });
  // A summoned minion joins its master's encounter.
  Hooks.on("createToken", (token) => feedOf(token.parent)?.doubtCombat());
  onAnyChange(["Combat", "Combatant"], () => {
    for (const feed of feeds()) feed.doubtCombat();
  });
}
