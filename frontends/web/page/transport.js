// How messages travel on the served page: over a WebSocket. The static site has its own file of this name.

/** @import { Connect } from 'transport' */

/** After so many milliseconds of silence the server is asked whether it is there. */
const SILENCE = 5000;
/** How long it has to answer that, and to answer a page that has just woken. */
const PATIENCE = 5000;
const HASTE = 2500;
const NORMAL_CLOSURE = 1000;

/** A slow line takes long over one large reply, so each wait in vain makes the next longer. */
let slowness = 1;

/** @type {Connect} */
export function connect(route, { onMessage, onClose }) {
  // A proxy tells by the path which server has a room.
  const address = new URL(route.startsWith('rooms/') ? `${route}/page` : 'page', document.baseURI);
  const socket = new WebSocket(address.href.replace(/^http/, 'ws'));
  /** @type {string[]} */
  const early = [];
  let watchdog = 0;

  const send = (/** @type {string} */ text) => {
    if (socket.readyState === WebSocket.CONNECTING) early.push(text);
    else if (socket.readyState === WebSocket.OPEN) socket.send(text);
  };
  const close = () => {
    clearTimeout(watchdog);
    socket.onmessage = socket.onclose = null;
    socket.close(NORMAL_CLOSURE);
  };
  const lose = (/** @type {string} */ reason) => {
    close();
    onClose(reason ? `The server has hung up: ${reason}` : 'The server cannot be reached');
  };
  /** @type {(milliseconds: number, then: () => void) => void} */
  const after = (milliseconds, then) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(then, milliseconds);
  };
  // In a tunnel a socket does not close. It only goes quiet. The server sends an empty message back.
  const ask = (/** @type {number} */ patience) => {
    send('');
    const unsent = socket.bufferedAmount;
    after(patience, () => {
      if (socket.bufferedAmount < unsent) return ask(patience);
      slowness = Math.min(2 * slowness, 8);
      lose('');
    });
  };
  const listen = () => after(SILENCE, () => ask(slowness * PATIENCE));

  socket.onopen = () => early.splice(0).forEach(send);
  socket.onclose = ({ reason }) => lose(reason);
  socket.onmessage = ({ data }) => {
    listen();
    if (data) onMessage(data);
    else slowness = 1;
  };
  listen();
  return { send, close, check: () => ask(HASTE) };
}
