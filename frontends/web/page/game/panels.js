// What lies around the board: the players, the throw or card, and the log.

/** @import { Count, GamePage, Equipment, LogEntry, PlayerRow, View } from 'messages' */
/** @import { Layout } from '../art/layout.js' */

import { drawn } from '../art/draws.js';
import { token } from '../art/pawns.js';
import { h } from '../dom.js';
import { act } from '../link.js';
import { iconButton } from '../widgets/controls.js';
import { FINGER, isMagnified, magnifyNext, squareSize } from './loupe.js';
import { choosable } from './touch.js';

/**
 * @param {View} view
 * @param {Equipment} equipment
 */
export function players({ players, table, chances, mode }, equipment) {
  const player = (/** @type {PlayerRow} */ { seat, label, note, score }) => {
    const chance = chances?.[equipment.sides[seat].team];
    const percent = chance !== undefined && `${Math.round(100 * chance)}%`;
    return h(
      `li.player.${equipment.sides[seat].colour}`,
      { 'aria-current': seat === table.seat && mode !== 'Over', style: { '--chance': percent || '0%' } },
      token(equipment, seat),
      h(
        'span',
        {},
        h('b', {}, label),
        h('small', {}, score, percent && ` · ${percent}`),
        h('small.note', {}, note),
      ),
    );
  };
  return h('ul.players', { 'aria-label': 'Players' }, players.map(player));
}

/**
 * The dice, held throws or shares of a card, each on its own, with those that are spent struck out.
 * @param {Count[]} counts
 */
function counters(counts) {
  const count = (/** @type {Count} */ { steps, is_spent }) =>
    h(is_spent ? 's.chit' : 'span.chit', {}, steps, is_spent && h('span.unseen', {}, ' used'));
  return counts.length > 0 && h('span.chits', {}, counts.map(count));
}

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
  return h(
    'div.table',
    {},
    h(
      'div.mat',
      { onclick: () => view.mode === 'Revealing' && act('Confirm') },
      drawn(layout.equipment.draws, draw, turn),
    ),
    h(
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
