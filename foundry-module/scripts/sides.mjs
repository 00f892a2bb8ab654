/** @param {TokenDocument} token  Its prepared disposition counts, since pf2e derives that from the actor's alliance. */
function sideOf({ disposition }) {
  const { SECRET, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  return disposition === SECRET ? HOSTILE : disposition;
}

/**
 * Friendly tokens are one side, hostile and secret ones the other. Each neutral token stands alone.
 * @param {TokenDocument} one
 * @param {TokenDocument} other
 */
export function areAllies(one, other) {
  return sideOf(one) === sideOf(other) && sideOf(one) !== CONST.TOKEN_DISPOSITIONS.NEUTRAL;
}
