// Fingers and mice on the board.

/** @import { GamePage } from 'messages' */
/** @import { Layout, Point } from '../art/layout.js' */
/** @import { Props } from '../dom.js' */

import { distance } from '../art/layout.js';
import { redraw } from '../frame.js';
import { act } from '../link.js';
import { hurry } from './clock.js';
import * as picking from './picking.js';

/** In pixels: how far a finger may miss a place, and how far it may slip without dragging. */
const REACH = 28;
const SLIP = 9;
/** In milliseconds. */
const DOUBLE_TAP = 350;

/** @type {{ point: Point, time: number, question: string } | undefined} */
let lastTap;

/** @type {{ start: Point, source: number | undefined } | undefined} */
let press;
/**
 * Where the pawn in hand is, while it is dragged.
 * @type {Point | undefined}
 */
export let dragged;

/** @param {PointerEvent & { currentTarget: SVGSVGElement }} event */
function locate({ currentTarget, clientX, clientY }) {
  const toBoard = currentTarget.getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
  return { point: { x, y }, pixel: toBoard?.a ?? 1 };
}

/** @type {(page: GamePage, layout: Layout, point: Point, reach: number) => void} */
function tap({ view, has_guides }, layout, point, reach) {
  const everywhere = layout.boxes.map((_, place) => place);
  const isTaken = (/** @type {number} */ place) => view.scene.position.some((pawns) => pawns.includes(place));
  // Two seats' pools can lie on one spot, and the mover's is the one that is meant.
  const isOwn = (/** @type {number} */ place) =>
    Number(layout.equipment.squares[place].owner === view.table.seat);
  const touched = picking.nearest(
    layout,
    everywhere.sort((a, b) => isOwn(b) - isOwn(a)),
    point,
    reach,
  );
  if (view.mode === 'Animating') hurry();
  else if (view.mode === 'Revealing') act('Confirm');
  else if (view.mode === 'Choosing' && has_guides) {
    // A tap right on a pawn means that pawn, and not one beside it.
    const pawn = picking.nearest(layout, everywhere.filter(isTaken), point, 0);
    if (!picking.tap(layout, point, pawn === undefined ? reach : 0) && pawn !== undefined) act({ Why: pawn });
  } else if (touched !== undefined) act({ Place: touched });
}

/**
 * Whether a tap is the second half of a double one, and the question has changed under the finger.
 * @type {(page: GamePage, point: Point, reach: number) => boolean}
 */
function isStray({ view, legs }, point, reach) {
  const before = lastTap;
  lastTap = { point, time: performance.now(), question: JSON.stringify([view.turn, legs]) };
  if (!before || before.question === lastTap.question) return false;
  return lastTap.time - before.time < DOUBLE_TAP && distance(point, before.point) < reach;
}

function letGo() {
  press = dragged = undefined;
  redraw();
}

/**
 * The listeners of a board.
 * @param {GamePage} page
 * @param {Layout} layout
 * @returns {Props}
 */
export function touchable(page, layout) {
  return {
    onpointerdown: (event) => {
      if (event.button !== 0) return;
      const { point, pixel } = locate(event);
      event.currentTarget.setPointerCapture(event.pointerId);
      press = { start: point, source: picking.nearest(layout, picking.sources(), point, REACH * pixel) };
    },
    onpointermove: (event) => {
      const { point, pixel } = locate(event);
      if (press?.source !== undefined && (dragged || distance(point, press.start) > SLIP * pixel)) {
        if (!dragged) picking.hold(press.source);
        dragged = point;
        redraw();
      }
      const { legs } = picking.meaning(layout, point, REACH * pixel);
      if (legs.length === 1 || picking.held === undefined)
        picking.preview(legs.length === 1 ? legs[0] : undefined);
    },
    onpointerup: (event) => {
      const { point, pixel } = locate(event);
      const isTap = press && distance(point, press.start) <= SLIP * pixel;
      if (dragged) picking.drop(layout, point, REACH * pixel);
      else if (isTap && !isStray(page, point, SLIP * pixel)) tap(page, layout, point, REACH * pixel);
      letGo();
    },
    onpointercancel: letGo,
  };
}
