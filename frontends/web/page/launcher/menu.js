// The first screen: every game, one tap from its first move.

/** @import { GameCard, Latest, MenuPage } from 'messages' */

import { picture } from '../art/board.js';
import { h } from '../dom.js';
import { fileButton } from '../exchange.js';
import { send } from '../link.js';
import { button, link } from '../widgets/controls.js';
import { icon } from '../widgets/icons.js';
import { optionsButton } from '../widgets/options.js';

/** @param {GameCard} game */
function card({ id, title, about, facts, equipment }) {
  const play = () => send({ Play: id });
  return h(
    'li.card',
    { key: id },
    h('div.cover', { onclick: play }, picture(equipment)),
    h('h2', {}, title),
    h('p.facts', {}, facts),
    h('p.about', {}, about),
    h(
      'div.row',
      {},
      button('Play', play, { class: 'primary', 'aria-label': `Play ${title}` }),
      link('Players and rules', `new/${id}`, { 'aria-label': `Players and rules of ${title}` }),
    ),
  );
}

/** @param {Latest} latest */
const unfinished = ({ save, summary, equipment, pawns }) =>
  h(
    'li.resume',
    {},
    picture(equipment, pawns),
    h('p', {}, summary),
    link('Continue', `game/${save}`, { class: 'primary' }),
  );

/** @param {[string, string]} room */
const openRoom = ([route, about]) =>
  h(
    'li.resume',
    {},
    icon('people'),
    h('p', {}, about),
    link('Back to the room', route, { class: 'primary' }),
  );

/** @param {[string, string]} file */
const brokenFile = ([id, cause]) =>
  h(
    'li.resume',
    {},
    h('p.warning', {}, cause),
    button('Remove it', () => send({ Uninstall: id })),
  );

/** @param {MenuPage} page */
export function menuScreen({ latest, rooms, games, broken }) {
  document.title = 'Raceboard';
  const waiting = [
    ...(latest ? [unfinished(latest)] : []),
    ...rooms.map(openRoom),
    ...broken.map(brokenFile),
  ];
  return h(
    'main.launcher',
    { key: 'menu' },
    h(
      'header.masthead',
      {},
      h('img', { src: 'icon.svg', alt: '' }),
      h('div', {}, h('h1', {}, 'Raceboard'), h('p', {}, 'Five thousand years of race games')),
      optionsButton(),
    ),
    h(
      'nav.row',
      { 'aria-label': 'Your games' },
      link([icon('saved'), 'Saved'], 'saved'),
      link([icon('history'), 'History'], 'history'),
      link([icon('practice'), 'Practice'], 'practice'),
    ),
    waiting.length > 0 && h('ul.waiting-games', {}, waiting),
    h('ul.cards', {}, games.map(card)),
    h(
      'footer.row',
      {},
      fileButton(),
      h('p.quiet', {}, 'Or drop one here: a saved game, a variant, or a whole game of your own.'),
    ),
  );
}
