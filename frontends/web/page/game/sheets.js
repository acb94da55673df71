// The sheets of a game: its rules, and all else that can be done.

/** @import { Action, Equipment, Fixtures, GamePage, View } from 'messages' */

import { legend } from '../art/marks.js';
import { h } from '../dom.js';
import { act, send } from '../link.js';
import { button, capitalised } from '../widgets/controls.js';
import { closeDialog, dialog, openDialog } from '../widgets/dialog.js';
import { askForLink } from '../widgets/sharing.js';
import { log } from './panels.js';

/**
 * A text that is selected whole at a touch. The position editor reads it back.
 * @param {GamePage['identifiers'][number]} identifier
 */
const copyable = ({ title, text }) => h('p.copyable', {}, h('small', {}, title), h('code', {}, text));

/** @param {string[]} lines */
const list = (lines) =>
  h(
    'ul.rules',
    {},
    lines.map((line) => h('li', {}, line)),
  );

/** @param {GamePage} page */
export const discardsSheet = ({ odds }) => dialog('Discards', () => list(odds));

/**
 * @param {Fixtures} fixtures
 * @param {GamePage} page
 */
export function rulesSheet({ equipment, variant, rules }, { odds, words, identifiers }) {
  return dialog('Rules', () => [
    h('h3', {}, variant),
    legend(equipment),
    list(rules),
    h('h3', {}, 'The odds'),
    list(odds),
    h('h3', {}, 'The board in words'),
    list(words),
    h('h3', {}, 'The position, to copy'),
    identifiers.map(copyable),
  ]);
}

/** @param {GamePage} page */
export function moreSheet({ view, seats }) {
  const row = (/** @type {string} */ label, /** @type {() => void} */ deed) =>
    button(capitalised(label), () => {
      closeDialog();
      deed();
    });
  const action = (/** @type {Action} */ { label, input }) => row(label, () => act(input));
  return dialog('More', () =>
    h(
      'div.choices',
      {},
      row('rules', () => openDialog('Rules')),
      row('earlier turns', () => openDialog('Earlier turns')),
      view.actions.filter(({ is_main }) => !is_main).map(action),
      seats.length > 0 && [
        row('players', () => openDialog('Players')),
        row('download the game', () => send({ Download: null })),
      ],
      row('send this game as a link', askForLink),
      row('make your own from this', () => send({ Workshop: { Remake: null } })),
      row('options', () => openDialog('Options')),
    ),
  );
}

/**
 * The log, for a screen that has no room for it beside the board.
 * @param {View} view
 * @param {Equipment} equipment
 */
export const logSheet = (view, equipment) => dialog('Earlier turns', () => log(view, equipment));
