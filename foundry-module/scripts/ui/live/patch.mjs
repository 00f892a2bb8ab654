// Brings what is on screen up to date in place, so that the focus, the scroll and a click under way all survive.

/** @param {Node} node */
function keyOf(node) {
  return `${node.nodeName} ${node instanceof HTMLElement ? node.dataset.key ?? "" : ""}`;
}

/**
 * @param {Node} shown
 * @param {Node} wanted
 */
function patchNode(shown, wanted) {
  if (!(shown instanceof HTMLElement && wanted instanceof HTMLElement)) {
    if (shown.nodeValue !== wanted.nodeValue) shown.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of shown.getAttributeNames()) if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  shown.onclick = wanted.onclick;
  patchChildren(shown, [...wanted.childNodes]);
}

/**
 * @param {HTMLElement} parent
 * @param {Node[]} wanted
 */
function patchChildren(parent, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) spare.set(keyOf(node), [...spare.get(keyOf(node)) ?? [], node]);
  const children = wanted.map((node) => {
    const kept = spare.get(keyOf(node))?.shift();
    if (kept) patchNode(kept, node);
    return kept ?? node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  children.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/**
 * Elements are told apart by their tag and `data-key`. Of their listeners, only `onclick` is carried over.
 * @param {HTMLElement} parent  It takes the focus if the element that had it is gone, so it needs a `tabindex`.
 * @param {Node[]} wanted
 */
export function patch(parent, wanted) {
  const focused = parent.querySelector(":focus");
  patchChildren(parent, wanted);
  if (!(focused instanceof HTMLElement) || focused.matches(":focus")) return;
  (focused.isConnected ? focused : parent).focus({ preventScroll: true });
}
