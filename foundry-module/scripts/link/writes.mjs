// Stores one batch's writes. Foundry has no transactions, so whatever happens meanwhile is repaired afterwards.

import { flagOf, flagsOf, isRecord, isSame, marksOn, MODULE_ID, replaceFlags, sneakOf } from "../core/flags.mjs";
import { updateTokens } from "../core/tokens.mjs";
import { fits, patchData } from "./patches.mjs";

/**
 * @typedef {object} Write
 * @property {string | null} token  Null for the scene itself.
 * @property {Record<string, unknown>} [flags]
 * @property {import("./patches.mjs").Patch[]} [patches]
 * @property {{key: string, was: unknown, value: unknown}[]} [edits]
 * @property {string[]} [done]
 */

/**
 * @param {SceneDoc | TokenDoc} document
 * @param {string[]} done
 */
function deletions(document, done) {
  const deeds = flagOf(document, "deeds");
  const ids = isRecord(deeds) ? done.filter((id) => Object.hasOwn(deeds, id)) : [];
  if (ids.every((id) => /^[a-z\d]+$/i.test(id))) return ids.map((id) => [`deeds.${id}`, null]);
  // A hand-made id, such as one with a dot, cannot be named in a path.
  return [["deeds", Object.fromEntries(Object.entries(deeds ?? {}).filter(([id]) => !ids.includes(id)))]];
}

/**
 * The flags that a write would replace in a document as it is now.
 * @param {SceneDoc | TokenDoc} document
 * @param {Write} write
 * @returns {Record<string, unknown>}
 */
function replacements(document, { flags, edits, done }) {
  /** @type {(key: string, value: unknown) => boolean} */
  const has = (key, value) => isSame(flagsOf(document)?.[key] ?? null, value ?? null);
  return Object.fromEntries([
    ...Object.entries(flags ?? {}).filter(([key, value]) => !has(key, value)),
    ...(edits ?? []).filter(({ key, was, value }) => has(key, was) && !has(key, value))
      .map(({ key, value }) => [key, value ?? null]),
    ...deletions(document, done ?? []),
  ]);
}

/**
 * Update data for all that a document lacks of a write.
 * @param {SceneDoc | TokenDoc} document
 * @param {Write} write
 */
function updateData(document, write) {
  return { ...replaceFlags(replacements(document, write)), ...patchData(document, write.patches ?? []) };
}

/**
 * The tokens that exist and do not hold what the writes say, each with what it lacks.
 * @param {SceneDoc} scene
 * @param {Write[]} writes
 */
function unwritten(scene, writes) {
  return writes.flatMap((write) => {
    const token = scene.tokens.get(write.token ?? "");
    const data = token ? updateData(token, write) : {};
    return token && Object.keys(data).length ? [{ token, write, data }] : [];
  });
}

/**
 * The writes that will make up a batch's last update, and so can show later that it was stored.
 * @param {SceneDoc} scene
 * @param {Write[]} writes
 */
export function lastWritesOf(scene, writes) {
  const onTokens = writes.filter((write) => unwritten(scene, [write]).length);
  return onTokens.length ? onTokens : writes.filter(({ token }) => !token);
}

/**
 * One of the writes is enough: they are stored together, and the others may have been edited since.
 * @param {SceneDoc} scene
 * @param {Write[]} lastWrites
 */
export function wasStored(scene, lastWrites) {
  const holding = lastWrites.flatMap((write) => {
    const document = write.token ? scene.tokens.get(write.token) : scene;
    return document ? [!Object.keys(updateData(document, write)).length] : [];
  });
  return !holding.length || holding.includes(true);
}

/**
 * What is left to write on tokens that changed while the writes were on their way. A flag that somebody set meanwhile
 * is brought back.
 * @param {Write[]} writes
 * @param {Map<string, Record<string, unknown>>} meanwhile  Our flags on each token after the last such change.
 * @returns {Write[]}
 */
function repairs(writes, meanwhile) {
  return writes.flatMap((write) => {
    const theirs = meanwhile.get(write.token ?? "");
    if (!theirs) return [];
    const edits = write.edits?.map((edit, _index, all) => {
      const { key, value } = edit;
      const stands = all.some((each) => each.key === key && isSame(each.was ?? null, theirs[key] ?? null));
      return stands ? edit : { key, was: value, value: theirs[key] };
    });
    return [{ ...write, edits }];
  });
}

/**
 * @param {SceneDoc} scene
 * @param {Write[]} writes
 * @param {{mark: string, isLate: boolean, proceed: () => void}} run  `proceed` throws if nothing more may be written.
 */
export async function store(scene, writes, run) {
  for (const write of writes.filter(({ token }) => !token)) {
    const data = updateData(scene, write);
    run.proceed();
    if (Object.keys(data).length) await scene.update(data, /** @type {{}} */ ({ [MODULE_ID]: { mark: run.mark } }));
  }
  run.proceed();
  await storeOnTokens(scene, writes, run);
}

/**
 * Names the sneaks and the verdicts that an update is meant for, in case it lands on others.
 * @param {ReturnType<typeof unwritten>} changes
 */
function meantFor(changes) {
  const sneaks = changes.filter(({ token, write }) => "sneak" in replacements(token, { ...write, flags: {} }))
    .map(({ token }) => [token.id, sneakOf(token)?.id ?? null]);
  const verdicts = changes.flatMap(({ token, write: { patches = [] } }) => (
    patches.filter(({ key }) => key === "seenBy").map(({ expect }) => [token.id, expect])
  ));
  return {
    ...(sneaks.length > 0 && { sneaks: Object.fromEntries(sneaks) }),
    ...(verdicts.length > 0 && { verdicts: Object.fromEntries(verdicts) }),
  };
}

/** @type {typeof store} */
async function storeOnTokens(scene, writes, run) {
  const changes = unwritten(scene, writes);
  if (!changes.length) return;
  const misfit = changes.find(({ token, write }) => write.patches?.some((patch) => !fits(token, patch)));
  if (misfit) throw new Error(`somebody else has written the verdicts of token ${misfit.token.id}`);
  const stored = new Set();
  /** @type {Map<string, Record<string, unknown>>} */
  const meanwhile = new Map();
  const hook = Hooks.on("updateToken", (token, _changed, options) => {
    if (token.parent !== scene) return;
    if (marksOn(options).mark === run.mark) stored.add(token);
    else if (!stored.has(token)) meanwhile.set(token.id, foundry.utils.deepClone(flagsOf(token) ?? {}));
  });
  try {
    const marks = { [MODULE_ID]: { mark: run.mark, ...meantFor(changes) } };
    await updateTokens(scene, changes.map(({ token, data }) => [token, data]), marks);
  } catch (error) {
    // One token that was deleted meanwhile fails the whole update.
    if (changes.every(({ token }) => scene.tokens.get(token.id) === token)) throw error;
    return await store(scene, writes, run);
  } finally {
    Hooks.off("updateToken", hook);
  }
  // Once a batch has been given up, newer verdicts may be on their way.
  const current = run.isLate ? writes.map(({ token, edits }) => ({ token, edits })) : writes;
  await storeOnTokens(scene, repairs(current, meanwhile), run);
  // Foundry drops an update without an error when another module vetoes it.
  const vetoed = unwritten(scene, writes).find(({ token }) => !stored.has(token));
  if (vetoed) throw new Error(`Foundry did not store the update of token ${vetoed.token.id}`);
}
