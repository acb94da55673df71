// A whole board, drawn from its data alone.

/** @import { Equipment, Square } from 'messages' */
/** @import { Child, Props, Tag } from '../dom.js' */
/** @import { Box, Layout } from './layout.js' */

import { h } from '../dom.js';
import { frame } from './frame.js';
import { CELL, gap, isPoint, layOut, rectangle } from './layout.js';
import { ORNAMENTS, sign } from './marks.js';
import { pawnsAtRest } from './pawns.js';
import { baseOf } from './standing.js';
import { roads, shortCuts, signposts } from './ways.js';

/** @type {WeakMap<Layout, Tag>} */
const drawn = new WeakMap();

const at = (/** @type {Box} */ { x, y }) => `translate(${x} ${y})`;

/** @type {(square: Square, box: Box, layout: Layout, isSlid: boolean) => Tag} */
function tile(square, box, { finish, ground, equipment }, isSlid) {
  const [column, row] = square.area;
  const local = { ...box, x: 0, y: 0 };
  const shape =
    ground === 'stations'
      ? rectangle(local, square.mark ? -2 : -9, CELL)
      : rectangle(local, -3.5, finish === 'bright' ? 16 : 5);
  const tint = isSlid ? null : square.tint;
  // The pattern is the same on both sides of the long axis.
  const ornament = ORNAMENTS[(column + Math.min(row, equipment.rows - 1 - row)) % ORNAMENTS.length];
  const decoration = square.mark ? sign(square.mark[0]) : finish === 'shell' && !tint && ornament;
  return h(
    'g.tile',
    {
      class: [tint && `tinted ${tint}`, (column + row) % 2 && 'odd', square.mark?.[0] === '✿' && 'rosette']
        .filter(Boolean)
        .join(' '),
      transform: at(box),
    },
    h('rect.face', shape),
    finish !== 'bright' && h('rect', { ...shape, fill: 'url(#sheen)' }),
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

/** @type {(square: Square, box: Box, layout: Layout) => Tag} */
function pool(square, box, { equipment, boxes, ground }) {
  const isShared = boxes.filter(({ x, y }) => x === box.x && y === box.y).length > 1;
  const owner = square.owner === null || isShared ? undefined : equipment.sides[square.owner];
  const local = { ...box, x: 0, y: 0 };
  const side = Math.min(box.width, box.height);
  const radius = ground === 'points' ? 8 : square.kind === 'home' || side <= CELL ? side / 2 : 44;
  // A large pool has its name on its rim, where no pawn hides it.
  const lettering = side > CELL ? { y: 23 - box.height / 2, 'font-size': 25 } : { 'font-size': side * 0.23 };
  return h(
    `g.pool.${square.tint ?? owner?.colour ?? 'sand'}`,
    { transform: at(box) },
    h('rect.face', rectangle(local, -4, radius)),
    side > CELL && h('rect.well', rectangle(local, -40, Math.max(18, radius - 36))),
    h('text', lettering, square.label.toUpperCase()),
  );
}

/**
 * The game's name, if the middle of the board is bare.
 * @param {Layout} layout
 */
function title({ equipment, boxes, finish }) {
  const room = Math.min(...boxes.map((box) => gap({ x: 0, y: 0 }, box)));
  const size = Math.min(170, (3.2 * room) / equipment.title.length);
  return finish === 'bright' && room > 1.5 * CELL && h('text.title', { 'font-size': size }, equipment.title);
}

/** @type {(square: Square, box: Box, layout: Layout, isCovered: boolean) => Tag} */
function label(square, box, { equipment, finish, ground }, isCovered) {
  const className = square.tint && !isCovered ? `tinted ${square.tint}` : undefined;
  const isBare = !square.mark && !isCovered;
  const isPlain = ground === 'stations' || (isBare && (finish === 'bright' || equipment.rows > 10));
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
    const length = Math.max(boxes[place].width, boxes[place].height);
    const tip = { x: base.x + length * inward.x, y: base.y + length * inward.y };
    return square.kind === 'square' && isPoint(square) && h('text.label.on-field', tip, square.names[seat]);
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
    signposts(layout),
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
 * @param {Child[]} contents
 */
export function board(layout, props, ...contents) {
  const fixed = drawn.get(layout) ?? furniture(layout);
  drawn.set(layout, fixed);
  const { x, y, width, height } = rectangle(layout.bounds);
  const viewBox = `${x} ${y} ${width} ${height}`;
  return h(`svg.board.${layout.finish}.${layout.ground}`, { viewBox, ...props }, fixed, ...contents);
}

/**
 * A board that is only to be looked at.
 * @param {Equipment} equipment
 * @param {number[][]} pawns
 */
export function picture(equipment, pawns = equipment.opening) {
  const layout = layOut(equipment);
  return board(layout, { 'aria-hidden': true }, pointNumbers(layout, 0), pawnsAtRest(layout, pawns));
}
