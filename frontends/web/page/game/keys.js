// The keyboard. Every answer is a button, so this only moves the focus among them, and adds a few short cuts.

/** @import { GamePage, Input } from 'messages' */

import { act } from '../link.js';
import { isDialogOpen } from '../widgets/dialog.js';
import { hurry } from './clock.js';

/** @type {Record<string, number>} */
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** @type {Record<string, Input>} */
const IN_A_TREE = {
  ArrowDown: { Walk: { Move: 1 } },
  ArrowUp: { Walk: { Move: -1 } },
  ArrowRight: { Walk: 'Unfold' },
  ArrowLeft: { Walk: 'Fold' },
};

/** The cards of a hand that can be picked: those with a move, or else all, of which one is discarded. */
const CARDS = '.fan:not(:has(> :not(.idle))) > :enabled, .playing-card:enabled:not(.idle)';

/** A focus ring that followed the game would only puzzle somebody who taps. */
let usesKeys = false;
/** Whether the focus was put on the question, rather than on an answer. */
let isParked = false;
addEventListener('keydown', () => (usesKeys = true), true);
addEventListener('pointerdown', () => (usesKeys = false), true);

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** @type {HTMLElement | undefined} */
let cursor;

/**
 * Brings the focus to the likeliest answer if what had it has gone, and lets it follow the cursor of a list.
 * @param {HTMLElement} screen
 */
export function keepFocus(screen) {
  const before = cursor;
  [cursor] = all('button[aria-current=true]');
  // A spare Enter must not name a throw, or give consent.
  const isDelicate = screen.dataset.mode === 'Drawing' || screen.dataset.mode === 'Consenting';
  const focus = document.activeElement;
  const isAstray = focus === document.body || (!isDelicate && isParked && focus?.matches('.prompt'));
  if (!usesKeys || isDialogOpen() || !(isAstray || (cursor && cursor !== before))) return;
  const answers = [
    ...all('.offer, .answer.primary'),
    ...all(CARDS),
    ...all('.answers :is(button, input)'),
    ...all('.actions .primary'),
  ];
  (isDelicate ? all('.prompt')[0] : (cursor ?? answers[0]))?.focus();
  isParked = isDelicate;
}

/**
 * @param {KeyboardEvent} event
 * @param {GamePage} page
 */
export function onKey(event, { view }) {
  const { key, target } = event;
  if (isDialogOpen() || event.altKey || event.ctrlKey || event.metaKey) return;
  if (key === 'Enter' && event.repeat) return event.preventDefault();
  if (key === 'Escape') return act('Back');
  if (target instanceof HTMLInputElement || (target instanceof Element && target.matches('.log, .scroller')))
    return;
  if (key === 'Enter' && target === document.body) return hurry();
  if (!(key in STEPS)) return;
  event.preventDefault();
  if (view.mode === 'Tree') return act(IN_A_TREE[key]);
  const answers = all(`${CARDS}, .answer`);
  if (answers.length === 0) return act(STEPS[key] > 0 ? 'Next' : 'Previous');
  const at = answers.findIndex((answer) => answer === target);
  answers.at((at + STEPS[key]) % answers.length)?.focus();
}
