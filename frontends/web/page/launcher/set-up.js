// Setting a game up: its variant, its seats and its house rules.

/** @import { Change, DialRow, KnobRow, SetUpPage } from 'messages' */
/** @import { Child } from '../dom.js' */

import { picture } from '../art/board.js';
import { token } from '../art/pawns.js';
import { h } from '../dom.js';
import { send } from '../link.js';
import { button, field, header, iconButton, question, select } from '../widgets/controls.js';
import { dialog, openDialog } from '../widgets/dialog.js';
import { icon } from '../widgets/icons.js';
import { askForLink } from '../widgets/sharing.js';

const change = (/** @type {Change} */ what) => send({ SetUp: what });

/** @type {(label: string, help: string, control: Child, tag?: string) => ReturnType<typeof h>} */
const setting = (label, help, control, tag = 'label') =>
  h(`${tag}.setting`, {}, h('span', {}, h('b', {}, label), h('small', {}, help)), control);

/** @type {(page: SetUpPage, listed: number) => ReturnType<typeof h>} */
function seat({ seats, players, equipment }, listed) {
  const { player, name, side, refusal } = seats[listed];
  const kinds = players.map(({ player, label }) => /** @type {[string, string]} */ ([player, label]));
  return h(
    'li.seat',
    {},
    token(equipment, side[0]),
    field(name, (text) => change({ Name: [listed, text] }), {
      placeholder: side[1],
      'aria-invalid': refusal !== null,
      'aria-label': `Name of player ${listed + 1}`,
    }),
    select(kinds, player, (kind) => change({ Player: [listed, kind] }), {
      'aria-label': `Who is player ${listed + 1}`,
    }),
    refusal && h('small.warning', { role: 'alert' }, refusal),
    player !== 'human' && h('small', {}, players.find((kind) => kind.player === player)?.about),
  );
}

/** @type {(dial: DialRow, index: number) => ReturnType<typeof h>} */
function dial({ label, value, least, most }, index) {
  const step = (/** @type {boolean} */ isUp) =>
    iconButton(
      isUp ? 'plus' : 'minus',
      `${isUp ? 'More' : 'Fewer'} ${label.toLowerCase()}`,
      () => change({ Dial: [index, isUp] }),
      {
        disabled: value === (isUp ? most : least),
      },
    );
  return setting(label, '', h('span.stepper', {}, step(false), h('output', {}, value), step(true)), 'div');
}

/** @param {KnobRow} knob */
function knob({ index, label, help, value, choices, is_changed }) {
  const options = choices.map((choice) => /** @type {[string, string]} */ ([choice, choice]));
  const control =
    choices.length > 0
      ? select(options, value, (choice) => change({ Choose: [index, choices.indexOf(choice)] }))
      : field(value, (text) => change({ Type: [index, text] }));
  return setting(is_changed ? `${label} (changed)` : label, help, control);
}

/** @param {SetUpPage} page */
function table(page) {
  const { id, variants, seats, starter, draw_noun } = page;
  const listed = variants.map(({ id, name }) => /** @type {[string, string]} */ ([id, name]));
  const names = seats.map(
    ({ name }, index) => /** @type {[string, string]} */ ([String(index), name || `Player ${index + 1}`]),
  );
  const byHand = h('input', {
    type: 'checkbox',
    checked: page.manual_draws,
    onchange: ({ currentTarget }) => change({ ManualDraws: currentTarget.checked }),
  });
  return h(
    'section.panel',
    {},
    h('h2', {}, 'At the table'),
    h(
      'ul',
      {},
      seats.map((_, index) => seat(page, index)),
    ),
    variants.length > 1 &&
      setting(
        'Variant',
        '',
        select(listed, id, (id) => change({ Variant: id })),
      ),
    page.dials.map(dial),
    setting(
      'First to move',
      '',
      select([...names, ['', 'Draw lots']], String(starter ?? ''), (index) =>
        change({ Starter: index ? Number(index) : null }),
      ),
    ),
    setting(`Enter each ${draw_noun} by hand`, 'For playing with a real set.', byHand),
  );
}

/** @param {SetUpPage} page */
const houseRules = ({ id, knobs, is_own }) =>
  h(
    'details.panel',
    {},
    h('summary', {}, 'House rules'),
    knobs.map(knob),
    question('A name for these rules', 'Keep', (name) => change({ Keep: name })),
    h(
      'div.row',
      {},
      button('Set up a position', () => change('Edit')),
      is_own && button('Remove these rules', () => send({ Uninstall: id })),
    ),
  );

/** @param {SetUpPage['seats']} seats */
function places(seats) {
  const friends = seats.filter(({ player }) => player === 'human').length - 1;
  const more = Math.max(1, friends) < seats.length - 1 ? ' For more, first set more seats to Person.' : '';
  return `There will be room for ${friends > 1 ? `${friends} friends` : 'one friend'}.${more}`;
}

/** @param {SetUpPage} page */
const invitation = ({ seats }) => [
  h('p', {}, 'You get a link to send, and whoever opens it takes a seat. ', h('b', {}, places(seats))),
  h(
    'div.row',
    {},
    button('Make a room', () => change({ Invite: false }), { class: 'primary' }),
    button('Make one with hints allowed', () => change({ Invite: true })),
  ),
];

/** @param {SetUpPage} page */
export function setUpScreen(page) {
  const { equipment, introduction, about, rules, problem } = page;
  document.title = `${equipment.title} · Raceboard`;
  const disabled = problem !== null || page.seats.some(({ refusal }) => refusal);
  return h(
    'main.launcher.set-up',
    { key: 'set-up' },
    header(equipment.title),
    h(
      'section.preview',
      {},
      h('div.cover', {}, picture(equipment)),
      h('p', {}, introduction),
      h('p.quiet', {}, about),
    ),
    h(
      'div.form',
      {},
      table(page),
      houseRules(page),
      h(
        'details.panel',
        {},
        h('summary', {}, 'How to play'),
        h(
          'ul.rules',
          {},
          rules.map((rule) => h('li', {}, rule)),
        ),
      ),
      h(
        'div.row',
        {},
        page.can_remake &&
          button([icon('pencil'), 'Make your own from this'], () => send({ Workshop: { Remake: null } }), {
            disabled,
          }),
        button([icon('link'), 'Send as a link'], askForLink, { disabled }),
      ),
      h(
        'div.row.start',
        {},
        problem && h('p.warning', { role: 'alert' }, problem),
        button('Start', () => change('Start'), { class: 'primary', disabled }),
        page.can_invite &&
          button([icon('people'), 'Invite'], () => openDialog('Play with friends'), { disabled }),
        button('Teach me', () => change('Guided'), { disabled }),
      ),
    ),
    dialog('Play with friends', () => invitation(page)),
  );
}
