// Where pawns wait and where they finish: yards, wells, a centre that the homes share, and a tables board's bar and trays.

/** @import { Square } from 'messages' */
/** @import { Child, Tag } from '../dom.js' */
/** @import { Box, Layout } from './layout.js' */

import { h } from '../dom.js';
import { CELL, degrees, distance, rectangle } from './layout.js';
import { sign } from './marks.js';
import { slotsOf } from './standing.js';

const MIDDLE = { x: 0, y: 0 };

/**
 * How far a box could grow on every side, up to a square, without touching another or leaving the board.
 * @type {(box: Box, layout: Layout) => number}
 */
function elbowRoom(box, { boxes, grid }) {
  const apart = (/** @type {Box} */ other) =>
    Math.max(
      Math.abs(other.x - box.x) - (other.width + box.width) / 2,
      Math.abs(other.y - box.y) - (other.height + box.height) / 2,
    );
  const toEdges = [
    (grid.width - box.width) / 2 - Math.abs(box.x),
    (grid.height - box.height) / 2 - Math.abs(box.y),
  ];
  return Math.min(CELL, ...toEdges, ...boxes.filter((other) => other !== box).map(apart));
}

/** @type {(square: Square, side: number, box: Box) => Tag} */
function nameplate({ label }, side, box) {
  const transform = `translate(0 ${box.height / 2 - (side > CELL ? 24 : 16)}) scale(${side > CELL ? 1 : 0.6})`;
  return h(
    'g.nameplate',
    { transform },
    h('rect', { x: -68, y: -20, width: 136, height: 40, rx: 20 }),
    h('text', {}, label.toUpperCase()),
  );
}

/**
 * A printed pool: a yard that fills its corner where there is room, or else a roundel.
 * @type {(square: Square, box: Box, layout: Layout) => Child}
 */
function printed(square, box, layout) {
  const local = { ...box, ...MIDDLE };
  const side = Math.min(box.width, box.height);
  const yard =
    side > CELL && !layout.equipment.arms && elbowRoom(box, layout) === CELL && rectangle(local, CELL - 3, 4);
  const spots = square.kind === 'start' && square.owner !== null ? slotsOf(layout, local, square.owner) : [];
  const ring = (/** @type {number} */ inset) => rectangle(local, -inset, side / 2 - inset);
  return [
    yard && [
      h('rect.face', yard),
      h('rect', { ...yard, fill: 'url(#lattice)' }),
      h('rect', { ...yard, fill: 'url(#vignette)' }),
    ],
    h('rect.face', ring(yard ? -36 : 4)),
    side > CELL && [h('rect.beads', ring(yard ? -16 : 19)), h('rect.well', ring(yard ? 4 : 34))],
    spots.map(({ x, y, scale }) => h('circle.spot', { cx: x, cy: y + 4 * scale, r: 43 * scale })),
    square.kind === 'home' && h('g.sign', { transform: `scale(${side / 130})` }, sign('✦')),
    !yard && nameplate(square, side, box),
  ];
}

/**
 * One side's quarter of a centre that the homes share.
 * @param {Box} box
 */
function quarter(box) {
  const d = `M${-CELL} 0L${CELL / 2} ${-1.5 * CELL}V${1.5 * CELL}z`;
  const transform = `rotate(${degrees(MIDDLE, box)})`;
  return [h('path.face', { d, transform }), h('path', { d, transform, fill: 'url(#sheen)' })];
}

/** @type {(square: Square, box: Box) => Child} */
function barOrTray(square, box) {
  const isUpright = box.height > box.width;
  const grown = (/** @type {number} */ across, /** @type {number} */ along, rx = 0) =>
    rectangle(
      {
        ...MIDDLE,
        width: box.width + (isUpright ? across : along),
        height: box.height + (isUpright ? along : across),
      },
      0,
      rx,
    );
  // Each half of the bar, and each tray's surround, reaches to the middle of the board.
  const wood = grown(square.kind === 'home' ? 22 : -6, CELL + 4);
  const hinge = {
    x: -24,
    y: -50,
    width: 48,
    height: 100,
    rx: 6,
    transform: isUpright ? undefined : 'rotate(90)',
  };
  return [
    h('rect.wood', wood),
    h('rect', { ...wood, fill: 'url(#grain)' }),
    square.kind === 'home' ? h('rect.tray', grown(-16, -6, 8)) : h('rect.hinge', hinge),
  ];
}

/** @type {(square: Square, box: Box) => Child} */
function sunken(square, box) {
  const local = { ...box, ...MIDDLE };
  const side = Math.min(box.width, box.height);
  const radius = square.kind === 'home' || side <= CELL ? side / 2 : 44;
  // A large pool has its name on its rim, where no pawn hides it.
  const lettering = side > CELL ? { y: 23 - box.height / 2, 'font-size': 25 } : { 'font-size': side * 0.23 };
  return [
    h('rect.face', rectangle(local, -4, radius)),
    side > CELL && h('rect.well', rectangle(local, -40, Math.max(18, radius - 36))),
    h('text', lettering, square.label.toUpperCase()),
  ];
}

/**
 * Whether a Home is one square beside the middle of the board, with nothing in the corners around that.
 * @type {(square: Square, box: Box, layout: Layout) => boolean}
 */
function isQuarter({ kind }, box, { boxes, equipment }) {
  if (equipment.arms) return false;
  const isCorner = (/** @type {Box} */ { x, y }) => Math.abs(x) === CELL && Math.abs(y) === CELL;
  return kind === 'home' && box.width === CELL && distance(box, MIDDLE) === CELL && !boxes.some(isCorner);
}

/** @type {(square: Square, box: Box, layout: Layout) => Child} */
function art(square, box, layout) {
  if (layout.ground === 'points') return barOrTray(square, box);
  if (layout.finish !== 'bright') return sunken(square, box);
  return isQuarter(square, box, layout) ? quarter(box) : printed(square, box, layout);
}

/** @type {(square: Square, box: Box, layout: Layout) => Tag} */
export function pool(square, box, layout) {
  const isShared = layout.boxes.filter((other) => distance(other, box) === 0).length > 1;
  const owner = square.owner === null || isShared ? undefined : layout.equipment.sides[square.owner];
  const transform = `translate(${box.x} ${box.y})`;
  return h(`g.pool.${square.tint ?? owner?.colour ?? 'sand'}`, { transform }, art(square, box, layout));
}
