// What lies around the board: the players, the throw or card, and the log.

/** @import { Count, GamePage, Equipment, LogEntry, PlayerRow, View } from 'messages' */
/** @import { Layout } from '../art/layout.js' */

import { drawn } from '../art/draws.js';
import { token } from '../art/pawns.js';
import { h } from '../dom.js';
import { act } from '../link.js';
import { iconButton } from '../widgets/controls.js';
import { openDialog } from '../widgets/dialog.js';
import { backs, fan } from './hand.js';
import { FINGER, isMagnified, magnifyNext, squareSize } from './loupe.js';
import { choosable } from './touch.js';

/**
 * @param {View} view
 * @param {Equipment} equipment
 */
export function players({ players, table, chances, mode }, equipment) {
  const player = (/** @type {PlayerRow} */ { seat, label, note, score, cards }) => {
    const chance = chances?.[equipment.sides[seat].team];
    const percent = chance !== undefined && `${Math.round(100 * chance)}%`;
    return h(
      `li.player.${equipment.sides[seat].colour}`,
      { 'aria-current': seat === table.seat && mode !== 'Over', style: { '--chance': percent || '0%' } },
      cards === null ? token(equipment, seat) : h('span.holder', {}, token(equipment, seat), backs(cards)),
      h(
        'span',
        {},
        h('b', {}, label),
        h('small', {}, score, percent && ` · ${percent}`),
        h('small.note', {}, note),
      ),
    );
  };
  return h(
    'ul.players',
    { 'aria-label': 'Players', class: [3, 4].includes(players.length) && 'few' },
    players.map(player),
  );
}

/**
 * The dice, held throws or shares of a card, each on its own, with those that are spent struck out.
 * @param {Count[]} counts
 */
export function counters(counts) {
  const count = (/** @type {Count} */ { steps, is_spent }) =>
    h(is_spent ? 's.chit' : 'span.chit', {}, steps, is_spent && h('span.unseen', {}, ' used'));
  return counts.length > 0 && h('span.chits', {}, counts.map(count));
}

/** @param {View} view */
export const hasHands = (view) => view.players[0].cards !== null;

/**
 * @param {GamePage} page
 * @param {Layout} layout
 */
export function table(page, layout) {
  const { view } = page;
  const { who, draw, doing, about, cards_left, counts } = view.table;
  const turn = Number(/\d+/.exec(view.turn)?.[0] ?? 0);
  const loupe = iconButton('magnify', 'Magnify', () => magnifyNext(layout, choosable(page)), {
    'aria-pressed': isMagnified(),
  });
  const art = drawn(layout.equipment.draws, draw, turn);
  const mat = hasHands(view)
    ? h(
        'button.mat.pile',
        { type: 'button', 'aria-label': 'Discards', onclick: () => openDialog('Discards') },
        art,
      )
    : h('div.mat', { onclick: () => view.mode === 'Revealing' && act('Confirm') }, art);
  return h(
    'div.table',
    { class: hasHands(view) && 'with-hands' },
    mat,
    view.hand
      ? fan(view.hand, view.mode)
      : h(
          'p',
          {},
          h('b', {}, `${who} ${doing}`),
          counters(counts),
          h(
            'small',
            {},
            [about, ...view.table.counters].join(' '),
            cards_left !== null && h('span.deck', {}, ` ${cards_left} cards left.`),
          ),
        ),
    (squareSize() < FINGER || isMagnified()) && loupe,
  );
}

/**
 * A tip, or the guide's lesson.
 * @param {View['tip']} tip
 */
export const aside = (tip) =>
  tip && h('p.tip', { key: tip.title }, h('b', {}, tip.title.replace(/[^!?]$/, '$&.'), ' '), tip.text);

/**
 * The latest turns, the newest first.
 * @param {View} view
 * @param {Equipment} equipment
 */
export function log({ log, players }, equipment) {
  const entry = (/** @type {LogEntry} */ { number, seat, draw, text, reason }) =>
    h(
      'li',
      { key: number },
      token(equipment, seat),
      h('span.unseen', {}, players[seat].label),
      h('b.face', {}, draw),
      h('span', {}, text, reason && h('small', {}, reason)),
    );
  return h(
    'section.log',
    { tabindex: 0, 'aria-label': 'Earlier turns' },
    h('ol', {}, log.toReversed().map(entry)),
  );
}
