// The two things that need a screen: a pointer, and pixels.
import { own } from "../canvas/scenery.mjs";

let boundary, renderer;

/** Sends a pointer event at a scene position through PIXI's own hit testing. */
export function pointer(type, point, { button = 0, shiftKey = false, detail = 1 } = {}) {
  boundary ??= new PIXI.EventBoundary(canvas.stage);
  const parent = canvas.stage.enableTempParent();
  canvas.stage.updateTransform();
  canvas.stage.disableTempParent(parent);
  const event = Object.assign(new PIXI.FederatedPointerEvent(boundary), {
    type, button, shiftKey, detail, pointerId: 1, pointerType: "mouse", isPrimary: true,
    nativeEvent: new PointerEvent(type, { button, shiftKey }),
  });
  for (const space of ["global", "screen", "client"]) event[space].copyFrom(canvas.stage.toGlobal(point));
  boundary.mapEvent(event);
}

export function render() {
  if (!canvas.ready) return;
  const { view } = canvas.app;
  renderer ??= new PIXI.Renderer({ view, width: innerWidth, height: innerHeight, preserveDrawingBuffer: true });
  const { sceneRect, size } = canvas.dimensions;
  const map = canvas.primary.addChildAt(own(new PIXI.Graphics()), 0);
  for (let x = sceneRect.left; x < sceneRect.right; x += size) {
    for (let y = sceneRect.top; y < sceneRect.bottom; y += size) {
      const seen = !canvas.scene.tokenVision || canvas.visibility.testVisibility({ x: x + size / 2, y: y + size / 2 });
      map.lineStyle(1, 0x222222).beginFill(seen ? 0x5a5648 : 0x0c0c0c).drawRect(x, y, size, size).endFill();
    }
  }
  for (const { c, door, isOpen } of canvas.scene.walls) {
    map.lineStyle(8, door ? 0x6688ff : 0xeeeecc, isOpen ? 0.3 : 1).moveTo(c[0], c[1]).lineTo(c[2], c[3]);
  }
  renderer.render(canvas.stage);
  map.destroy();
}
