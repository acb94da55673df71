// The conversation with the engine, which is taken up again whenever it breaks off.

/** @import { Input, Reply, Request } from 'messages' */
/** @import { Connection } from 'transport' */

import { currentRoute, follow } from './address.js';
import { redraw } from './frame.js';
import * as store from './store.js';
import { connect } from './transport.js';

/** Milliseconds between attempts, which double. */
const FIRST_WAIT = 400;
const LONGEST_WAIT = 8000;

/** @type {Connection | undefined} */
let connection;
/** @type {(reply: Reply) => void} */
let deliver;
/** @type {string | undefined} */
let lastRoute;
/** Replies take their turn, since each waits for its files to be stored. */
let queue = Promise.resolve();
let wait = FIRST_WAIT;
let retry = 0;

/** Why there is no engine, or else nothing. */
export let trouble = '';

/** @param {Request} request */
export function send(request) {
  connection?.send(JSON.stringify(request));
}

/**
 * Does something in the game.
 * @param {Input} input
 */
export const act = (input) => send({ Input: input });

/** @param {Reply} reply */
async function receive(reply) {
  // What has been seen has been stored, so a reload loses nothing.
  await store.keep(reply.files);
  if (reply.route !== lastRoute || reply.notices.length > 0) follow(reply.route, lastRoute);
  lastRoute = reply.route;
  trouble = '';
  wait = FIRST_WAIT;
  deliver(reply);
}

/** @param {string} why */
function lose(why) {
  connection = undefined;
  trouble = why;
  retry = setTimeout(enter, wait);
  wait = Math.min(2 * wait, LONGEST_WAIT);
  redraw();
}

/** @param {() => Promise<void>} step */
function enqueue(step) {
  queue = queue.then(step).catch(reportError);
}

function enter() {
  enqueue(async () => {
    clearTimeout(retry);
    connection?.close();
    connection = lastRoute = undefined;
    const route = currentRoute();
    const files = await store.load(route);
    const onMessage = (/** @type {string} */ text) => enqueue(() => receive(JSON.parse(text)));
    connection = connect(route, { onMessage, onClose: (why) => enqueue(async () => lose(why)) });
    send({ Enter: { files, route } });
  });
}

/**
 * Begins the conversation.
 * @param {(reply: Reply) => void} onReply
 */
export function start(onReply) {
  deliver = onReply;
  store.onChangeElsewhere((files) => send({ Files: files }));
  addEventListener('popstate', () => {
    // A room may be on another server than this page's.
    if (currentRoute().startsWith('rooms/')) enter();
    else send({ Show: currentRoute() });
  });
  const hurry = () => trouble && !connection && enter();
  addEventListener('online', hurry);
  document.addEventListener('visibilitychange', hurry);
  enter();
}
