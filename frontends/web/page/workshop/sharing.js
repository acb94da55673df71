// The ways to hand a game on, and its printed sheets.

/** @import { WorkshopPage } from 'messages' */
/** @import { Child } from '../dom.js' */

import { board, pointNumbers } from '../art/board.js';
import { layOut } from '../art/layout.js';
import { legend } from '../art/marks.js';
import { h } from '../dom.js';
import { button } from '../widgets/controls.js';
import { icon } from '../widgets/icons.js';
import { askForLink } from '../widgets/sharing.js';
import { order } from './orders.js';

/** Rules of more letters than this are printed in two columns of small type, to fit one sheet. */
const LONG_RULES = 1500;

/** @param {WorkshopPage} page */
export function sharing({ game, can_invite }) {
  /** @type {(label: Child, help: string, deed: () => void, disabled?: boolean) => ReturnType<typeof h>} */
  const way = (label, help, deed, disabled = !game) =>
    h('li.way-out', {}, button(label, deed, { disabled }), h('p.quiet', {}, help));
  return h(
    'ul.panel',
    {},
    way(
      [icon('link'), 'Get a link'],
      'The whole game is in the link, so a friend needs nothing else.',
      askForLink,
    ),
    can_invite &&
      way([icon('people'), 'Invite friends'], 'Play it together now, each on your own device.', () =>
        order('Invite'),
      ),
    way([icon('print'), 'Print'], 'The board, the rules and any cards, for a real table.', () => print()),
    way(
      [icon('download'), 'Download'],
      'A small file to keep, or to open on another computer.',
      () => order('Download'),
      false,
    ),
    way(
      [icon('saved'), 'Finish'],
      'Put it among the games on the first screen. After a later change, finish it again.',
      () => order('Finish'),
    ),
  );
}

/** Only paper shows them. @param {WorkshopPage} page */
export function printSheets({ title, game }) {
  if (!game) return null;
  const { bounds } = layOut(game.equipment);
  // A wide board is largest on its side.
  const layout = layOut(game.equipment, bounds.width > 1.15 * bounds.height ? 1 : 0);
  const isLong = game.rules.join('').length > LONG_RULES;
  return h(
    'div.printed',
    {},
    h(
      'section.board-sheet',
      {},
      h('h1', {}, title),
      board(layout, {}, undefined, pointNumbers(layout, 0)),
      legend(game.equipment),
    ),
    h(
      'section.rule-sheet',
      { class: isLong && 'long' },
      h('h1', {}, title),
      h('p', {}, game.about),
      h(
        'ul.rules',
        {},
        game.rules.map((rule) => h('li', {}, rule)),
      ),
    ),
    game.cards.length > 0 &&
      h(
        'ul.card-sheet',
        {},
        game.cards.map(([face, about]) => h('li', {}, h('b', {}, face), about)),
      ),
  );
}
