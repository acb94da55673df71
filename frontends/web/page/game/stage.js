// The board in play: its pawns, and whatever is lit.

/** @import { Celebration, GamePage, Equipment, Scene } from 'messages' */
/** @import { Layout, Point } from '../art/layout.js' */
/** @import { Standing } from '../art/standing.js' */

import { board, pointNumbers } from '../art/board.js';
import { degrees, distance, isLong, layOut, rectangle } from '../art/layout.js';
import { pawn, token } from '../art/pawns.js';
import { baseOf } from '../art/standing.js';
import { h } from '../dom.js';
import { redraw } from '../frame.js';
import { still } from './clock.js';
import { follow, hop } from './motion.js';
import { held, legsFrom, offers, previewed, sources } from './picking.js';
import { dragged, touchable } from './touch.js';

const CONFETTI = ['red', 'gold', 'turquoise', 'blue', 'green'];

const upright = matchMedia('(orientation: portrait) and (max-width: 700px)');
upright.addEventListener('change', redraw);

/** @type {(layout: Layout, place: number, kind: string) => ReturnType<typeof h>} */
function glow({ boxes, ground }, place, kind) {
  const shape = rectangle(boxes[place], -6, ground === 'stations' ? 50 : 12);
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
 * Where an arrow meets a place. On a point that is near its base, where the pawns are.
 * @type {(layout: Layout, place: number) => Point}
 */
function anchor({ boxes, ground }, place) {
  const { base, inward } = baseOf(boxes[place]);
  return ground === 'points' ? { x: base.x + 140 * inward.x, y: base.y + 140 * inward.y } : boxes[place];
}

/** @type {(from: Point, to: Point, hurts: boolean) => ReturnType<typeof h>} */
function arrow(from, to, hurts) {
  const length = distance(from, to);
  const bow = Math.min(110, 26 + length / 5) * (to.x < from.x ? 1 : -1);
  const shaft = `M26 ${bow / 4}Q${length / 2} ${bow} ${length - 22} ${bow / 5}`;
  const head = {
    d: 'M-16-14L4 0-16 14',
    transform: `translate(${length - 22} ${bow / 5}) rotate(${degrees({ x: length / 2, y: bow }, { x: length - 22, y: bow / 5 })})`,
  };
  const paths = [h('path', { d: shaft }), h('path', head)];
  return h(
    'g.arrow',
    { class: hurts && 'hurts', transform: `translate(${from.x} ${from.y}) rotate(${degrees(from, to)})` },
    h('g.edge', {}, paths),
    paths,
  );
}

/** @param {Layout} layout */
function targets(layout) {
  const legs =
    held !== undefined ? legsFrom(held) : previewed ? [previewed] : offers.length === 1 ? offers : [];
  return legs.map(({ trip }) => trip && glow(layout, trip[2], 'target'));
}

/** @type {(layout: Layout, scene: Scene, isGuided: boolean) => ReturnType<typeof h>[]} */
function pawns(layout, scene, isGuided) {
  const all = follow(layout, scene);
  const seatAt = (/** @type {number} */ place) => legsFrom(place)[0].trip?.[0];
  const movable = sources().map((place) =>
    all.findLast((it) => it.place === place && it.seat === seatAt(place)),
  );
  const draw = (/** @type {Standing} */ standing) => {
    const canMove = movable.includes(standing);
    const isHeld = canMove && standing.place === held;
    const shown = isHeld && dragged ? { ...standing, ...dragged, scale: 1.25, count: undefined } : standing;
    const time = isHeld && dragged ? 0 : scene.flying ? still?.[1] : undefined;
    const props = {
      class: isHeld && 'held',
      'data-place': standing.place,
      after: (/** @type {Element} */ element) => hop(element, shown, time),
    };
    return pawn(layout, shown, props, canMove && isGuided);
  };
  const isInHand = (/** @type {Standing} */ standing) => Number(standing.place === held);
  return all.sort((a, b) => isInHand(a) - isInHand(b)).map(draw);
}

/** Each hint's rank, on the pawn that it moves. */
function ranks(/** @type {Layout} */ { boxes }, /** @type {Scene['cues']} */ cues) {
  const first = cues.filter(
    (cue) => cue.key && cue === cues.find(({ place, key }) => key && place === cue.place),
  );
  return first.map(({ place, key }) =>
    h(
      'g.count.rank',
      { transform: `translate(${boxes[place].x + 28} ${boxes[place].y - 30})` },
      h('circle', { r: 20 }),
      h('text', {}, key),
    ),
  );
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
 * @param {Equipment} equipment
 */
export function stage(page, equipment) {
  const { view, has_guides, words } = page;
  const layout = layOut(equipment, view.scene.quarter_turns + Number(isLong(equipment) && upright.matches));
  const scene = still?.[0] ?? view.scene;
  // With guides the page lights a pawn's targets itself, without asking.
  const isPicking = view.mode === 'Choosing' && has_guides;
  const cues = scene.cues.filter(({ glow }) => !isPicking || glow === 'Trail');
  const trip = isPicking && previewed?.trip;
  const picture = board(
    layout,
    { key: layout, role: 'img', 'aria-label': `The board. ${words.join(' ')}`, ...touchable(page, layout) },
    pointNumbers(layout, scene.viewer),
    h('g', {}, glows(layout, cues), isPicking && targets(layout)),
    h('g', {}, pawns(layout, scene, isPicking)),
    trip &&
      trip[1] !== trip[2] &&
      arrow(anchor(layout, trip[1]), anchor(layout, trip[2]), previewed?.hurts ?? false),
    h('g', {}, 'Hints' in view.prompt && ranks(layout, cues)),
  );
  return h('div.stage', {}, picture, view.celebration && celebration(equipment, view.celebration));
}
