// A whole board, drawn from its data alone.

/** @import { Equipment, Square } from 'messages' */
/** @import { Child, Props, Tag } from '../dom.js' */
/** @import { Box, Layout } from './layout.js' */

import { h } from '../dom.js';
import { frame } from './frame.js';
import { CELL, gap, isPoint, layOut, rectangle } from './layout.js';
import { ORNAMENTS, sign } from './marks.js';
import { pawnsAtRest } from './pawns.js';
import { pool } from './pools.js';
import { baseOf } from './standing.js';
import { roads, shortCuts, signposts, trails, walls } from './ways.js';

/** @type {WeakMap<Layout, Tag>} */
const drawn = new WeakMap();

const at = (/** @type {Box} */ { x, y }) => `translate(${x} ${y})`;

/** @type {(square: Square, box: Box, layout: Layout, isSlid: boolean) => Tag} */
function tile(square, box, { finish, ground, equipment }, isSlid) {
  const [column, row] = square.area;
  const local = { ...box, x: 0, y: 0 };
  const shape =
    ground === 'stations'
      ? rectangle(local, square.mark ? -2 : equipment.arms ? -5 : -9, CELL)
      : rectangle(local, finish === 'bright' ? -1.5 : -3.5, 5);
  const tint = isSlid ? null : square.tint;
  // The pattern is the same on both sides of the long axis.
  const ornament = ORNAMENTS[(column + Math.min(row, equipment.rows - 1 - row)) % ORNAMENTS.length];
  const decoration = square.mark ? sign(square.mark[0]) : finish === 'shell' && !tint && ornament;
  return h(
    'g.tile',
    {
      class: [
        tint && `tinted ${tint}`,
        !equipment.arms && (column + row) % 2 && 'odd',
        square.mark?.[0] === '✿' && 'rosette',
      ]
        .filter(Boolean)
        .join(' '),
      transform: at(box),
    },
    h('rect.face', shape),
    finish !== 'paper' &&
      h('rect.texture', { ...shape, fill: finish === 'cloth' ? 'url(#weave)' : 'url(#sheen)' }),
    finish === 'cloth' && h('rect.stitches', rectangle(local, -11, 2)),
    finish === 'paper' && !square.mark && h('circle.fine', { r: 31 }),
    decoration &&
      h(
        square.mark ? 'g.sign' : 'g.ornament',
        { transform: ground === 'stations' ? 'scale(1.25)' : undefined },
        decoration,
      ),
  );
}

/** @type {(square: Square, box: Box) => Tag} */
function point(square, box) {
  const { base, inward } = baseOf(box);
  const length = Math.max(box.width, box.height) - 30;
  const transform = `translate(${base.x} ${base.y}) rotate(${(Math.atan2(inward.y, inward.x) * 180) / Math.PI})`;
  const d = `M0-47L${length} 0 0 47z`;
  return h(
    `g.point.${square.tint ?? 'ivory'}`,
    { transform },
    h('path.face', { d }),
    h('path', { d, fill: 'url(#sheen)' }),
  );
}

/**
 * The game's name, if the middle of the board is bare.
 * @param {Layout} layout
 */
function title({ equipment, boxes, finish }) {
  const room = Math.min(...boxes.map((box) => gap({ x: 0, y: 0 }, box)));
  if (finish !== 'bright' || room <= 1.5 * CELL) return null;
  const reach = Math.min(1.2 * room, 3.4 * CELL);
  const lozenge = (/** @type {number} */ size) => ({ d: `M${-size} 0L0 ${-size}L${size} 0L0 ${size}z` });
  const size = Math.min(150, (2.3 * reach) / equipment.title.length);
  return h(
    'g.title',
    {},
    h('path', lozenge(reach)),
    h('path.beads', lozenge(reach - 30)),
    h('text', { 'font-size': size }, equipment.title),
  );
}

/** @type {(square: Square, box: Box, layout: Layout, isCovered: boolean) => Tag} */
function label(square, box, { equipment, finish, ground }, isCovered) {
  const className = square.tint && !isCovered ? `tinted ${square.tint}` : undefined;
  const isBare = !square.mark && !isCovered;
  const isPlain =
    ground === 'stations' || (isBare && finish !== 'bright' && finish !== 'cloth' && equipment.rows > 10);
  if (isPlain) return h('text.label.central', { class: className, x: box.x, y: box.y }, square.label);
  return h(
    'text.label.corner',
    { class: className, x: box.x - box.width / 2 + 8, y: box.y - box.height / 2 + 15 },
    square.label,
  );
}

/**
 * The numbers of the points, as a seat counts them.
 * @param {Layout} layout
 * @param {number} seat
 */
export function pointNumbers({ equipment, boxes }, seat) {
  const number = (/** @type {Square} */ square, /** @type {number} */ place) => {
    const { base, inward } = baseOf(boxes[place]);
    const onFrame = { x: base.x - 36 * inward.x, y: base.y - 36 * inward.y };
    return (
      square.kind === 'square' && isPoint(square) && h('text.label.on-frame', onFrame, square.names[seat])
    );
  };
  return h('g', {}, equipment.squares.map(number));
}

/**
 * All that never moves.
 * @param {Layout} layout
 */
function furniture(layout) {
  const { equipment, boxes } = layout;
  const slid = new Set(equipment.squares.flatMap((square) => square.slide));
  const places = equipment.squares.flatMap((square, place) =>
    square.cell === place ? [{ square, place, box: boxes[place] }] : [],
  );
  const squares = places.filter(({ square }) => square.kind === 'square');
  const pools = places.filter(({ square }) => square.kind !== 'square');
  const hasJumps = equipment.squares.some((square) => square.jump);
  return h(
    'g',
    { class: hasJumps && 'has-jumps' },
    frame(layout),
    roads(layout),
    squares.map(({ square, place, box }) =>
      isPoint(square) ? point(square, box) : tile(square, box, layout, slid.has(place)),
    ),
    pools.map(({ square, box }) => pool(square, box, layout)),
    walls(layout),
    signposts(layout),
    trails(layout),
    shortCuts(layout),
    squares.map(
      ({ square, place, box }) => !isPoint(square) && label(square, box, layout, hasJumps || slid.has(place)),
    ),
    title(layout),
  );
}

/**
 * A board, with whatever lies on it.
 * @param {Layout} layout
 * @param {Props} props
 * @param {{ x: number, y: number, zoom: number } | undefined} lens How it is magnified.
 * @param {Child[]} contents
 */
export function board(layout, props, lens, ...contents) {
  const fixed = drawn.get(layout) ?? furniture(layout);
  drawn.set(layout, fixed);
  const { x, y, width, height } = rectangle(layout.bounds);
  const viewBox = `${x} ${y} ${width} ${height}`;
  const style = lens && { transform: `translate(${lens.x}px, ${lens.y}px) scale(${lens.zoom})` };
  const seen = h('g.lens', { style }, fixed, ...contents);
  return h(`svg.board.${layout.finish}.${layout.ground}`, { viewBox, ...props }, seen);
}

/**
 * A board that is only to be looked at.
 * @param {Equipment} equipment
 * @param {number[][]} pawns
 */
export function picture(equipment, pawns = equipment.opening) {
  const layout = layOut(equipment);
  return board(
    layout,
    { 'aria-hidden': true },
    undefined,
    pointNumbers(layout, 0),
    pawnsAtRest(layout, pawns),
  );
}
