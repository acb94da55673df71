// What is told once: notices on the screen, and sentences for a screen reader.

import { h } from './dom.js';
import { redraw } from './frame.js';

const MOST_NOTICES = 3;
const MOST_SAID = 20;

/** @type {{ text: string }[]} */
let said = [];
/** @type {{ text: string }[]} */
let shown = [];

/** @param {{ text: string }} notice */
function dismiss(notice) {
  shown = shown.filter((other) => other !== notice);
  redraw();
}

/**
 * Shows some words for as long as a slow reader needs.
 * @param {string} text
 */
export function notify(text) {
  const notice = { text };
  shown = [...shown.filter((other) => other.text !== text), notice].slice(-MOST_NOTICES);
  setTimeout(() => dismiss(notice), 3000 + 70 * text.length);
  redraw();
}

/** @param {string} sentence */
export function say(sentence) {
  said = [...said, { text: sentence }].slice(-MOST_SAID);
  redraw();
}

/** Takes them all away, once somebody has gone on. */
export function dismissNotices() {
  shown = [];
  redraw();
}

/** The latest notices. They take room of their own, and cover nothing. */
export function notices(most = MOST_NOTICES) {
  const draw = (/** @type {{ text: string }} */ notice) =>
    h('p.notice', { key: notice, onclick: () => dismiss(notice) }, notice.text);
  return h('div.notices', { key: 'notices', role: 'status' }, shown.slice(-most).map(draw));
}

/** The live region. An open sheet silences all outside it, so it has one too. */
export const voice = () =>
  h(
    'div.said.unseen',
    { key: 'voice', role: 'log', 'aria-live': 'polite' },
    said.map((it) => h('p', { key: it }, it.text)),
  );
