// What is told once: notices on the screen, and sentences for a screen reader.

import { h } from './dom.js';
import { redraw } from './frame.js';

const MOST_NOTICES = 3;
const MOST_SAID = 20;

const voice = /** @type {HTMLElement} */ (document.getElementById('said'));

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
  voice.append(Object.assign(document.createElement('p'), { textContent: sentence }));
  if (voice.childElementCount > MOST_SAID) voice.firstChild?.remove();
}

/** The notices of the moment. */
export function notices() {
  const draw = (/** @type {{ text: string }} */ notice) =>
    h('p.notice', { key: notice, onclick: () => dismiss(notice) }, notice.text);
  return h('div.notices', { role: 'status' }, shown.map(draw));
}
