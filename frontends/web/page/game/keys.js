// The keyboard. Every answer is a button, so this only moves the focus among them, and adds a few short cuts.

/** @import { GamePage, Input } from 'messages' */

import { act } from '../link.js';
import { isDialogOpen } from '../widgets/dialog.js';
import { hurry } from './clock.js';
import { goBack } from './prompt.js';

/** @type {Record<string, number>} */
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** @type {Record<string, Input>} */
const IN_A_TREE = {
  ArrowDown: { Walk: { Move: 1 } },
  ArrowUp: { Walk: { Move: -1 } },
  ArrowRight: { Walk: 'Unfold' },
  ArrowLeft: { Walk: 'Fold' },
};

/** A focus ring that followed the game would only puzzle somebody who taps. */
let usesKeys = false;
addEventListener('keydown', () => (usesKeys = true), true);
addEventListener('pointerdown', () => (usesKeys = false), true);

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** Brings the focus to the likeliest answer, if what had it has gone, or is a row that the cursor has left. */
export function keepFocus() {
  const focus = document.activeElement;
  const isAstray = focus === document.body || focus?.matches('button[aria-current=false]:not(:hover)');
  if (!usesKeys || !isAstray || isDialogOpen()) return;
  const [likeliest] = [
    ...all('button[aria-current=true]'),
    ...all('.answers :is(button, input)'),
    ...all('.actions .primary'),
  ];
  likeliest?.focus();
}

/**
 * @param {KeyboardEvent} event
 * @param {GamePage} page
 */
export function onKey(event, { view }) {
  const { key, target } = event;
  if (isDialogOpen() || event.altKey || event.ctrlKey || event.metaKey) return;
  if (key === 'Escape') return goBack();
  if (target instanceof HTMLInputElement || (target instanceof Element && target.matches('.log, .scroller')))
    return;
  if (key === 'Enter' && target === document.body) return hurry();
  if (!(key in STEPS)) return;
  event.preventDefault();
  if (view.mode === 'Tree') return act(IN_A_TREE[key]);
  const answers = all('.answer');
  if (answers.length === 0) return act(STEPS[key] > 0 ? 'Next' : 'Previous');
  const at = answers.findIndex((answer) => answer === target);
  answers.at((at + STEPS[key]) % answers.length)?.focus();
}
