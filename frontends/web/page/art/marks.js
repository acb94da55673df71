// The signs on special squares and the ornaments on plain ones, each drawn about the middle of a square.

/** @import { Child } from '../dom.js' */

import { h } from '../dom.js';

const stroke = (/** @type {string} */ d) => h('path.stroke', { d });
const solid = (/** @type {string} */ d, transform = '') => h('path.solid', { d, transform });

/** @type {(count: number, draw: (transform: string, index: number) => ReturnType<typeof h>) => ReturnType<typeof h>[]} */
const radiating = (count, draw) =>
  Array.from({ length: count }, (_, index) => draw(`rotate(${(360 * index) / count})`, index));

const FEATHER = 'M-1 28V10C-9 2-9-14-6-22c3-9 13-8 13 0C7-14 6-4 2 10v18z';
const PETAL = 'M0-5C-12-17-11-31 0-41C11-31 12-17 0-5';

/** @type {Record<string, Child>} */
const SIGNS = {
  '✿': [
    ...radiating(8, (transform, index) =>
      h(index % 2 ? 'path.petal.odd' : 'path.petal', { d: PETAL, transform }),
    ),
    h('circle.heart', { r: 8 }),
  ],
  '☥': stroke('M0-3C-19-20-10-33 0-33S19-20 0-3V34M-20 1H20'),
  '✦': [
    ...radiating(4, (turn) => solid('M0-35L8-8 0 0-8-8z', turn)),
    ...radiating(4, (turn) => solid('M20-20L13-8 8-13z', turn)),
  ],
  '≈': [-18, 0, 18].map((y) => stroke(`M-32 ${y + 4}${'l8-8 8 8'.repeat(4)}`)),
  '∴': [-21, 0, 21].map((x) => solid(FEATHER, `translate(${x} 4)`)),
  '‖': [-13, 13].map((x) =>
    h(
      'g',
      { transform: `translate(${x} 3)` },
      stroke('M0-8V28M-7 2H7'),
      h('circle.solid', { cy: -18, r: 8 }),
    ),
  ),
  '⊙': [
    h('circle.stroke', { r: 18 }),
    h('circle.solid', { r: 7 }),
    ...radiating(12, (turn) => solid('M0-35l3 10h-6z', turn)),
  ],
  '◆': [stroke('M0-31L26 0 0 31-26 0z'), solid('M0-15L12 0 0 15-12 0z')],
  '○': [h('circle.stroke', { r: 28 }), h('circle.stroke', { r: 14 })],
  '×': stroke('M-33-33L33 33M33-33L-33 33'),
  '†': [solid('M-6-12H6V18L0 35-6 18z'), stroke('M-18-14H18M0-14V-31')],
  '§': stroke('M0 0v-6h8v14H-9v-23h26v32H-18v-41h44v50H-27'),
};

/**
 * The sign that a glyph stands for. One that is unknown here is written as it is.
 * @param {string} glyph
 */
export const sign = (glyph) => SIGNS[glyph] ?? h('text.glyph', {}, glyph);

const CORNERS = [
  [-1, -1],
  [1, -1],
  [-1, 1],
  [1, 1],
];

/** @type {(x: number, y: number) => ReturnType<typeof h>[]} */
const ringedDot = (x, y) => [
  h('circle.fine', { cx: x, cy: y, r: 9 }),
  h('circle.dot', { cx: x, cy: y, r: 4.5 }),
];

/** The patterns of shell plaques: five dots, four eyes, and nested squares. */
export const ORNAMENTS = [
  [[0, 0], ...CORNERS].flatMap(([x, y]) => ringedDot(21 * x, 21 * y)),
  CORNERS.flatMap(([x, y]) => [
    h('path.fine', { d: `M${19 * x - 15} ${16 * y}q15-17 30 0q-15 17-30 0` }),
    h('circle.dot', { cx: 19 * x, cy: 16 * y, r: 4.5 }),
  ]),
  [h('path.fine', { d: 'M0-34L34 0 0 34-34 0zM-17-17h34v34h-34z' }), ...ringedDot(0, 0)],
];

/**
 * What each sign on a board stands for.
 * @param {import('messages').Equipment} equipment
 */
export function legend(equipment) {
  const marks = new Map(equipment.squares.flatMap(({ mark }) => (mark ? [[mark[1], mark[0]]] : [])));
  const entry = (/** @type {[string, string]} */ [title, glyph]) =>
    h('li', {}, h('svg.token.sign', { viewBox: '-45 -45 90 90', 'aria-hidden': true }, sign(glyph)), title);
  return h('ul.legend', {}, [...marks].map(entry));
}
