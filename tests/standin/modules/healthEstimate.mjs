// Health Estimate 35.1.0 (mclemente/healthEstimate: src/module/HealthEstimate.js), set to show always. Its label is no
// child of the token, and asks `isVisible` at each `refreshToken`.
const labels = new WeakMap();

Hooks.on("refreshToken", (token) => {
  if (!labels.has(token)) {
    const label = Object.assign(new PIXI.Graphics().beginFill(0xffffff).drawRect(0, 0, 9, 9), { name: "estimate" });
    labels.set(token, canvas.interface.addChild(label));
  }
  labels.get(token).position.copyFrom(token.center);
  labels.get(token).visible = token.isVisible;
});
