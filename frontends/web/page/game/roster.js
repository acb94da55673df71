// Who plays each seat, and in a room how to bring others there.

/** @import { GamePage, Equipment, PlayerRow } from 'messages' */

import { token } from '../art/pawns.js';
import { h } from '../dom.js';
import { act } from '../link.js';
import { button, field, select } from '../widgets/controls.js';
import { dialog, openDialog } from '../widgets/dialog.js';
import { invitation } from '../widgets/sharing.js';

/** @type {(page: GamePage, equipment: Equipment, player: PlayerRow) => ReturnType<typeof h>} */
function seat({ room, seats, players }, equipment, { seat, name, note }) {
  const chair = room?.seats[seat];
  const kinds = players.map(({ player, label }) => /** @type {[string, string]} */ ([player, label]));
  const isSeated = room?.seats.some(({ is_yours }) => is_yours);
  const canGive = !room || (isSeated && chair?.presence !== 'here');
  // The engine may refuse, and the list must then go back to what is so.
  const give = select(kinds, seats[seat], (player) => act({ HandOver: [seat, player] }), {
    'aria-label': `Who plays for ${name}`,
    after: (element) => (element.value = seats[seat]),
  });
  return h(
    'li.seat',
    {},
    token(equipment, seat),
    chair?.is_yours
      ? field(name, (text) => act({ Sit: [seat, text] }), { 'aria-label': 'Your name' })
      : h('span', {}, h('b', {}, name), h('small', {}, note)),
    canGive && give,
    chair?.is_yours &&
      button('Leave the seat', () => act({ HandOver: [seat, 'human'] }), { class: 'beside' }),
    chair?.presence === 'open' && button('Sit here', () => act({ Sit: [seat, null] })),
    chair?.presence === 'away' &&
      canGive &&
      button('Open the seat', () => act({ HandOver: [seat, 'human'] })),
  );
}

/**
 * @param {GamePage} page
 * @param {Equipment} equipment
 */
export const playersSheet = (page, equipment) =>
  dialog('Players', () => [
    page.room && invitation(page.room.invitation, 'The link to this room'),
    h(
      'ul',
      {},
      page.view.players.map((player) => seat(page, equipment, player)),
    ),
    page.room?.private && button('Take my seat to another device', () => openDialog('Your seat')),
    page.room?.facts.map((fact) => h('p.quiet.fact', {}, fact)),
  ]);

/**
 * The link that carries a seat. It has a sheet of its own, so that nobody scans it by mistake.
 * @param {GamePage} page
 */
export const seatSheet = ({ room }) =>
  dialog('Your seat', () => [
    h(
      'p',
      {},
      'This link gives your seat to any device that opens it. Keep it to yourself, and keep a copy: it is also your way back if this browser forgets.',
    ),
    room?.private && invitation(room.private, 'The private link to your seat'),
  ]);
