// A finished game taken apart: how the chances went, luck against errors, and the turns that mattered.

/** @import { Equipment, NotableTurn, ReviewPage, View } from 'messages' */

import { token } from '../art/pawns.js';
import { h } from '../dom.js';
import { act } from '../link.js';
import { chart } from '../widgets/chart.js';
import { table } from '../widgets/controls.js';

/** @type {(review: ReviewPage, view: View, equipment: Equipment) => ReturnType<typeof h>} */
function graph({ chances, turns, cursor, reader }, { players }, equipment) {
  const captains = equipment.sides.flatMap(({ team }, seat) =>
    equipment.sides.findIndex((side) => side.team === team) === seat ? [seat] : [],
  );
  // Of two teams, one's line says it all.
  const shown = captains.length === 2 ? [reader ?? captains[0]] : captains;
  const lineOf = (/** @type {number} */ seat) => ({
    colour: equipment.sides[seat].colour,
    shares: chances.map((values) => values[equipment.sides[seat].team]),
  });
  const last = Math.max(1, chances.length - 1);
  const mark = (/** @type {NotableTurn} */ { index, seat }, /** @type {number} */ row) => {
    const share = lineOf(shown.length === 1 ? shown[0] : seat).shares[index + 1] ?? 0;
    return h(
      'span.mark',
      {
        class: row === cursor && 'current',
        style: { left: `${(100 * (index + 1)) / last}%`, bottom: `${100 * share}%` },
      },
      token(equipment, seat),
    );
  };
  const title =
    shown.length === 1
      ? `The chance to win, turn by turn: ${players[shown[0]].label}`
      : 'The chances to win, turn by turn';
  const onclick = (/** @type {MouseEvent & { currentTarget: Element }} */ { clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    act({ Replay: Math.max(0, Math.floor((last * (clientX - left)) / width)) });
  };
  const legend =
    shown.length > 1 &&
    h(
      'ul.legend',
      {},
      shown.map((seat) => h('li', {}, token(equipment, seat), players[seat].label)),
    );
  return h(
    'section.panel.whole',
    {},
    h('h2', {}, title),
    chart(shown.map(lineOf), ['100%', '50%', '0%'], { 'aria-label': title, onclick }, turns.map(mark)),
    legend,
  );
}

/**
 * @param {ReviewPage} review
 * @param {View} view
 * @param {Equipment} equipment
 */
export function review(review, view, equipment) {
  const { turns, cursor, reason } = review;
  const turn = (/** @type {NotableTurn} */ { seat, text, was_decisive }, /** @type {number} */ row) =>
    h(
      'button.hint',
      { type: 'button', 'aria-current': row === cursor, onclick: () => act({ Row: row }) },
      token(equipment, seat),
      h('span', {}, was_decisive ? h('b', {}, text) : text, row === cursor && h('small', {}, reason)),
    );
  const keyMove = (/** @type {NotableTurn} */ { seat, text, index }) =>
    h(
      'button.hint',
      { type: 'button', onclick: () => act({ Replay: index }) },
      token(equipment, seat),
      h('span', {}, h('b', {}, `Turn ${index + 1}. `), text),
    );
  return h(
    'div.review',
    {},
    review.key_moves.length > 0 &&
      h(
        'section.panel.whole',
        {},
        h('h2', {}, 'The moves that mattered most'),
        review.key_moves.map(keyMove),
      ),
    graph(review, view, equipment),
    h(
      'section.panel',
      {},
      h('h2', {}, 'Luck and errors'),
      table('Luck and errors', review.accounts),
      h('p.quiet', {}, review.key),
      table('Draws', review.draws),
      h('p.quiet', {}, review.draws_key),
      h('p', {}, review.verdict),
    ),
    h('section.panel', {}, h('h2', {}, 'Mistakes, and the luckiest draws'), turns.map(turn)),
  );
}
