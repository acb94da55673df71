// Where each pawn stands within its place: alone, in a pile, in a line or in a pool.

/** @import { Box, Layout, Point } from './layout.js' */

/**
 * @typedef {{ id: string, seat: number, place: number }} Pawn
 * @typedef {Pawn & Point & { scale: number, count?: number, edge?: number }} Standing
 * The top of a pile has its count, and a pawn that lies on its edge in a tray has the angle of that.
 */

import { CELL, isPoint } from './layout.js';

/** Pawns that would be smaller than this side by side are piled up. */
const SMALLEST = 0.7;

/**
 * The middle of a point's outer edge, and the way from there to its tip.
 * @param {Box} box
 */
export function baseOf({ x, y, width, height }) {
  const inward = height > width ? { x: 0, y: y > 0 ? -1 : 1 } : { x: x > 0 ? -1 : 1, y: 0 };
  return { base: { x: x - (inward.x * width) / 2, y: y - (inward.y * height) / 2 }, inward };
}

/**
 * The largest grid of so many slots that a box has room for.
 * @param {Box} box
 * @param {number} count
 */
function slots(box, count) {
  // A large pool has a rim.
  const room = Math.min(box.width, box.height) > CELL ? 0.68 : 1;
  const sizeWith = (/** @type {number} */ columns) =>
    room * Math.min(box.width / columns, box.height / Math.ceil(count / columns));
  const columns = Array.from({ length: count }, (_, index) => index + 1).reduce((a, b) =>
    sizeWith(b) > sizeWith(a) ? b : a,
  );
  const size = Math.min(sizeWith(columns), 1.3 * CELL);
  const rows = Math.ceil(count / columns);
  return Array.from({ length: count }, (_, index) => ({
    x: box.x + size * ((index % columns) - (columns - 1) / 2),
    y: box.y + size * (Math.floor(index / columns) - (rows - 1) / 2),
    scale: size / CELL,
  }));
}

/**
 * A slot for each of a seat's pawns in a pool, so that those that stay keep still. There are none if they would be tiny.
 * @type {(layout: Layout, box: Box, seat: number) => (Point & { scale: number })[]}
 */
export function slotsOf({ equipment }, box, seat) {
  const spread = slots(box, equipment.opening[seat].length);
  return spread[0].scale >= SMALLEST ? spread : [];
}

/** @type {(box: Box, pawns: Pawn[]) => Standing[]} */
function inTray(box, pawns) {
  const { base, inward } = baseOf(box);
  return pawns.map((pawn, index) => {
    const along = 24 + 31 * index;
    return {
      ...pawn,
      x: base.x + along * inward.x,
      y: base.y + along * inward.y,
      scale: 1,
      edge: inward.x ? 90 : 0,
    };
  });
}

/** @type {(box: Box, pawns: Pawn[]) => Standing[]} */
function inLine(box, pawns) {
  const { base, inward } = baseOf(box);
  const spacing = Math.min(94, (Math.max(box.width, box.height) - CELL) / Math.max(1, pawns.length - 1));
  return pawns.map((pawn, index) => {
    const along = CELL / 2 + spacing * index;
    const count =
      index === pawns.length - 1 && index >= 5
        ? pawns.filter(({ seat }) => seat === pawn.seat).length
        : undefined;
    return { ...pawn, x: base.x + along * inward.x, y: base.y + along * inward.y, scale: 1.2, count };
  });
}

/** @type {(box: Box, pawns: Pawn[]) => Standing[]} */
function inPiles(box, pawns) {
  const seats = [...new Set(pawns.map(({ seat }) => seat))].sort();
  const places = slots(box, seats.length);
  return seats.flatMap((seat, slot) => {
    const pile = pawns.filter((pawn) => pawn.seat === seat);
    const { x, y } = places[slot];
    const scale = Math.max(0.62, Math.min(1, places[slot].scale));
    const rise = (/** @type {number} */ level) =>
      7 * scale * (Math.min(level, 2) - Math.min(pile.length - 1, 2) / 2);
    const count = (/** @type {number} */ level) =>
      level > 0 && level === pile.length - 1 ? pile.length : undefined;
    return pile.map((pawn, level) => ({ ...pawn, x, y: y - rise(level), scale, count: count(level) }));
  });
}

/**
 * Stands each pawn on its place. Those that are listed later lie on top, unless they are pinned.
 * @param {Layout} layout
 * @param {Pawn[]} pawns
 * @returns {Standing[]}
 */
export function stand(layout, pawns) {
  const { equipment, boxes, ground } = layout;
  /** @type {Map<string, Pawn[]>} */
  const crowds = new Map();
  const isPinned = (/** @type {Pawn} */ { place }) => equipment.squares[place].is_pinned;
  for (const pawn of [...pawns.filter(isPinned), ...pawns.filter((pawn) => !isPinned(pawn))]) {
    const { x, y } = boxes[pawn.place];
    crowds.set(`${x} ${y}`, [...(crowds.get(`${x} ${y}`) ?? []), pawn]);
  }
  return [...crowds.values()].flatMap((crowd) => {
    const { place, seat } = crowd[0];
    const square = equipment.squares[place];
    const box = boxes[place];
    if (ground === 'points' && isPoint(square))
      return square.kind === 'home' ? inTray(box, crowd) : inLine(box, crowd);
    if (square.kind === 'square') return inPiles(box, crowd);
    const spread = slotsOf(layout, box, seat);
    return crowd.length <= spread.length
      ? crowd.map((pawn, slot) => ({ ...pawn, ...spread[slot] }))
      : inPiles(box, crowd);
  });
}
