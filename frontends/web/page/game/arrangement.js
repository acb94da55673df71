// How a game shares the window: the board is turned, and the rest put below it or beside it, to make its squares largest.

/** @import { Equipment } from 'messages' */

import { isLong, layOut } from '../art/layout.js';
import { redraw } from '../frame.js';

/** In pixels: what an upright phone needs for all but the board, when that is below it or beside it. */
const BELOW = { width: 12, height: 290 };
const BESIDE = { width: 170, height: 60 };
const WIDEST_PHONE = 700;
/** A board is easiest to read as it is printed, and words on a wide line, so a change must gain more than this. */
const RELUCTANCE = 1.18;

addEventListener('resize', redraw);

/** How much room the board would have, in each of the layouts that this window allows. */
function roomsForBoard() {
  if (innerWidth > innerHeight) return [{ width: 0.6 * innerWidth, height: innerHeight }];
  const layouts = innerWidth <= WIDEST_PHONE ? [BELOW, BESIDE] : [BELOW];
  return layouts.map(({ width, height }) => ({ width: innerWidth - width, height: innerHeight - height }));
}

/**
 * @param {Equipment} equipment
 * @param {number} quarters How far the players have had it turned.
 */
export function arrange(equipment, quarters) {
  const rooms = roomsForBoard();
  const options = rooms.flatMap((room, beside) =>
    [0, 1].map((turn) => {
      const layout = layOut(equipment, quarters + turn);
      const size = Math.min(room.width / layout.bounds.width, room.height / layout.bounds.height);
      return { layout, isBeside: beside === 1, merit: turn || beside ? size / RELUCTANCE : size };
    }),
  );
  // A wide window has a layout of its own for a long board, which lies across all of it.
  const candidates = innerWidth > innerHeight && isLong(equipment) ? options.slice(0, 1) : options;
  return candidates.reduce((best, option) => (option.merit > best.merit ? option : best));
}
