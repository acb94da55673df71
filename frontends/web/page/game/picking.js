// Picking one of the legal legs that the engine has listed. Nothing is sent until a whole leg is known.

/** @import { Leg } from 'messages' */
/** @import { Layout, Point } from '../art/layout.js' */

/** @typedef {Leg & { index: number }} Offer */

import { gap } from '../art/layout.js';
import { redraw } from '../frame.js';
import { act } from '../link.js';

/** @type {Offer[]} */
export let offers = [];
/**
 * The place of the pawn that has been picked up.
 * @type {number | undefined}
 */
export let held;
/**
 * The leg whose result is shown.
 * @type {Offer | undefined}
 */
export let previewed;
/** The leg that hurts, and has been tapped once. */
let warnedOf = -1;
let decision = '';
/** A second tap must not be taken for the next leg, which has not been seen yet. */
let isSent = false;

/**
 * Takes in the legs that can be picked now.
 * @param {Leg[]} legs
 * @param {string} turn
 */
export function offer(legs, turn) {
  isSent = false;
  const next = JSON.stringify([turn, legs]);
  if (next === decision) return;
  decision = next;
  offers = legs.map((leg, index) => ({ ...leg, index }));
  held = previewed = undefined;
  warnedOf = -1;
}

/** The legs of the pawn on a place. */
export const legsFrom = (/** @type {number | undefined} */ place) =>
  offers.filter(({ trip }) => trip && trip[1] === place);

/** The places of the pawns that can move. */
export const sources = () => [...new Set(offers.flatMap(({ trip }) => (trip ? [trip[1]] : [])))];

/** @param {Offer | undefined} leg */
export function preview(leg) {
  if (leg === previewed) return;
  previewed = leg;
  redraw();
}

/** @param {number | undefined} place */
export function hold(place) {
  held = place;
  const legs = legsFrom(place);
  previewed = legs.length === 1 ? legs[0] : undefined;
  warnedOf = -1;
  redraw();
}

/** @param {Offer} leg */
export function take(leg) {
  if (!isSent) act({ Leg: leg.index });
  isSent = true;
}

/**
 * Takes a leg that was touched on the board. One that hurts is shown first, and needs a second touch.
 * @param {Offer} leg
 */
function takeWithCare(leg) {
  if (!leg.hurts || warnedOf === leg.index) return take(leg);
  hold(leg.trip?.[1]);
  previewed = leg;
  warnedOf = leg.index;
}

/**
 * Of some places, the one nearest to a point, unless it is out of reach.
 * @param {Layout} layout
 * @param {number[]} places
 * @param {Point} point
 * @param {number} reach
 */
export function nearest({ boxes }, places, point, reach) {
  const near = places.filter((place) => gap(point, boxes[place]) <= reach);
  return near.sort((a, b) => gap(point, boxes[a]) - gap(point, boxes[b])).at(0);
}

/** @param {Offer[]} legs */
const targetsOf = (legs) => legs.flatMap(({ trip }) => (trip ? [trip[2]] : []));

/**
 * What a touch at a point would mean: some legs that end there, or else a pawn's.
 * @param {Layout} layout
 * @param {Point} point
 * @param {number} reach
 * @returns {{ legs: Offer[], source?: number }}
 */
export function meaning(layout, point, reach) {
  const ending = (/** @type {Offer[]} */ legs, /** @type {number | undefined} */ place) =>
    legs.filter(({ trip }) => trip && trip[2] === place);
  // With no pawn in hand, only a touch right on a target means it.
  const target = held === undefined ? nearest(layout, targetsOf(offers), point, 0) : undefined;
  const place = nearest(
    layout,
    [...targetsOf(legsFrom(held)), ...sources()],
    point,
    target === undefined ? reach : 0,
  );
  if (place === undefined) return { legs: ending(offers, target) };
  const legs = ending(legsFrom(held), place);
  return legs.length > 0 ? { legs } : { legs: legsFrom(place), source: place };
}

/**
 * Deals with a tap, and says whether it meant anything.
 * @param {Layout} layout
 * @param {Point} point
 * @param {number} reach
 */
export function tap(layout, point, reach) {
  const { legs, source } = meaning(layout, point, reach);
  if (legs.length === 1) takeWithCare(legs[0]);
  else if (source !== undefined) hold(source === held ? undefined : source);
  // Several legs lead to the same place, and the list says how they differ.
  else if (legs.length === 0) hold(undefined);
  return legs.length > 0;
}

/**
 * Deals with the pawn in hand being let go.
 * @param {Layout} layout
 * @param {Point} point
 * @param {number} reach
 */
export function drop(layout, point, reach) {
  const { legs, source } = meaning(layout, point, reach);
  if (legs.length === 1 && source === undefined) takeWithCare(legs[0]);
}
