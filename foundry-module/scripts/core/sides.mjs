/** @param {TokenDoc} token  Its prepared disposition counts, since pf2e derives that from the actor's alliance. */
function sideOf({ disposition }) {
  const { SECRET, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  return disposition === SECRET ? HOSTILE : disposition;
}

/**
 * Friendly tokens are one side, hostile and secret ones the other. Each neutral token stands alone.
 * @param {TokenDoc} one
 * @param {TokenDoc} other
 */
export function areAllies(one, other) {
  return sideOf(one) === sideOf(other) && sideOf(one) !== CONST.TOKEN_DISPOSITIONS.NEUTRAL;
}

/**
 * A character that no player owns may be a villain as well as a hero, so that is left to its token's side.
 * @param {{hasPlayerOwner: boolean, type: string}} actor
 * @returns {boolean | undefined}
 */
export function isPlayerCharacter({ hasPlayerOwner, type }) {
  return hasPlayerOwner || (type === "character" ? undefined : false);
}
