// How messages travel on the served page: over a WebSocket. The static site has its own file of this name.

/** @import { Connect } from 'transport' */

/** After so many milliseconds of silence the server is asked, and after as many again it counts as lost. */
const PATIENCE = 10_000;

/** @type {Connect} */
export function connect(route, { onMessage, onClose }) {
  // A proxy tells by the path which server has a room.
  const address = new URL(route.startsWith('rooms/') ? `${route}/page` : 'page', document.baseURI);
  const socket = new WebSocket(address.href.replace(/^http/, 'ws'));
  /** @type {string[]} */
  const early = [];
  let silences = 0;

  const send = (/** @type {string} */ text) => {
    if (socket.readyState === WebSocket.CONNECTING) early.push(text);
    else if (socket.readyState === WebSocket.OPEN) socket.send(text);
  };
  const close = () => {
    clearInterval(watchdog);
    socket.onmessage = socket.onclose = null;
    socket.close();
  };
  const lose = (/** @type {string} */ reason) => {
    close();
    onClose(reason ? `The server has hung up: ${reason}` : 'The server cannot be reached');
  };
  // In a tunnel a socket does not close. It only goes quiet.
  const watchdog = setInterval(() => {
    if (++silences > 2) lose('');
    else if (silences > 1) send(JSON.stringify({ Wake: 0 }));
  }, PATIENCE);

  socket.onopen = () => early.splice(0).forEach(send);
  socket.onclose = ({ reason }) => lose(reason);
  socket.onmessage = ({ data }) => {
    silences = 0;
    onMessage(data);
  };
  return { send, close };
}
