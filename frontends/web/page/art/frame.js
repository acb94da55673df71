// The body of a board: an inlaid box that follows its squares, or a plain plate.

/** @import { Box, Layout } from './layout.js' */

import { h } from '../dom.js';
import { CELL, gap, rectangle } from './layout.js';

/**
 * The squares, and every cell that they enclose.
 * @param {Layout} layout
 */
function silhouette({ equipment, boxes, grid }) {
  const squares = boxes.filter((_, place) => equipment.squares[place].kind === 'square');
  /** @type {Box[]} */
  const cells = [];
  for (let x = (CELL - grid.width) / 2; x < grid.width / 2; x += CELL) {
    for (let y = (CELL - grid.height) / 2; y < grid.height / 2; y += CELL) {
      const row = squares.filter((box) => gap({ x: box.x, y }, box) === 0).map((box) => box.x);
      const column = squares.filter((box) => gap({ x, y: box.y }, box) === 0).map((box) => box.y);
      const isEnclosed = isWithin(x, row) && isWithin(y, column);
      if (isEnclosed || squares.some((box) => gap({ x, y }, box) === 0))
        cells.push({ x, y, width: CELL, height: CELL });
    }
  }
  return cells;
}

/** @type {(value: number, others: number[]) => boolean} */
const isWithin = (value, others) => Math.min(...others) <= value && value <= Math.max(...others);

/** @param {Layout} layout */
export function frame(layout) {
  if (layout.finish === 'bright') {
    return [
      h('rect.depth', { ...rectangle(layout.grid, 18, 40), transform: 'translate(0 7)' }),
      h('rect.plate', rectangle(layout.grid, 18, 40)),
    ];
  }
  const cells = layout.isCutOut ? silhouette(layout) : [layout.grid];
  // Each band is the whole shape, a little smaller than the one below it.
  const band = (/** @type {number} */ margin) => {
    const outline = (/** @type {Box} */ cell) => {
      const { x, y, width, height } = rectangle(cell, margin);
      return `M${x} ${y}h${width}v${height}h${-width}z`;
    };
    return cells.map(outline).join('');
  };
  return [
    h('path.depth', { d: band(24), transform: 'translate(0 11)' }),
    h('path.body', { d: band(24) }),
    h('path', { d: band(28), fill: 'url(#grain)' }),
    h('path.fillet', { d: band(21.5) }),
    h('path', { d: band(20), fill: layout.finish === 'wood' ? 'url(#inlay)' : 'url(#mosaic)' }),
    h('path.fillet', { d: band(10) }),
    h('path.bed', { d: band(8.5) }),
    !layout.isCutOut && h('rect.field', rectangle(layout.grid, 4, 3)),
    layout.ground === 'stations' &&
      h('rect', { ...rectangle(layout.grid, 4), fill: 'url(#grain)', opacity: 0.5 }),
  ];
}
