// The first screen: every game, one tap from its first move.

/** @import { GameCard, Latest, MenuPage } from 'messages' */
/** @import { Props } from '../dom.js' */

import { picture } from '../art/board.js';
import { h } from '../dom.js';
import { fileButton } from '../exchange.js';
import { send } from '../link.js';
import { button, iconButton, link } from '../widgets/controls.js';
import { icon } from '../widgets/icons.js';
import { optionsButton } from '../widgets/options.js';

const UNLISTING = 'Take this room off the list? Only its link will lead back to your seat.';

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
      button('Learn', () => send({ Learn: { id, name: null } }), { 'aria-label': `Learn ${title}` }),
      link('Players and rules', `new/${id}`, { 'aria-label': `Players and rules of ${title}` }),
    ),
  );
}

/**
 * What a newcomer is offered first: a guided game, under their own name.
 * @param {GameCard[]} games
 */
function welcome(games) {
  /** @type {Props['onsubmit']} */
  const onsubmit = (event) => {
    event.preventDefault();
    const { name, id } = Object.fromEntries(new FormData(event.currentTarget));
    send({ Learn: { id: String(id), name: String(name).trim() || null } });
  };
  return h(
    'form.panel.welcome',
    { onsubmit },
    h('h2', {}, 'New here? Learn as you play'),
    h('p.quiet', {}, 'A short game with a guide, who explains each rule as you meet it.'),
    h(
      'div.row',
      {},
      h('input', {
        name: 'name',
        placeholder: 'Your name',
        'aria-label': 'Your name',
        autocomplete: 'given-name',
      }),
      h(
        'select',
        { name: 'id', 'aria-label': 'The game to learn' },
        games.map(({ id, title }) => h('option', { value: id }, title)),
      ),
      h('button.button.primary', {}, 'Teach me'),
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
    link('Back', route, { class: 'primary', 'aria-label': 'Back to the room' }),
    iconButton('close', 'Take this room off the list', () => confirm(UNLISTING) && send({ Unlist: route })),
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
export function menuScreen({ is_new, latest, rooms, games, broken }) {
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
      link([icon('pencil'), 'Make a game'], 'workshop'),
      link([icon('saved'), 'Saved'], 'saved'),
      link([icon('history'), 'History'], 'history'),
      link([icon('practice'), 'Practice'], 'practice'),
    ),
    is_new && welcome(games),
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
