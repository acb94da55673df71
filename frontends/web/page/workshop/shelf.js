// The user's own games, and the ways to begin one.

/** @import { OwnGame, ShelfPage } from 'messages' */
/** @import { Props } from '../dom.js' */

import { picture } from '../art/board.js';
import { h } from '../dom.js';
import { fileButton } from '../exchange.js';
import { send } from '../link.js';
import { button, header, iconButton, link } from '../widgets/controls.js';
import { order } from './orders.js';

/** @param {OwnGame} game */
function ownGame({ id, title, is_finished, has_mistake, equipment }) {
  const state = `${is_finished ? 'Finished' : 'A draft'}${has_mistake ? ', with a mistake' : ''}`;
  const discard = () =>
    confirm(`Delete ${title}? This cannot be undone.`) &&
    (is_finished ? send({ Uninstall: id }) : order({ Discard: id }));
  return h(
    'li.own-game',
    { key: id },
    h('div.thumb', {}, equipment && picture(equipment)),
    h('p', {}, h('b', {}, title), h('small', {}, state)),
    is_finished && !has_mistake && link('Play', `new/${id}`, { 'aria-label': `Play ${title}` }),
    link(is_finished ? 'Change' : 'Go on', `workshop/${id}`, {
      class: !is_finished && 'primary',
      'aria-label': `${is_finished ? 'Change' : 'Go on with'} ${title}`,
    }),
    iconButton('remove', `Delete ${title}`, discard),
  );
}

/** @param {ShelfPage} page */
function plainBoards({ sizes, size, shapes }) {
  const sizeButton = (/** @type {string} */ name, /** @type {number} */ index) =>
    button(name, () => order({ Size: index }), { 'aria-pressed': index === size });
  const shape = (/** @type {ShelfPage['shapes'][number]} */ [name, equipment]) =>
    button([h('span.thumb', {}, picture(equipment)), name], () => order({ Begin: name }), { class: 'shape' });
  return [
    h('div.row.switches', { role: 'group', 'aria-label': 'Size' }, sizes.map(sizeButton)),
    h('div.shapes', {}, shapes.map(shape)),
  ];
}

/** @param {ShelfPage['sources']} sources */
function fromAGame(sources) {
  /** @type {Props['onsubmit']} */
  const onsubmit = (event) => {
    event.preventDefault();
    order({ Remake: event.currentTarget.elements[0].value });
  };
  const options = sources.map(([id, title]) => h('option', { value: id }, title));
  return h(
    'form.row',
    { onsubmit },
    h('select', { 'aria-label': 'The game to begin from' }, options),
    h('button.button', {}, 'Make your own from this'),
  );
}

/** @param {ShelfPage} page */
export function shelfScreen(page) {
  document.title = 'Make a game · Raceboard';
  return h(
    'main.launcher.shelf',
    { key: 'shelf' },
    header('Make a game'),
    page.games.length > 0 &&
      h('section.panel', {}, h('h2', {}, 'My games'), h('ul', {}, page.games.map(ownGame))),
    h(
      'section.panel',
      {},
      h('h2', {}, 'Begin with a plain board'),
      h(
        'p.quiet',
        {},
        'Each can be played at once. You can then redraw it, change every rule, and play with dice or cards.',
      ),
      plainBoards(page),
    ),
    h(
      'section.panel',
      {},
      h('h2', {}, 'Or with a game that you know'),
      h('p.quiet', {}, 'You get a copy to change as you like.'),
      fromAGame(page.sources),
      fileButton(),
    ),
  );
}
