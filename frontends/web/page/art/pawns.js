// The pawns. Each seat has a shape or an emblem of its own, so that colour is never needed.

/** @import { Equipment } from 'messages' */
/** @import { Props, Tag } from '../dom.js' */
/** @import { Layout } from './layout.js' */
/** @import { Standing } from './standing.js' */

import { h } from '../dom.js';
import { layOut } from './layout.js';
import { stand } from './standing.js';

/** Turned pieces, seen from the side: a cone, a spool, a beehive, a tower, a mushroom and a crown. */
const FIGURES = [
  {
    outline: 'M-27 28C-24 8-12-10-6-22a10 10 0 1 1 12 0C12-10 24 8 27 28c0 13-54 13-54 0z',
    rings: 'M-22 13q22 11 44 0M-7-21q7 3 14 0',
  },
  {
    outline:
      'M-27-20c0-13 54-13 54 0 0 9-14 11-14 23s16 15 16 24c0 14-58 14-58 0 0-9 16-12 16-24s-14-14-14-23z',
    rings: 'M-27-20c0 12 54 12 54 0M-23 18q23 11 46 0',
  },
  {
    outline: 'M-28 26C-30-6-18-30 0-30S30-6 28 26c0 15-56 15-56 0z',
    rings: 'M-27 10q27 13 54 0M-24-7q24 11 48 0',
  },
  { outline: 'M-22 29L-16-18 0-38 16-18 22 29c0 11-44 11-44 0z', rings: 'M-16-18q16 8 32 0M0-13V36' },
  {
    outline: 'M-31-4C-31-42 31-42 31-4 22 0 10 0 10 2l8 27c0 10-36 10-36 0L-10 2C-10 0-22 0-31-4z',
    rings: 'M-10 1q10 3 20 0M-15 20q15 7 30 0',
  },
  { outline: 'M-22 29L-29-28-12-10 0-36 12-10 29-28 22 29c0 11-44 11-44 0z', rings: 'M-24 13q24 11 48 0' },
];

/** What is on top of a disc: a ring, a diamond, a triangle, a cross, a star and two bars. */
const EMBLEMS = [
  'M-17 0a17 17 0 1 0 34 0 17 17 0 1 0-34 0M-8 0a8 8 0 1 1 16 0 8 8 0 1 1-16 0',
  'M0-20L18 0 0 20-18 0z',
  'M0-20L19 13H-19z',
  'M-6-18H6v12h12V6H6v12H-6V6h-12V-6h12z',
  'M0-22L6-8 21-7 9 3 13 18 0 10-13 18-9 3-21-7-6-8z',
  'M-17-15h34v11h-34zM-17 4h34v11h-34z',
];

/** The skirt of a boxed game's pawn, whose head has the emblem. */
const SKIRT = 'M-12-6C-13 12-33 18-33 31c0 15 66 15 66 0C33 18 13 12 12-6z';

/** @type {(layout: Layout, seat: number) => Tag[]} */
function piece({ finish, ground }, seat) {
  if (finish === 'bright') {
    return [
      h('ellipse.shadow', { cx: 7, cy: 37, rx: 38, ry: 13 }),
      h('g.outline', {}, h('path', { d: SKIRT }), h('circle', { cy: -20, r: 26 })),
      h('path.figure', { d: SKIRT }),
      h('path', { d: SKIRT, fill: 'url(#turned)' }),
      h('circle.figure', { cy: -20, r: 26 }),
      h('circle', { cy: -20, r: 26, fill: 'url(#gloss)' }),
      h('path.emblem', { d: EMBLEMS[seat], transform: 'translate(0 -20) scale(0.8)' }),
    ];
  }
  if (ground === 'points') {
    return [
      h('circle.shadow', { cx: 2, cy: 4, r: 40 }),
      h('circle.disc', { r: 38 }),
      h('circle', { r: 38, fill: 'url(#gloss)', opacity: 0.6 }),
      // One side's are turned with a ring, and the other's with a dimple.
      ...(seat % 2 ? [29, 9] : [29, 22]).map((r) => h('circle.rings', { r })),
    ];
  }
  if (ground === 'tiles' && finish !== 'shell') {
    const { outline, rings } = FIGURES[seat];
    return [
      h('ellipse.shadow', { cx: 6, cy: 33, rx: 32, ry: 11 }),
      h('path.figure', { d: outline }),
      h('path', { d: outline, fill: 'url(#turned)' }),
      h('path.rings', { d: rings }),
    ];
  }
  return [
    h('circle.shadow', { cx: 2, cy: 6, r: 41 }),
    h('circle.rim', { cy: 3, r: 38 }),
    h('circle.disc', { cy: -2, r: 38 }),
    h('circle', { cy: -2, r: 38, fill: 'url(#sheen)' }),
    h('circle.groove', { cy: -2, r: 29 }),
    h('path.emblem', { d: EMBLEMS[seat], transform: 'translate(0 -2)' }),
  ];
}

/** A disc that has been put away in a tray. */
function onEdge(/** @type {number} */ angle) {
  const slab = { x: -38, y: -14, width: 76, height: 28, rx: 7, transform: `rotate(${angle})` };
  return [h('rect.disc', slab), h('rect', { ...slab, fill: 'url(#turned)' })];
}

/** @param {Pick<Standing, 'x' | 'y' | 'scale'>} standing */
export const transformOf = ({ x, y, scale }) => `translate(${x}px, ${y}px) scale(${scale})`;

/**
 * @param {Layout} layout
 * @param {Standing} standing
 * @param {Props} props
 * @param {boolean} canMove
 */
export function pawn(layout, standing, props = {}, canMove = false) {
  const { id, seat, count, edge } = standing;
  const badge =
    count && h('g.count', { transform: 'translate(28 27)' }, h('circle', { r: 18 }), h('text', {}, count));
  const style = { transform: transformOf(standing) };
  const halo = canMove && h('g.halo', {}, h('circle.edge', { r: 47 }), h('circle', { r: 47 }));
  return h(
    `g.pawn.${layout.equipment.sides[seat].colour}`,
    { key: id, style, ...props },
    halo,
    h(
      'g.piece',
      { class: layout.equipment.squares[standing.place].is_pinned && 'pinned' },
      edge === undefined ? piece(layout, seat) : onEdge(edge),
    ),
    badge,
  );
}

/**
 * @param {Layout} layout
 * @param {number[][]} places Each seat's.
 */
export function pawnsAtRest(layout, places) {
  const pawns = places.flatMap((own, seat) =>
    own.map((place, index) => ({ id: `${seat}.${index}`, seat, place })),
  );
  return h(
    'g',
    {},
    stand(layout, pawns).map((standing) => pawn(layout, standing)),
  );
}

/**
 * A pawn that stands for its seat, beside a name.
 * @param {Equipment} equipment
 * @param {number} seat
 */
export const token = (equipment, seat) =>
  h(
    `svg.token.pawn.${equipment.sides[seat].colour}`,
    { viewBox: '-48 -50 96 100', 'aria-hidden': true },
    piece(layOut(equipment), seat),
  );
