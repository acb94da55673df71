// What lies around the board: the players, the throw or card, and the log.

/** @import { GamePage, Equipment, LogEntry, PlayerRow, View } from 'messages' */

import { drawn } from '../art/draws.js';
import { token } from '../art/pawns.js';
import { h } from '../dom.js';
import { act } from '../link.js';

/**
 * @param {View} view
 * @param {Equipment} equipment
 */
export function players({ players, table, chances, mode }, equipment) {
  const player = (/** @type {PlayerRow} */ { seat, name, note, score }) => {
    const chance = chances?.[equipment.sides[seat].team];
    const percent = chance !== undefined && `${Math.round(100 * chance)}%`;
    return h(
      `li.player.${equipment.sides[seat].colour}`,
      { 'aria-current': seat === table.seat && mode !== 'Over', style: { '--chance': percent || '0%' } },
      token(equipment, seat),
      h(
        'span',
        {},
        h('b', {}, name),
        h('small', {}, score, percent && ` · ${percent}`),
        h('small', {}, note),
      ),
    );
  };
  return h('ul.players', { 'aria-label': 'Players' }, players.map(player));
}

/**
 * @param {GamePage} page
 * @param {Equipment} equipment
 */
export function table({ view }, equipment) {
  const { seat, draw, doing, about, cards_left, counters } = view.table;
  const turn = Number(/\d+/.exec(view.turn)?.[0] ?? 0);
  const small = [about, cards_left !== null && `${cards_left} cards left.`, ...counters];
  return h(
    'div.table',
    { onclick: () => view.mode === 'Revealing' && act('Confirm') },
    h('div.mat', {}, drawn(equipment.draws, draw, turn)),
    h(
      'p',
      {},
      h('b', {}, `${view.players[seat].name} ${doing}`),
      h('small', {}, small.filter(Boolean).join(' ')),
    ),
  );
}

/**
 * A tip. It is in the log and in the prompt, and the layout shows whichever has more room.
 * @param {View['tip']} tip
 */
export const aside = (tip) => tip && h('p.tip', {}, h('b', {}, `${tip.title}. `), tip.text);

/**
 * The latest turns, the newest first.
 * @param {View} view
 * @param {Equipment} equipment
 */
export function log({ log, players, tip }, equipment) {
  const entry = (/** @type {LogEntry} */ { number, seat, draw, text, reason }) =>
    h(
      'li',
      { key: number },
      token(equipment, seat),
      h('span.unseen', {}, players[seat].name),
      h('b.face', {}, draw),
      h('span', {}, text, reason && h('small', {}, reason)),
    );
  return h(
    'section.log',
    { tabindex: 0, 'aria-label': 'Earlier turns' },
    aside(tip),
    h('ol', {}, log.toReversed().map(entry)),
  );
}
