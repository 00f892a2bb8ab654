// Lets the user click a place on the canvas.

/** @typedef {{x: number, y: number}} Point */

/** @type {((point: Point | null) => void) | undefined} */
let finish;

/**
 * Takes the next click on the canvas, which then neither selects nor deselects anything.
 * @returns {Promise<Point | null>}  Null if it is called off: by Escape, by leaving the scene, or by the next pick.
 */
export function pickPlace() {
  stopPicking();
  const catcher = new PIXI.Container();
  Object.assign(catcher, { eventMode: "static", cursor: "crosshair", hitArea: canvas.dimensions?.rect });
  catcher.on("pointerdown", (event) => {
    if (event.button !== 0) return; // the right button pans
    event.stopPropagation();
    const { x, y } = event.getLocalPosition(catcher);
    finish?.({ x, y });
  });
  canvas.controls?.addChild(catcher);
  const hook = Hooks.on("canvasTearDown", stopPicking);
  window.addEventListener("keydown", stopOnEscape, { capture: true });
  return new Promise((resolve) => {
    finish = (point) => {
      finish = undefined;
      Hooks.off("canvasTearDown", hook);
      window.removeEventListener("keydown", stopOnEscape, { capture: true });
      if (!catcher.destroyed) catcher.destroy();
      resolve(point);
    };
  });
}

export function stopPicking() {
  finish?.(null);
}

/** @param {KeyboardEvent} event */
function stopOnEscape(event) {
  if (event.key !== "Escape") return;
  event.stopPropagation(); // or Foundry would drop the selection too
  stopPicking();
}
