// Sticks, cowries, pyramids, dice and cards, as they lie on the table.

/** @import { DrawArt } from 'messages' */
/** @import { Tag } from '../dom.js' */

import { h } from '../dom.js';

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** Each kind of lot, by whether it counts, and how wide it lies. */
const LOTS = {
  sticks: {
    width: 30,
    draw: (/** @type {boolean} */ isUp) => [
      h(isUp ? 'rect.pale' : 'rect.dark', { x: -10, y: -44, width: 20, height: 88, rx: 9 }),
      h('rect', {
        x: -10,
        y: -44,
        width: 20,
        height: 88,
        rx: 9,
        fill: isUp ? 'url(#sheen)' : 'url(#turned)',
        opacity: 0.6,
      }),
      isUp && h('path.carving', { d: 'M-6-30H6M-6-25H6M-6 25H6M-6 30H6M0-12L5 0 0 12-5 0z' }),
    ],
  },
  cowries: {
    width: 36,
    draw: (/** @type {boolean} */ isUp) => [
      h(isUp ? 'path.pale' : 'path.dark', {
        d: 'M0-25C12-25 17-4 17 6 17 18 8 25 0 25S-17 18-17 6C-17-4-12-25 0-25',
      }),
      isUp
        ? h('path.carving', { d: 'M0-21q4 20 0 42M-4-12h10M-3-5h10M-3 2h10M-3 9h10M-4 15h9' })
        : h('ellipse', { cy: 2, rx: 15, ry: 21, fill: 'url(#turned)', opacity: 0.6 }),
    ],
  },
  pyramids: {
    width: 46,
    draw: (/** @type {boolean} */ isUp) => [
      h('path.stone', { d: 'M0-26L25 17H-25z' }),
      h('path', { d: 'M0-26V3L-25 17z', fill: '#fff', opacity: 0.22 }),
      h('path', { d: 'M0 3L25 17H-25z', fill: '#000', opacity: 0.3 }),
      isUp && h('path.tip', { d: 'M0-8L10 9H-10z' }),
    ],
  },
};

const cube = () => h('rect.pale', { x: -32, y: -32, width: 64, height: 64, rx: 13 });
const pip = (/** @type {number} */ at) =>
  h('circle.pip', { cx: 17 * ((at % 3) - 1), cy: 17 * (Math.floor(at / 3) - 1), r: 6 });
const written = (/** @type {string} */ face, room = 100) =>
  h('text', { 'font-size': Math.min(42, room / face.length) }, face);

/** @type {(face: string, isKnown: boolean) => Tag[]} */
function card(face, isKnown) {
  const outline = { x: -34, y: -47, width: 68, height: 94, rx: 8 };
  const border = h('rect.border', { x: -29, y: -42, width: 58, height: 84, rx: 5 });
  if (!isKnown)
    return [
      h('rect.back', outline),
      border,
      h('path.border', { d: 'M0-26L18 0 0 26-18 0zM0-13L9 0 0 13-9 0z' }),
    ];
  return [h('rect.pale', outline), border, written(face, 88)];
}

/**
 * The things that make a draw, and how wide each lies.
 * @param {DrawArt} art
 * @param {boolean} isKnown
 * @param {number} turn
 */
function things(art, isKnown, turn) {
  switch (art.kind) {
    case 'lots': {
      const { width, draw } = LOTS[art.lots];
      return {
        width,
        all: Array.from({ length: art.of }, (_, index) => draw(isKnown && (index + turn) % art.of < art.up)),
      };
    }
    case 'dice':
      return {
        width: 80,
        all: art.pips.map((pips) => [
          cube(),
          ...(isKnown ? (PIPS[pips]?.map(pip) ?? [written(String(pips))]) : []),
        ]),
      };
    case 'number':
      return { width: 80, all: [[cube(), isKnown && written(art.face, 70)]] };
    case 'card':
      return { width: 80, all: [card(art.face, isKnown)] };
  }
}

/**
 * A draw. It tumbles or turns over whenever the turn or the draw changes.
 * @param {DrawArt[]} draws All that the game has.
 * @param {number | null} draw
 * @param {number} turn
 */
export function drawn(draws, draw, turn) {
  const art = draws[draw ?? 0];
  const { width, all } = things(art, draw !== null, turn);
  const lay = (/** @type {(typeof all)[0]} */ thing, /** @type {number} */ index) => {
    // Nothing falls quite straight, nor twice the same way.
    const tilt = 9 * Math.sin(2.4 * turn + 1.7 * index);
    const transform = `translate(${width * (index + 0.5)} ${tilt / 3}) rotate(${art.kind === 'card' ? tilt / 2 : tilt})`;
    return h(
      'g',
      { transform },
      h(art.kind === 'card' ? 'g.flips' : 'g.tumbles', { style: { '--order': index } }, thing),
    );
  };
  const viewBox = `-6 -52 ${width * all.length + 12} 104`;
  return h('svg.drawn', { key: `${turn} ${draw}`, viewBox, 'aria-hidden': true }, all.map(lay));
}
