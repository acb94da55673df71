// A hand of cards, and the backs of the others'.

/** @import { Hand, HeldCard, View } from 'messages' */

import { h } from '../dom.js';
import { act, isAnswered } from '../link.js';
import { dismissNotices } from '../notices.js';

/** In degrees: how far the outermost cards of a fan lean. */
const SPREAD = 6;

/**
 * @param {Hand} hand
 * @param {View['mode']} mode
 */
export function fan({ cards }, mode) {
  const middle = (cards.length - 1) / 2;
  const card = (
    /** @type {HeldCard} */ { draw, face, about, is_idle, is_picked },
    /** @type {number} */ index,
  ) => {
    const pick = (/** @type {MouseEvent} */ { detail }) => {
      // A double tap must not pick a card and put it back.
      if (detail > 1 || !isAnswered) return;
      dismissNotices();
      act({ Card: draw });
    };
    const lean = middle > 0 ? (SPREAD * (index - middle)) / middle : 0;
    return h(
      'button.playing-card',
      {
        type: 'button',
        key: `${index} ${draw}`,
        class: [is_idle && 'idle', face.length > 2 && 'worded', face.length > 5 && 'upended']
          .filter(Boolean)
          .join(' '),
        style: { '--lean': `${lean}deg`, '--letters': face.length },
        disabled: mode !== 'Choosing' && mode !== 'Advising',
        title: about,
        'aria-pressed': is_picked,
        'aria-description': is_idle ? `No move. ${about}` : about,
        onclick: pick,
      },
      face,
    );
  };
  const all = cards.length > 0 ? cards.map(card) : h('small', {}, 'No cards until the next round');
  return h('div.fan', { role: 'group', 'aria-label': 'Your hand' }, all);
}

/** @param {number} cards */
export const backs = (cards) =>
  h(
    'span.backs',
    { role: 'img', 'aria-label': `${cards} ${cards === 1 ? 'card' : 'cards'}` },
    Array.from({ length: cards }, () => h('i', {})),
  );
