// Loaded into Playwright's driver. It has Chromium report every request, which is a third of what a page of two hundred
// scripts costs. No test reads those reports, and Playwright has no switch for them.
const { Socket } = require("node:net");

const { write } = Socket.prototype;
Socket.prototype.write = function (data, ...rest) {
  const isOrder = typeof data === "string" && data.startsWith("{\"id\":");
  return write.call(this, isOrder ? data.replace("\"Network.enable\"", "\"Network.disable\"") : data, ...rest);
};
