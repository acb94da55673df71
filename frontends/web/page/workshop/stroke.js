// Gathering the cells that a finger, a mouse or the arrow keys go over.

/** @import { Props } from '../dom.js' */

/** @typedef {[number, number]} Cell A column and a row. */

import { redraw } from '../frame.js';

/** A drag takes a cell only so near to its middle, so that cutting a corner makes a diagonal step. */
const REACH = 0.42;
/** @type {Record<string, Cell | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Cell[]} */
let cells = [];
/** @type {Cell | undefined} */
let focus;

/** The cells of the drag that is under way. */
export const stroke = () => cells;

/** Where the keyboard is, while it is in use. */
export const cursor = () => focus;

/** @type {(one: Cell, other: Cell) => boolean} */
export const isSame = (one, other) => one[0] === other[0] && one[1] === other[1];

/** Going back over the last cell takes it away again. @param {Cell} cell */
function extend(cell) {
  const [before, last] = [cells.at(-2), cells.at(-1)];
  if (last && isSame(last, cell)) return;
  cells = before && isSame(before, cell) ? cells.slice(0, -1) : [...cells, cell];
  redraw();
}

/**
 * The listeners of a canvas of some size.
 * @param {Cell} size
 * @param {(cells: Cell[]) => void} onStroke
 * @returns {Props}
 */
export function gestures(size, onStroke) {
  const within = (/** @type {number[]} */ place) =>
    /** @type {Cell} */ (
      size.map((length, axis) => Math.max(0, Math.min(length - 1, Math.floor(place[axis]))))
    );
  const placeOf = (/** @type {PointerEvent & { currentTarget: Element }} */ event) => {
    const { x, y, width, height } = event.currentTarget.getBoundingClientRect();
    return [(size[0] * (event.clientX - x)) / width, (size[1] * (event.clientY - y)) / height];
  };
  const drop = () => {
    cells = [];
    redraw();
  };
  const finish = () => {
    if (cells.length > 0) onStroke(cells);
    drop();
  };
  return {
    onpointerdown(event) {
      if (!event.isPrimary || event.button !== 0) return drop();
      event.currentTarget.setPointerCapture(event.pointerId);
      [cells, focus] = [[], undefined];
      extend(within(placeOf(event)));
    },
    onpointermove(event) {
      const place = placeOf(event);
      const isNearMiddle = Math.hypot((place[0] % 1) - 0.5, (place[1] % 1) - 0.5) < REACH;
      if (cells.length > 0 && !focus && isNearMiddle) extend(within(place));
    },
    onpointerup(event) {
      if (cells.length > 0) extend(within(placeOf(event)));
      finish();
    },
    onpointercancel: drop,
    onblur() {
      focus = undefined;
      drop();
    },
    onkeydown(event) {
      const [arrow, from] = [ARROWS[event.key], within(focus ?? [1, 1])];
      if (!arrow && ![' ', 'Enter', 'Escape'].includes(event.key)) return;
      event.preventDefault();
      focus = arrow && focus ? within([from[0] + arrow[0], from[1] + arrow[1]]) : from;
      const isDragging = cells.length > 0;
      if (!arrow || isDragging) extend(focus);
      if (event.key === 'Escape') drop();
      else if (event.key === 'Enter' || (event.key === ' ' && isDragging)) finish();
      redraw();
    },
  };
}
