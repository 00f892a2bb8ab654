/**
 * Dials one of our routes, and again whenever the socket closes.
 * @param {string} path
 * @param {{opened: () => void, received: (message: Data) => void, closed: () => void}} listeners
 * @returns {(message: Data) => void} Sends, if the socket is open.
 */
export function dial(path, { opened, received, closed }) {
  const url = new URL(path, location.href).href.replace(/^http/, "ws");
  /** @type {WebSocket} */
  let socket;
  const open = () => {
    socket = new WebSocket(url);
    socket.addEventListener("open", opened);
    socket.addEventListener("message", (event) => received(JSON.parse(event.data)));
    socket.addEventListener("close", () => {
      closed();
      setTimeout(open, 2000);
    });
  };
  open();
  return (message) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  };
}
