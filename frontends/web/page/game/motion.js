// Pawns that move. A scene says only where pawns are, so this works out which one has gone where.

/** @import { Scene } from 'messages' */
/** @import { Layout } from '../art/layout.js' */
/** @import { Pawn, Standing } from '../art/standing.js' */

import { distance } from '../art/layout.js';
import { transformOf } from '../art/pawns.js';
import { stand } from '../art/standing.js';

const calm = matchMedia('(prefers-reduced-motion: reduce)');

/**
 * The pawns as they were last drawn, the latest to have moved last.
 * @type {Pawn[]}
 */
let pawns = [];
/** @type {WeakMap<Element, Standing>} */
const lastSeen = new WeakMap();

/** Forgets the pawns of another game. */
export function clearPawns() {
  pawns = [];
}

/**
 * Stands the pawns of a scene, moving as few as possible.
 * @param {Layout} layout
 * @param {Scene} scene
 */
export function follow(layout, { position, flying }) {
  const unclaimed = layout.equipment.opening.map((all, seat) => {
    const inTheAir = flying?.[0] === seat ? all.slice(position[seat].length).map(() => flying[1]) : [];
    return [...position[seat], ...inTheAir];
  });
  /** @type {Pawn[]} */
  const staying = [];
  /** @type {Pawn[]} */
  const leaving = [];
  for (const pawn of pawns) {
    const claim = unclaimed[pawn.seat].indexOf(pawn.place);
    if (claim >= 0) unclaimed[pawn.seat].splice(claim, 1);
    (claim >= 0 ? staying : leaving).push(pawn);
  }
  const arriving = unclaimed.flatMap((places, seat) => {
    const own = leaving.filter((pawn) => pawn.seat === seat);
    return places.map((place, index) => ({ id: own[index]?.id ?? `${seat}.${index}`, seat, place }));
  });
  pawns = [...staying, ...arriving];
  const level = (/** @type {Standing} */ { id }) => pawns.findIndex((pawn) => pawn.id === id);
  return stand(layout, pawns).sort((a, b) => level(a) - level(b));
}

/**
 * Lets a pawn hop from where it was last seen. It takes so many milliseconds, or else as long as the way needs.
 * @param {Element} element
 * @param {Standing} to
 * @param {number | undefined} milliseconds
 */
export function hop(element, to, milliseconds) {
  const from = lastSeen.get(element);
  lastSeen.set(element, to);
  if (!from || calm.matches || milliseconds === 0 || distance(from, to) === 0) return;
  const height = from.place === to.place ? 0 : Math.min(60, 0.25 * distance(from, to));
  const top = {
    x: (from.x + to.x) / 2,
    y: (from.y + to.y) / 2 - height,
    scale: ((from.scale + to.scale) / 2) * (1 + height / 200),
  };
  const duration = milliseconds ?? Math.min(420, 140 + distance(from, to) / 3);
  element.animate({ transform: [from, top, to].map(transformOf) }, { duration, easing: 'ease-in-out' });
}
