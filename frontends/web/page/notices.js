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

/** The notices of the moment, and the live region. An open sheet silences all outside it, so it has them too. */
export function notices() {
  const draw = (/** @type {{ text: string }} */ notice) =>
    h('p.notice', { key: notice, onclick: () => dismiss(notice) }, notice.text);
  const voice = h(
    'div.said.unseen',
    { role: 'log', 'aria-live': 'polite' },
    said.map((it) => h('p', { key: it }, it.text)),
  );
  return h('div', { key: 'notices' }, h('div.notices', { role: 'status' }, shown.map(draw)), voice);
}
