// What is lit on the board: squares, the way that a pawn would go, and what a lesson speaks of.

/** @import { Picking, Route, Scene } from 'messages' */
/** @import { Layout, Point } from '../art/layout.js' */
/** @import { Tag } from '../dom.js' */

import { CELL, degrees, distance, rectangle } from '../art/layout.js';
import { baseOf } from '../art/standing.js';
import { h } from '../dom.js';

/** @type {(layout: Layout, place: number, kind: string) => Tag} */
export function glow({ boxes, ground }, place, kind) {
  const shape = rectangle(boxes[place], kind === 'lesson' ? 5 : -6, ground === 'stations' ? 56 : 14);
  return h(`g.glow.${kind}`, { 'data-place': place }, h('rect.edge', shape), h('rect', shape));
}

/**
 * The places that the engine has lit.
 * @param {Layout} layout
 * @param {Scene['cues']} cues
 */
export const glows = (layout, cues) =>
  cues.filter((cue) => cue.glow !== 'None').map((cue) => glow(layout, cue.place, cue.glow.toLowerCase()));

/**
 * Where a line meets a place. On a point that is near its base, where the pawns are.
 * @type {(layout: Layout, place: number) => Point}
 */
function anchor({ boxes, ground }, place) {
  const { base, inward } = baseOf(boxes[place]);
  return ground === 'points' ? { x: base.x + 240 * inward.x, y: base.y + 240 * inward.y } : boxes[place];
}

/** @type {(from: Point, to: Point) => string} */
function bow(from, to) {
  const bend = Math.min(0.25, 110 / distance(from, to)) * (to.x < from.x ? 1 : -1);
  const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  return `${middle.x - bend * (to.y - from.y)} ${middle.y + bend * (to.x - from.x)}`;
}

/**
 * The way that a pawn would go: along the squares that it counts, or in a bow where it leaps.
 * @type {(layout: Layout, route: Route) => Tag}
 */
export function way(layout, { places, hurts }) {
  const stops = layout.ground === 'points' ? [places[0], places[places.length - 1]] : places;
  const points = stops.map((place) => anchor(layout, place));
  const step = (/** @type {Point} */ to, /** @type {number} */ index) => {
    const from = points[index];
    return distance(from, to) > 3 * CELL ? `Q${bow(from, to)} ${to.x} ${to.y}` : `L${to.x} ${to.y}`;
  };
  const d = `M${points[0].x} ${points[0].y}${points.slice(1).map(step).join('')}`;
  const [before, end] = points.slice(-2);
  const transform = end && `translate(${end.x} ${end.y}) rotate(${degrees(before, end)})`;
  const paths = [h('path', { d }), end && h('path', { d: 'M-14-14L4 0-14 14', transform })];
  return h('g.way', { class: hurts && 'hurts' }, h('g.edge', {}, paths), paths);
}

/**
 * On each pawn that can move, the name of its button. Its ring hides the square's own, and some boards print none.
 * @type {(layout: Layout, picking: Picking, scale: number) => Tag[]}
 */
export function tags({ boxes, bounds }, picking, scale) {
  const tag = (/** @type {[number, string]} */ [place, name]) => {
    const [width, height] = [16 + 14 * name.length, 30];
    // At a corner it hides the least of the pawns before and behind.
    const left = Math.max(boxes[place].x - 18 - scale * width, bounds.x - bounds.width / 2);
    const top = Math.max(boxes[place].y - 26 - scale * height, bounds.y - bounds.height / 2);
    return h(
      'g.tag',
      { transform: `translate(${left} ${top}) scale(${scale})` },
      h('rect', { width, height, rx: 9 }),
      h('text', { x: width / 2, y: height / 2 }, name),
    );
  };
  return picking.tags.map(tag);
}

/** Each hint's rank, on the pawn that it moves. */
export function ranks(/** @type {Layout} */ { boxes }, /** @type {Scene['cues']} */ cues) {
  const ranked = cues.filter(({ key }) => key && /\d/.test(key));
  const first = ranked.filter((cue) => cue === ranked.find(({ place }) => place === cue.place));
  return first.map(({ place, key }) =>
    h(
      'g.count.rank',
      { transform: `translate(${boxes[place].x + 28} ${boxes[place].y - 30})` },
      h('circle', { r: 20 }),
      h('text', {}, key),
    ),
  );
}
