import { flagOf } from "./flags.mjs";
import { isPlace } from "./seen-by.mjs";

const FORMAT_VERSION = 1;
const KINDS = ["trap", "door", "clue"];

/**
 * The findings that a character's map marks. Those that a copy of a token has brought along count as none.
 * @param {TokenDoc} token
 * @returns {Stealth.Mark[]}
 */
export function marksOf(token) {
  const flag = flagOf(token, "marks");
  if (flag?.v !== FORMAT_VERSION || flag.token !== token.id || flag.scene !== token.parent?.id) return [];
  return Array.isArray(flag.marks) ? flag.marks.filter((mark) => KINDS.includes(mark?.kind) && isPlace(mark)) : [];
}
