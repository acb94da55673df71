// The body of a board: an inlaid box or a cloth that follows its squares, or a field in a wooden frame.

/** @import { Child } from '../dom.js' */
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

/**
 * A field of print, paper or felt, in a wooden frame of some width.
 * @type {(layout: Layout, width: number) => Child}
 */
function framed({ grid, finish, equipment }, width) {
  const outside = rectangle(grid, width, equipment.arms ? grid.width : 22);
  const inside = rectangle(grid, 6, equipment.arms ? grid.width : 6);
  return [
    h('rect.depth', { ...outside, transform: 'translate(0 6)' }),
    h('rect.body', outside),
    h('rect', { ...outside, fill: 'url(#grain)' }),
    h('rect.field', inside),
    h('rect', {
      ...inside,
      fill: finish === 'bright' ? 'url(#lattice)' : 'url(#weave)',
      opacity: finish === 'paper' ? 0.35 : 1,
    }),
    h('rect', { ...inside, fill: 'url(#vignette)' }),
    h('rect.beading', inside),
  ];
}

/** @param {Layout} layout */
export function frame(layout) {
  if (!layout.isCutOut) return framed(layout, layout.ground === 'points' ? 62 : 26);
  const cells = silhouette(layout);
  // Each band is the whole shape, a little smaller than the one below it.
  const band = (/** @type {number} */ margin) => {
    const outline = (/** @type {Box} */ cell) => {
      const { x, y, width, height } = rectangle(cell, margin);
      return `M${x} ${y}h${width}v${height}h${-width}z`;
    };
    return cells.map(outline).join('');
  };
  if (layout.finish === 'cloth') {
    return [
      h('path.depth', { d: band(27), transform: 'translate(0 6)' }),
      h('path.body', { d: band(27) }),
      h('path.stitches', { d: band(18) }),
      h('path.bed', { d: band(15.5) }),
      h('path', { d: band(31), fill: 'url(#weave)' }),
    ];
  }
  return [
    h('path.depth', { d: band(24), transform: 'translate(0 11)' }),
    h('path.body', { d: band(24) }),
    h('path', { d: band(28), fill: 'url(#grain)' }),
    h('path.fillet', { d: band(21.5) }),
    h('path', { d: band(20), fill: layout.finish === 'wood' ? 'url(#inlay)' : 'url(#mosaic)' }),
    h('path.fillet', { d: band(10) }),
    h('path.bed', { d: band(8.5) }),
  ];
}
