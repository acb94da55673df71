// What joins squares and what parts them: slides, ladders, snakes, walls, and the signs that show which way to go.

/** @import { Layout, Point } from './layout.js' */

import { h } from '../dom.js';
import { CELL, degrees, distance, innerSteps } from './layout.js';

const SNAKE_COLOURS = ['green', 'clay', 'lapis', 'turquoise', 'red'];

/** Lays what is drawn from the origin to the right along the way between two points. */
const along = (/** @type {Point} */ from, /** @type {Point} */ to) =>
  `translate(${from.x} ${from.y}) rotate(${degrees(from, to)})`;

/** @type {(from: Point, to: Point) => ReturnType<typeof h>} */
function ladder(from, to) {
  const length = distance(from, to);
  const rungs = Math.round(length / 34);
  let d = `M8-15H${length - 8}M8 15H${length - 8}`;
  for (let rung = 0.5; rung < rungs; rung++) d += `M${8 + (rung * (length - 16)) / rungs}-15v30`;
  return h('g.ladder', { transform: along(from, to) }, h('path.edge', { d }), h('path', { d }));
}

/** @type {(from: Point, to: Point, index: number) => ReturnType<typeof h>} */
function snake(from, to, index) {
  const length = distance(from, to);
  const bends = Math.max(2, Math.round(length / 105));
  const spine = Array.from({ length: 14 * bends + 1 }, (_, step) => {
    const share = step / (14 * bends);
    const sway = 22 * Math.min(1, 5 * share) * Math.sin(share * bends * Math.PI);
    return { x: share * length, y: index % 2 ? sway : -sway, girth: 1 + 11 * Math.min(1, 2.2 * (1 - share)) };
  });
  const side = (/** @type {number} */ way) =>
    spine.map(({ x, y, girth }) => `${x.toFixed(1)},${(y + way * girth).toFixed(1)}`);
  return h(
    `g.snake.${SNAKE_COLOURS[index % SNAKE_COLOURS.length]}`,
    { transform: along(from, to) },
    h('path.tongue', { d: 'M-16 0h-12l-7-5m7 5l-7 5' }),
    h('polygon', { points: [...side(1), ...side(-1).reverse()].join(' ') }),
    h('polyline', { points: side(0).slice(3, -4).join(' ') }),
    h('ellipse', { rx: 21, ry: 16 }),
    [-7, 7].map((cy) => h('circle', { cx: -6, cy, r: 3.6 })),
  );
}

/** @type {(boxes: Point[], colour: string | null) => ReturnType<typeof h>} */
function slide(boxes, colour) {
  const end = boxes[boxes.length - 1];
  const points = boxes.map(({ x, y }) => `${x},${y}`).join(' ');
  const shapes = [
    h('polyline', { points }),
    h('circle', { cx: end.x, cy: end.y, r: 26 }),
    h('path', { d: 'M-22-27L30 0-22 27z', transform: along(boxes[0], boxes[1]) }),
  ];
  return h(
    `g.slide.${colour ?? 'gold'}`,
    {},
    h('g.edge', {}, shapes),
    shapes,
    h('polyline.shine', { points }),
    h('circle.eye', { cx: end.x, cy: end.y, r: 11 }),
  );
}

/**
 * Slides, ladders and snakes, which lie over the squares.
 * @param {Layout} layout
 */
export function shortCuts({ equipment, boxes }) {
  const slides = equipment.squares.filter((square) => square.slide.length > 1);
  const jumps = equipment.squares.flatMap(({ jump }, place) =>
    jump ? [{ from: boxes[place], to: boxes[jump[0]], climbs: jump[1] }] : [],
  );
  return [
    ...slides.map((square) =>
      slide(
        square.slide.map((place) => boxes[place]),
        square.tint,
      ),
    ),
    ...jumps.filter(({ climbs }) => climbs).map(({ from, to }) => ladder(from, to)),
    ...jumps.filter(({ climbs }) => !climbs).map(({ from, to }, index) => snake(from, to, index)),
  ];
}

/**
 * A trail wherever a short cut leaves the track. On a board of stations, the roads show that already.
 * @param {Layout} layout
 */
export function trails({ equipment, boxes, ground }) {
  const trail = (/** @type {number[]} */ [from, to]) => {
    const [start, end] = [0.2 * CELL, distance(boxes[from], boxes[to]) - 0.2 * CELL];
    const d = `M${start} 0H${end}m-15-13L${end} 0l-15 13`;
    return h(
      'g.trail',
      { transform: along(boxes[from], boxes[to]) },
      h('path.edge', { d }),
      h('path', { d }),
    );
  };
  return ground === 'tiles' && equipment.forks.map(trail);
}

/**
 * Lines for the steps between squares that do not touch, which lie under them.
 * @param {Layout} layout
 */
export function roads({ equipment, boxes, ground }) {
  const isDrawn = (/** @type {number[]} */ [from, to]) =>
    ground === 'stations' || distance(boxes[from], boxes[to]) > 1.5 * CELL;
  const steps = ground === 'points' ? [] : innerSteps(equipment).filter(isDrawn);
  return h('path.road', {
    d: steps.map(([from, to]) => `M${boxes[from].x} ${boxes[from].y}L${boxes[to].x} ${boxes[to].y}`).join(''),
  });
}

/**
 * A wall between squares that lie side by side with no step between them, so that the track reads as a track.
 * @param {Layout} layout
 */
export function walls({ equipment, boxes, ground }) {
  const squares = equipment.squares.flatMap(({ kind, cell }, place) =>
    kind === 'square' && cell === place ? [place] : [],
  );
  const joined = new Set(equipment.steps.flatMap(([from, to]) => [`${from} ${to}`, `${to} ${from}`]));
  const wall = (/** @type {number} */ one, /** @type {number} */ other) => {
    const [a, b] = [boxes[one], boxes[other]];
    if (one > other || distance(a, b) !== CELL || joined.has(`${one} ${other}`)) return '';
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    return `M${(a.x + b.x - dy) / 2} ${(a.y + b.y - dx) / 2}l${dy} ${dx}`;
  };
  const d = squares.flatMap((one) => squares.map((other) => wall(one, other))).join('');
  return ground === 'tiles' && h('path.wall', { d });
}

/**
 * An arrowhead wherever the way begins or turns, and every few steps, unless it is travelled in both directions.
 * @param {Layout} layout
 */
export function signposts({ equipment, boxes, ground }) {
  const steps = ground === 'points' ? [] : innerSteps(equipment);
  const heading = (/** @type {number[]} */ [from, to]) => (degrees(boxes[from], boxes[to]) + 362) % 360;
  const isOneWay = (/** @type {number[]} */ step) =>
    !steps.some(([from, to]) => to === step[0] && from === step[1]);
  const turns = (/** @type {number[]} */ step) =>
    !steps.some((before) => before[1] === step[0] && Math.abs(heading(before) - heading(step)) < 1);
  const hasTrail = (/** @type {number[]} */ step) =>
    ground === 'tiles' && equipment.forks.some(([from, to]) => from === step[0] && to === step[1]);
  const isWorthIt = (/** @type {number[]} */ step) =>
    isOneWay(step) && !hasTrail(step) && (turns(step) || step[0] % (steps.length > 40 ? 4 : 2) === 1);
  return steps.filter(isWorthIt).map(([from, to]) => {
    const middle = { x: (boxes[from].x + boxes[to].x) / 2, y: (boxes[from].y + boxes[to].y) / 2 };
    // On a large board the squares are small, and the signs must not be.
    const size = equipment.arms ? 1 : Math.max(1, Math.min(1.45, equipment.columns / 9, equipment.rows / 4));
    return h('path.signpost', {
      d: 'M-6-10L9 0-6 10z',
      transform: `${along(middle, boxes[to])} scale(${size})`,
    });
  });
}
