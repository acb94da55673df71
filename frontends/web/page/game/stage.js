// The board in play: its pawns, and whatever is lit.

/** @import { Celebration, GamePage, Equipment, Scene } from 'messages' */
/** @import { Layout } from '../art/layout.js' */
/** @import { Standing } from '../art/standing.js' */

import { board, pointNumbers } from '../art/board.js';
import { distance } from '../art/layout.js';
import { pawn, token } from '../art/pawns.js';
import { h } from '../dom.js';
import { still } from './clock.js';
import { glow, glows, ranks, tags, way } from './lights.js';
import { lens, measure, squareSize } from './loupe.js';
import { follow, hop } from './motion.js';
import { dragged, targetsOf, touchable } from './touch.js';

/** In pixels: a pawn that can move must catch the eye, however small its square. */
const SMALLEST_HALO = 28;
/** A tag is drawn for a square of so many pixels, and is no smaller on a smaller one. */
const TAGGED_SQUARE = 46;
const CONFETTI = ['red', 'gold', 'turquoise', 'blue', 'green'];

/** By how much a square falls short of so many pixels, if it does. */
const enlarged = (/** @type {number} */ pixels) => Math.max(1, pixels / (lens.zoom * squareSize()));

/** @type {(layout: Layout, scene: Scene, page: GamePage) => ReturnType<typeof h>[]} */
function pawns(layout, scene, { picking, view }) {
  const all = follow(layout, scene);
  /** The pawn on top of a square. Where colours or pools share that, it is one of the mover's that has yet to finish. */
  const topAt = (/** @type {number | null | undefined} */ place) => {
    if (typeof place !== 'number') return undefined;
    const there = all.filter((it) => distance(layout.boxes[it.place], layout.boxes[place]) === 0);
    const own = there.filter((it) => it.seat === view.table.seat);
    return (
      own.findLast((it) => it.place === place) ?? there.findLast((it) => it.place === place) ?? there.at(-1)
    );
  };
  const movable = picking?.pawns.map(topAt) ?? [];
  const inHand = topAt(view.mode === 'Editing' ? dragged?.from : picking?.held);
  const draw = (/** @type {Standing} */ standing) => {
    const isDragged = dragged && standing === inHand;
    const shown = isDragged ? { ...standing, ...dragged?.point, scale: 1.3, count: undefined } : standing;
    const time = isDragged ? 0 : scene.flying ? still?.[1] : undefined;
    const props = {
      class: standing === inHand && 'held',
      'data-place': standing.place,
      after: (/** @type {Element} */ element) => hop(element, shown, time),
    };
    return pawn(layout, shown, props, inHand ? standing === inHand : movable.includes(standing));
  };
  // A ring may be larger than its square, and must hide no neighbour.
  const isRinged = (/** @type {Standing} */ { place }) => movable.some((it) => it?.place === place);
  const height = (/** @type {Standing} */ it) => (it === inHand ? 2 : Number(!isRinged(it)));
  return all.sort((a, b) => height(a) - height(b)).map(draw);
}

/** @type {(equipment: Equipment, celebration: Celebration) => ReturnType<typeof h>} */
function celebration(equipment, { winner, headline, margin, is_festive }) {
  const scrap = (/** @type {unknown} */ _, /** @type {number} */ index) =>
    h(`i.${CONFETTI[index % CONFETTI.length]}`, {
      style: { left: `${(index * 37) % 100}%`, '--order': (index * 7) % 23 },
    });
  return h(
    'div.celebration',
    {},
    is_festive && Array.from({ length: 50 }, scrap),
    h('div.plaque', {}, token(equipment, winner), h('h2', {}, headline), h('p', {}, margin)),
  );
}

/**
 * @param {GamePage} page
 * @param {Layout} layout
 */
export function stage(page, layout) {
  const { view, picking, words } = page;
  const scene = still?.[0] ?? view.scene;
  // While a move is being chosen, the engine's other cues follow a terminal's cursor.
  const cues = scene.cues.filter(({ glow, key }) => (glow === 'Trail' ? !key : !picking));
  // On a board of points, several bows from one pawn would only hide its targets.
  const isCrowded = layout.ground === 'points' && picking?.held !== null;
  // A way that is only the start of a longer one needs no line of its own.
  const routes = picking?.routes.filter(
    ({ places }) =>
      !picking.routes.some(
        (other) => `${other.places},`.startsWith(`${places},`) && other.places.length > places.length,
      ),
  );
  const picture = board(
    layout,
    {
      key: layout,
      role: 'img',
      'aria-label': `The board. ${words.join(' ')}`,
      after: (element) => measure(element, layout),
      ...touchable(page, layout),
    },
    lens,
    pointNumbers(layout, scene.viewer),
    h('g', {}, glows(layout, cues)),
    h(
      'g',
      {},
      view.tip?.marks.map((place) => glow(layout, place, 'lesson')),
    ),
    h(
      'g',
      {},
      [...new Set(targetsOf(page))].map((place) => glow(layout, place, 'target')),
    ),
    h('g', {}, !isCrowded && routes?.map((route) => way(layout, route))),
    h('g', {}, pawns(layout, scene, page)),
    h('g', {}, picking && tags(layout, picking, enlarged(TAGGED_SQUARE))),
    h('g', {}, 'Hints' in view.prompt && ranks(layout, cues)),
  );
  const style = {
    '--shape': layout.bounds.height / layout.bounds.width,
    '--halo': enlarged(SMALLEST_HALO),
  };
  return h(
    'div.stage',
    { style },
    picture,
    view.celebration && celebration(layout.equipment, view.celebration),
  );
}
