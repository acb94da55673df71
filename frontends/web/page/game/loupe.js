// Magnifying the part of a large board that is being chosen from.

/** @import { Box, Layout, Point } from '../art/layout.js' */

/** @typedef {Point & { zoom: number }} Lens What is at a point of the board is drawn at `zoom` times it, plus x and y. */

import { CELL, rectangle } from '../art/layout.js';
import { redraw } from '../frame.js';

/** In pixels: the side of a square that a finger cannot miss, and that of a magnified one. */
export const FINGER = 40;
const MAGNIFIED = 48;

/** @type {Lens} */
const WHOLE = { x: 0, y: 0, zoom: 1 };

export let lens = WHOLE;
/** The pixels to a unit of the whole board, and the part of the plane that the stage has room for. */
let stage = { scale: 1, view: { x: 0, y: 0, width: 1, height: 1 } };
/**
 * The places that the button has magnified since the board was last whole.
 * @type {Set<number>}
 */
let seen = new Set();

/** The side of a square in pixels, when the whole board is in view. */
export const squareSize = () => CELL * stage.scale;

/** Whether part of the board is magnified. */
export const isMagnified = () => lens.zoom > 1;

/** @type {(board: Element, layout: Layout) => void} */
export function measure(board, { bounds }) {
  const { width, height } = board.getBoundingClientRect();
  const scale = Math.min(width / bounds.width, height / bounds.height) || 1;
  const hasChanged = Math.abs(scale - stage.scale) > 0.005;
  stage = { scale, view: { ...bounds, width: width / scale, height: height / scale } };
  if (hasChanged) redraw();
}

/** @param {Lens} next */
function look(next) {
  lens = next;
  redraw();
}

/** Shows the whole board again. */
export function showWhole() {
  seen = new Set();
  look(WHOLE);
}

addEventListener('resize', showWhole);

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * The nearest lens to one that shows no more of the table than it must.
 * @type {(layout: Layout, wanted: Lens) => Lens}
 */
function onBoard({ bounds }, { x, y, zoom }) {
  const slack = (/** @type {'width' | 'height'} */ side) =>
    Math.abs(zoom * bounds[side] - stage.view[side]) / 2;
  const middle = { x: bounds.x * (1 - zoom), y: bounds.y * (1 - zoom) };
  return {
    x: clamp(x, middle.x - slack('width'), middle.x + slack('width')),
    y: clamp(y, middle.y - slack('height'), middle.y + slack('height')),
    zoom,
  };
}

/**
 * Magnifies about a point, which stays under the finger, as far as leaves some boxes in view.
 * @type {(layout: Layout, about: Point, kept?: Box[]) => void}
 */
export function magnify(layout, about, kept = []) {
  const view = rectangle(stage.view);
  /** @type {(edge: number, limit: number, middle: number) => number} */
  const reaches = (edge, limit, middle) =>
    (edge - middle) * (limit - middle) > 0 ? (limit - middle) / (edge - middle) : Infinity;
  const limits = kept
    .map((box) => rectangle(box))
    .flatMap(({ x, y, width, height }) => [
      reaches(x, view.x, about.x),
      reaches(x + width, view.x + view.width, about.x),
      reaches(y, view.y, about.y),
      reaches(y + height, view.y + view.height, about.y),
    ]);
  const zoom = Math.min(MAGNIFIED / squareSize(), ...limits);
  if (zoom < 1.2) return showWhole();
  look(onBoard(layout, { x: about.x * (1 - zoom), y: about.y * (1 - zoom), zoom }));
}

/**
 * Magnifies a point, and brings it as near to the middle as the edge of the board allows.
 * @type {(layout: Layout, point: Point) => void}
 */
function centre(layout, point) {
  const zoom = MAGNIFIED / squareSize();
  look(onBoard(layout, { x: stage.view.x - zoom * point.x, y: stage.view.y - zoom * point.y, zoom }));
}

/**
 * Slides a magnified board by so many pixels.
 * @type {(layout: Layout, by: Point) => void}
 */
export function pan(layout, by) {
  look(onBoard(layout, { ...lens, x: lens.x + by.x / stage.scale, y: lens.y + by.y / stage.scale }));
}

/** @param {Box} box */
function isInView({ x, y, width, height }) {
  const { view } = stage;
  return (
    Math.abs(lens.zoom * x + lens.x - view.x) + (lens.zoom * width) / 2 <= view.width / 2 &&
    Math.abs(lens.zoom * y + lens.y - view.y) + (lens.zoom * height) / 2 <= view.height / 2
  );
}

/**
 * Magnifies the next of some places that has not been seen large, and after the last shows the whole board.
 * @type {(layout: Layout, places: number[]) => void}
 */
export function magnifyNext(layout, places) {
  const isLarge = lens.zoom * squareSize() >= FINGER;
  for (const place of places) if (isLarge && isInView(layout.boxes[place])) seen.add(place);
  const next = places.find((place) => !seen.has(place));
  if (next === undefined && isMagnified()) return showWhole();
  if (next !== undefined) seen.add(next);
  centre(layout, next === undefined ? stage.view : layout.boxes[next]);
}
