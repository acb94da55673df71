// The board on squared paper, with the tools that draw on it.

/** @import { Canvas, Tile, ToolRow, WorkshopPage } from 'messages' */
/** @import { Cell } from './stroke.js' */

import { picture } from '../art/board.js';
import { CELL } from '../art/layout.js';
import { sign } from '../art/marks.js';
import { h } from '../dom.js';
import { redraw } from '../frame.js';
import { button } from '../widgets/controls.js';
import { edit } from './orders.js';
import { cursor, gestures, isSame, stroke } from './stroke.js';
import { control } from './words.js';

/** The label of the tool in hand. */
let held = '';

/** Goes back to the first tool. */
export function putToolDown() {
  held = '';
}

const middle = (/** @type {Cell} */ [column, row]) => [CELL * (column + 0.5), CELL * (row + 0.5)];
const through = (/** @type {Cell[]} */ cells) => cells.map(middle).join(' ');
/** @type {(first: Cell, last: Cell, inset: number) => Record<string, number>} */
const box = (first, last, inset) => ({
  x: CELL * first[0] + inset,
  y: CELL * first[1] + inset,
  width: CELL * (last[0] - first[0] + 1) - 2 * inset,
  height: CELL * (last[1] - first[1] + 1) - 2 * inset,
});

/** @param {Tile} tile */
const face = ({ at, to, label, is_copy, tint, is_wrong }) =>
  h('rect.cell', {
    ...box(at, to ?? at, 4),
    rx: to ? 46 : 10,
    'data-name': is_copy ? undefined : label,
    class: [to && 'end', is_copy && 'copy', tint && `tinted ${tint}`, is_wrong && 'wrong']
      .filter(Boolean)
      .join(' '),
  });

/** @param {Tile} tile */
const writing = ({ at, to, label, is_copy, glyph }) =>
  h(
    'g',
    {
      transform: `translate(${middle(to ? [(at[0] + to[0]) / 2, (at[1] + to[1]) / 2] : at)})`,
      class: is_copy && 'copy',
    },
    glyph && h('g.sign', { transform: 'scale(0.8)' }, sign(glyph)),
    to ? h('text.end-name', {}, label.toUpperCase()) : h('text.name', { x: -38, y: -22 }, label),
  );

/** @type {(from: Cell, to: Cell) => string} */
function along(from, to) {
  const [[x1, y1], [x2, y2]] = [middle(from), middle(to)];
  return `translate(${(x1 + x2) / 2} ${(y1 + y2) / 2}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`;
}

/** @param {Cell[]} cells */
const way = (cells) => [
  h('polyline.way', { points: through(cells) }),
  ...cells
    .slice(1)
    .map((cell, step) => h('path.arrow', { d: 'M-7-10L9 0-7 10z', transform: along(cells[step], cell) })),
];

/** @param {Canvas['jumps'][number]} jump */
function jump([from, to, isLadder]) {
  const reach = Math.hypot(to[0] - from[0], to[1] - from[1]) * (CELL / 2);
  return h(
    `g.${isLadder ? 'up' : 'down'}`,
    { transform: along(from, to) },
    h('path.leap', { d: `M${-reach} 0H${reach - 22}` }),
    h('path.tip', { d: `M${reach - 30}-20L${reach} 0 ${reach - 30} 20z` }),
  );
}

/** What a screen reader says of the cell under the cursor. @param {Canvas} canvas */
function underCursor({ tiles }) {
  const cell = cursor();
  if (!cell) return '';
  const tile = tiles.find(({ at }) => isSame(at, cell));
  return `${[tile?.label || 'empty', ...(tile?.kinds ?? [])].join(', ')}. Row ${cell[1] + 1}, column ${cell[0] + 1}.`;
}

/** @type {(canvas: Canvas, tool: ToolRow) => ReturnType<typeof h>} */
function paper(canvas, { tool }) {
  const [columns, rows] = canvas.size;
  const lines = (/** @type {number} */ count, /** @type {(at: number) => string} */ line) =>
    Array.from({ length: count + 1 }, (_, index) => line(CELL * index)).join('');
  const grid =
    lines(columns, (x) => `M${x} 0V${CELL * rows}`) + lines(rows, (y) => `M0 ${y}H${CELL * columns}`);
  const cell = cursor();
  const drawn =
    tool === 'Ladder' ? stroke().filter((_, step, all) => step === 0 || step === all.length - 1) : stroke();
  return h(
    'svg.paper',
    {
      viewBox: `0 0 ${CELL * columns} ${CELL * rows}`,
      style: { '--shape': columns / rows },
      role: 'application',
      tabindex: 0,
      'aria-label': 'The board. Arrows move, Enter taps, and Space begins and ends a drag.',
      ...gestures(canvas.size, (cells) => edit({ Draw: [tool, cells] })),
    },
    h('path.squared', { d: grid }),
    h('g', {}, canvas.tiles.map(face)),
    h(
      'g',
      {},
      canvas.copies.map((cells) => h('polyline.others', { points: through(cells) })),
    ),
    h('g', {}, canvas.lines.map(way)),
    h('g', {}, canvas.tiles.map(writing)),
    h('g', {}, canvas.jumps.map(jump)),
    drawn.length > 0 && h('polyline.dragged-over', { points: through([drawn[0], ...drawn]) }),
    cell && h('rect.cursor', box(cell, cell, 2)),
  );
}

/** @param {WorkshopPage} page */
export function drawing({ canvas, controls, game }) {
  const tool = canvas.tools.find(({ label }) => label === held) ?? canvas.tools[0];
  const toolButton = (/** @type {ToolRow} */ { label }) =>
    button(
      label,
      () => {
        held = label;
        redraw();
      },
      { key: label, 'aria-pressed': label === tool.label },
    );
  return [
    h(
      'section.easel',
      {},
      h('div.row.switches', { role: 'group', 'aria-label': 'Tools' }, canvas.tools.map(toolButton)),
      h('p.how', {}, tool.help),
      paper(canvas, tool),
      h('p.unseen', { 'aria-live': 'polite' }, underCursor(canvas)),
    ),
    h(
      'aside.panel',
      {},
      h('h2', {}, 'How it will look'),
      game ? h('div.thumb', {}, picture(game.equipment)) : h('p.quiet', {}, 'Once the mistake is mended.'),
      canvas.note && h('p.quiet', {}, canvas.note),
      controls.copy && control(controls.copy),
    ),
  ];
}
