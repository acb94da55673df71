// The search tree, as a picture that unfolds from left to right.

/** @import { Equipment, TreePage, TreeRow, Unfolded } from 'messages' */

import { board, pointNumbers } from '../art/board.js';
import { layOut } from '../art/layout.js';
import { pawnsAtRest } from '../art/pawns.js';
import { h } from '../dom.js';
import { act } from '../link.js';
import { waiting } from '../widgets/controls.js';
import { glows } from './lights.js';

/** In pixels: a node, and the grid that nodes lie on. */
const NODE = { width: 204, height: 46 };
const PITCH = { x: 240, y: 54 };

/** @type {Record<string, string>} */
const SHAPES = {
  max: 'M0-9L10 8H-10z',
  min: 'M0 9L10-8H-10z',
  chance: 'M-9 0a9 9 0 1 0 18 0 9 9 0 1 0-18 0',
  leaf: 'M-7-7H7V7H-7z',
};

/** @type {WeakMap<Element, string>} */
const scrolledTo = new WeakMap();

/**
 * A first child lies beside its parent, and every other node on a new line.
 * @param {TreeRow[]} rows
 */
function arrange(rows) {
  /** @type {{ x: number, y: number }[]} */
  const ancestors = [];
  let line = -1;
  return rows.map(({ level }, index) => {
    if (level !== rows[index - 1]?.level + 1) line++;
    ancestors[level] = { x: level * PITCH.x, y: line * PITCH.y };
    return { ...ancestors[level], parent: ancestors[level - 1] };
  });
}

/** @type {(tree: Unfolded, equipment: Equipment) => ReturnType<typeof h>} */
function picture({ rows, cursor }, equipment) {
  const spots = arrange(rows);
  const width = Math.max(...spots.map(({ x }) => x)) + NODE.width;
  const height = spots[spots.length - 1].y + NODE.height;
  const branch = (/** @type {(typeof spots)[0]} */ { x, y, parent }) => {
    const [left, middle] = [x - PITCH.x + NODE.width, NODE.height / 2];
    return parent
      ? `M${left} ${parent.y + middle}C${x - 8} ${parent.y + middle} ${left + 8} ${y + middle} ${x} ${y + middle}`
      : '';
  };
  const node = (
    /** @type {TreeRow} */ { fold, seat, edge, odds, kind, mark, value },
    /** @type {number} */ row,
  ) => {
    const onclick = () => {
      if (row !== cursor) act({ Row: row });
      if (row === cursor || fold === 'Folded') act('Confirm');
    };
    const style = {
      left: `${spots[row].x}px`,
      top: `${spots[row].y}px`,
      width: `${NODE.width}px`,
      height: `${NODE.height}px`,
    };
    const state = {
      'aria-current': row === cursor,
      'aria-expanded': fold === 'Childless' ? undefined : fold === 'Unfolded',
    };
    return h(
      `button.node.${equipment.sides[seat].colour}`,
      { type: 'button', style, title: edge, onclick, ...state },
      h('svg', { viewBox: '-11 -11 22 22', 'aria-hidden': true }, h('path', { d: SHAPES[kind] })),
      h('span', {}, h('b', {}, edge), h('small', {}, [value, kind, odds, mark].filter(Boolean).join(' · '))),
    );
  };
  const reveal = (/** @type {Element} */ element) => {
    const state = `${cursor} ${rows.length}`;
    if (scrolledTo.get(element) !== state) {
      const nodes = element.querySelectorAll('.node');
      const hasChild = rows[cursor].fold === 'Unfolded';
      for (const row of [cursor + Number(hasChild), cursor])
        nodes[row].scrollIntoView({ block: 'nearest', inline: 'nearest' });
    }
    scrolledTo.set(element, state);
  };
  const branches = h(
    'svg.branches',
    { width, height, 'aria-hidden': true },
    h('path', { d: spots.map(branch).join('') }),
  );
  return h('div.panel.canvas', { after: reveal }, h('div', {}, branches, rows.map(node)));
}

/**
 * @param {TreePage} page
 * @param {Equipment} equipment
 */
export function tree({ scene, nodes }, equipment) {
  if ('Waiting' in nodes) return waiting(nodes.Waiting);
  const layout = layOut(equipment, scene.quarter_turns);
  const position = board(
    layout,
    { 'aria-hidden': true },
    undefined,
    pointNumbers(layout, scene.viewer),
    glows(layout, scene.cues),
    pawnsAtRest(layout, scene.position),
  );
  const words = [
    h('p', { 'aria-live': 'polite' }, nodes.Ready.account),
    h('p.quiet', {}, nodes.Ready.effort),
  ];
  return h('div.tree', {}, picture(nodes.Ready, equipment), h('div.aside', {}, position, words));
}
