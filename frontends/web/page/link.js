// The conversation with the engine, which is taken up again whenever it breaks off.

/** @import { Input, Reply, Request, Response } from 'messages' */
/** @import { Connection } from 'transport' */

import { currentRoute, follow, takeSeatKey } from './address.js';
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
/** What carries a seat from another device, until the engine has stored it. */
let seatKey = '';

/** Why there is no engine, or else nothing. */
export let trouble = '';

/** Whether the engine has spoken since the last thing was done in the game. */
export let isAnswered = true;

/** @param {Request} request */
export function send(request) {
  connection?.send(JSON.stringify(request));
}

/**
 * Does something in the game.
 * @param {Input} input
 */
export function act(input) {
  isAnswered = false;
  send({ Input: input });
}

/**
 * Hands over files that the engine has asked for.
 * @param {string[]} names
 */
async function lend(names) {
  try {
    for (const name of names) send({ Files: [await store.fetchFile(name)] });
  } catch {
    connection?.close();
    lose("This browser's store cannot be read");
  }
}

/** @param {Response} response */
const receive = (response) => ('wanted' in response ? lend(response.wanted) : take(response));

/** @param {Reply} reply */
async function take(reply) {
  // What has been seen has been stored, so a reload loses nothing.
  await store.keep(reply.files);
  if (reply.route !== lastRoute || reply.notices.length > 0) follow(reply.route, lastRoute);
  if (!('Waiting' in reply.screen)) seatKey = '';
  lastRoute = reply.route;
  isAnswered = true;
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
    seatKey = takeSeatKey() || seatKey;
    const files = await store.load();
    const onMessage = (/** @type {string} */ text) => enqueue(() => receive(JSON.parse(text)));
    connection = connect(route, { onMessage, onClose: (why) => enqueue(async () => lose(why)) });
    send({ Enter: { ...files, route: route.startsWith('rooms/') ? route + seatKey : route } });
  });
}

/**
 * Begins the conversation.
 * @param {(reply: Reply) => void} onReply
 */
export function start(onReply) {
  deliver = onReply;
  store.onChangeElsewhere(({ files, listed }) => {
    if (listed.length > 0) send({ Listed: listed });
    if (files.length > 0) send({ Files: files });
  });
  addEventListener('popstate', () => {
    // A room may be on another server than this page's.
    if (currentRoute().startsWith('rooms/')) enter();
    else send({ Show: currentRoute() });
  });
  // A line that was good before a sleep or a tunnel may only seem so.
  const check = () => (connection ? connection.check() : trouble && enter());
  addEventListener('online', check);
  addEventListener('pageshow', ({ persisted }) => persisted && check());
  document.addEventListener('visibilitychange', () => document.hidden || check());
  enter();
}
