// Fingers and mice on the board. This says only which square was touched: what that means is the engine's to say.

/** @import { GamePage } from 'messages' */
/** @import { Layout, Point } from '../art/layout.js' */
/** @import { Props } from '../dom.js' */

import { distance, gap } from '../art/layout.js';
import { redraw } from '../frame.js';
import { act } from '../link.js';
import { dismissNotices } from '../notices.js';
import { hurry } from './clock.js';
import { FINGER, isMagnified, magnify, pan, squareSize } from './loupe.js';

/** In pixels: how far a finger may miss a square, and how far it may slip without dragging. */
const REACH = 16;
const SLIP = 9;
/** In milliseconds. */
const DOUBLE_TAP = 350;

/**
 * @typedef {object} Touch
 * @property {Point} point Where it is on the board.
 * @property {Point} pixel Where it is on the screen.
 * @property {number} reach {@link REACH}, in the board's units.
 */

/** @type {{ pixel: Point, time: number, turn: string } | undefined} */
let lastTap;
/** @type {{ start: Point, latest: Point, square: number | undefined, pawn: number | undefined, hasMoved: boolean } | undefined} */
let press;
/**
 * The pawn that is being dragged: its place, and where it is now.
 * @type {{ from: number, point: Point } | undefined}
 */
export let dragged;

/** A pawn that has been let go stays there until the engine has said what becomes of it. */
export function settleDrag() {
  if (!press) dragged = undefined;
}

/** The squares that the pawn in hand can go to, or that the forced legs end on. */
export const targetsOf = (/** @type {GamePage} */ { picking }) =>
  picking?.routes.map(({ places }) => places[places.length - 1]) ?? [];

/** The squares that the next tap is expected on. */
export const choosable = (/** @type {GamePage} */ page) =>
  page.picking?.held === null ? [...page.picking.pawns, ...targetsOf(page)] : targetsOf(page);

/** @type {(event: PointerEvent & { currentTarget: SVGSVGElement }) => Touch} */
function locate({ currentTarget, clientX, clientY }) {
  // The lens may be on its way, and what counts is what is on the screen.
  const lens = new DOMMatrix(getComputedStyle(currentTarget.lastElementChild ?? currentTarget).transform);
  const toBoard = DOMMatrix.fromMatrix(currentTarget.getScreenCTM() ?? undefined)
    .multiply(lens)
    .inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
  return { point: { x, y }, pixel: { x: clientX, y: clientY }, reach: REACH * toBoard.a };
}

/**
 * Those of some places that are within reach, the nearest first, and one for each square.
 * @type {(layout: Layout, places: number[], touch: Touch) => number[]}
 */
function near({ boxes }, places, { point, reach }) {
  const within = places.filter((place) => gap(point, boxes[place]) <= reach);
  const isFirst = (/** @type {number} */ place) =>
    within.find((other) => distance(boxes[other], boxes[place]) === 0) === place;
  return [...new Set(within.filter(isFirst))].sort((a, b) => gap(point, boxes[a]) - gap(point, boxes[b]));
}

/**
 * The square under the finger. Beside the squares, it is one within reach, unless another is about as near.
 * @type {(layout: Layout, touch: Touch) => number | undefined}
 */
function squareAt(layout, touch) {
  const [first, second] = near(layout, [...layout.boxes.keys()], touch);
  const away = (/** @type {number} */ place) => gap(touch.point, layout.boxes[place]);
  const isInDoubt = second !== undefined && away(first) > 0 && away(second) - away(first) < touch.reach / 4;
  return isInDoubt ? undefined : first;
}

/** @type {(layout: Layout, places: number[], square: number | undefined) => boolean} */
const isAmong = ({ boxes }, places, square) =>
  square !== undefined && places.some((place) => distance(boxes[place], boxes[square]) === 0);

/**
 * The pawn that a touch picks up: the one under it, or else the only one near that can move. That plays nothing,
 * so a near miss can do no harm.
 * @type {(page: GamePage, layout: Layout, touch: Touch) => number | undefined}
 */
function pawnAt({ view, picking }, layout, touch) {
  const square = squareAt(layout, touch);
  if (isAmong(layout, view.scene.position.flat(), square)) return square;
  const movable = near(layout, picking?.pawns ?? [], touch);
  return movable.length === 1 ? movable[0] : undefined;
}

/** @type {(page: GamePage, layout: Layout, touch: Touch) => void} */
function tap(page, layout, touch) {
  const { view, picking } = page;
  if (view.mode === 'Animating') return hurry();
  if (view.mode === 'Revealing') return act('Confirm');
  const square = squareAt(layout, touch);
  const isHolding = typeof picking?.held === 'number';
  const isMiss = !isAmong(layout, choosable(page), square);
  const meant = isMiss && !isHolding ? pawnAt(page, layout, touch) : undefined;
  // Among small squares a miss is as likely as a change of mind, so the finger gets another try at larger ones.
  const isCramped = squareSize() < FINGER && !isMagnified() && layout.ground !== 'points';
  const isOnPawn = isAmong(layout, picking?.pawns ?? [], square);
  if (
    isMiss &&
    !isOnPawn &&
    meant === undefined &&
    isCramped &&
    near(layout, choosable(page), touch).length > 0
  )
    return magnify(layout, touch.point);
  const place = meant ?? square;
  if (place !== undefined) act({ Place: place });
  else if (isHolding) act('Back');
}

/**
 * Whether a tap is the second half of a double one, and the question has changed under the finger.
 * @type {(page: GamePage, touch: Touch) => boolean}
 */
function isStray({ view, picking }, { pixel }) {
  const before = lastTap;
  const turn = JSON.stringify([view.turn, view.mode, picking?.held, picking && view.scene.position]);
  lastTap = { pixel, time: performance.now(), turn };
  if (!before || before.turn === turn) return false;
  return lastTap.time - before.time < DOUBLE_TAP && distance(pixel, before.pixel) < SLIP;
}

/** @type {(layout: Layout, touch: Touch) => void} */
function move(layout, { point, pixel }) {
  if (!press || (!press.hasMoved && distance(pixel, press.start) <= SLIP)) return;
  if (press.pawn !== undefined) {
    if (!press.hasMoved) act({ Drag: [press.pawn, press.pawn] });
    dragged = { from: press.pawn, point };
    redraw();
  } else if (isMagnified()) pan(layout, { x: pixel.x - press.latest.x, y: pixel.y - press.latest.y });
  press = { ...press, latest: pixel, hasMoved: true };
}

/**
 * Lets a pawn go. A finger that missed it, and ends on the square where it began, has only picked it up.
 * @type {(from: number, square: number | undefined) => void}
 */
const drop = (from, square) => act({ Drag: [from, square === press?.square ? from : (square ?? null)] });

/**
 * The listeners of a board.
 * @param {GamePage} page
 * @param {Layout} layout
 * @returns {Props}
 */
export function touchable(page, layout) {
  const canDrag = ['Choosing', 'Editing'].includes(page.view.mode);
  return {
    onpointerdown: (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      const touch = locate(event);
      event.currentTarget.setPointerCapture(event.pointerId);
      const square = squareAt(layout, touch);
      // On a magnified board, whoever drags beside a pawn means the board.
      const meant = canDrag ? pawnAt(page, layout, touch) : undefined;
      const pawn = isMagnified() && meant !== square ? undefined : meant;
      press = { start: touch.pixel, latest: touch.pixel, square, pawn, hasMoved: false };
    },
    onpointermove: (event) => event.isPrimary && move(layout, locate(event)),
    onpointerup: (event) => {
      if (!press || !event.isPrimary) return;
      const touch = locate(event);
      dismissNotices();
      if (!press.hasMoved && !isStray(page, touch)) tap(page, layout, touch);
      else if (dragged) drop(dragged.from, squareAt(layout, touch));
      press = undefined;
    },
    onpointercancel: () => {
      if (dragged) act({ Drag: [dragged.from, null] });
      press = undefined;
    },
  };
}
