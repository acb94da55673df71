// Whether it is a good game: in words, as each side's share, and drawn on the board.

/** @import { Equipment, Findings, ShareRow, WorkshopPage } from 'messages' */

import { board } from '../art/board.js';
import { layOut } from '../art/layout.js';
import { h } from '../dom.js';
import { send } from '../link.js';
import { button, waiting } from '../widgets/controls.js';
import { edit, order } from './orders.js';

/** In milliseconds: how often to ask how far the learning has come. */
const GLANCE = 700;
let glance = 0;

function glanceSoon() {
  clearTimeout(glance);
  glance = setTimeout(() => send({ Wake: GLANCE }), GLANCE);
}

/** @type {(row: ShareRow, index: number, all: ShareRow[]) => ReturnType<typeof h>} */
function share({ name, colour, text, range: [low, value, high] }, _, all) {
  // An even share lies in the middle.
  const at = (/** @type {number} */ part) => `${Math.min(100, 50 * all.length * part)}%`;
  const style = { '--low': at(low), '--value': at(value), '--high': at(high) };
  return h(
    `li.share.${colour}`,
    {},
    h('b', {}, name),
    h('span.bar', { style }, h('i', {})),
    h('span', {}, text),
  );
}

/** @type {(equipment: Equipment, findings: Findings | null) => ReturnType<typeof h>} */
function markedBoard(equipment, findings) {
  const layout = layOut(equipment);
  const at = (/** @type {number} */ place) => ({
    transform: `translate(${layout.boxes[place].x} ${layout.boxes[place].y})`,
  });
  return board(
    layout,
    { 'aria-hidden': true },
    undefined,
    findings?.hits.map(([place, part]) => h('circle.hits', { ...at(place), r: 42 * Math.sqrt(part) })),
    findings?.unvisited.map((place) => h('circle.unvisited', { ...at(place), r: 38 })),
  );
}

/** @type {(title: string, sentences: string[]) => import('../dom.js').Child} */
const points = (title, sentences) =>
  sentences.length > 0 && [
    h('h3', {}, title),
    h(
      'ul.rules',
      {},
      sentences.map((sentence) => h('li', {}, sentence)),
    ),
  ];

/** @param {Findings['remedies'][number]} remedy */
function remedy([index, change, effect]) {
  const take = () => {
    edit({ Remedy: index });
    order('Judge');
  };
  return h(
    'li.remedy',
    { key: index },
    h('p', {}, h('b', {}, change), h('small', {}, effect)),
    button('Do this', take, { 'aria-label': change }),
  );
}

/** @param {Findings} findings */
function told(findings) {
  const { is_running, is_complete, status, progress, headline, shares, remedies } = findings;
  return [
    h('h2', { 'aria-live': 'polite' }, headline),
    findings.trust && h('p', {}, findings.trust),
    shares.length > 0 && h('div', {}, h('h3', {}, 'Who wins how often'), h('ul', {}, shares.map(share))),
    h(
      'div.progress',
      { after: () => is_running && glanceSoon() },
      waiting({ text: status, share: progress, has_failed: false }),
      !is_complete && button(is_running ? 'Stop' : 'Go on', () => order(is_running ? 'Stop' : 'Judge')),
    ),
    remedies.length > 0 && h('div', {}, h('h3', {}, 'What would help'), h('ul', {}, remedies.map(remedy))),
    h(
      'div.stack',
      {},
      points('Since your last change', findings.comparisons),
      points('What it is like', findings.sentences),
    ),
  ];
}

/** @param {WorkshopPage} page */
export function verdict({ game, findings }) {
  if (!game)
    return h(
      'p.panel',
      {},
      'First mend the mistake. Then the computer plays your game many times, and tells you what it is like.',
    );
  return [
    h(
      'section.panel.verdict',
      {},
      findings ? told(findings) : button('Find out', () => order('Judge'), { class: 'primary' }),
    ),
    h(
      'aside.panel',
      {},
      h('div.thumb', {}, markedBoard(game.equipment, findings)),
      h(
        'small',
        {},
        'The larger a red disc, the more pawns are hit there. Hardly anybody lands in a dashed ring.',
      ),
    ),
  ];
}
