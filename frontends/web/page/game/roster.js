// Who plays each seat, and in a room how to bring others there.

/** @import { GamePage, Invitation, Equipment, PlayerRow } from 'messages' */

import { token } from '../art/pawns.js';
import { h } from '../dom.js';
import { act } from '../link.js';
import { notify } from '../notices.js';
import { button, field, select } from '../widgets/controls.js';
import { dialog, openDialog } from '../widgets/dialog.js';

/** The light squares that a camera needs around a code. */
const QUIET_ZONE = 4;

/** @param {string[]} rows */
function qrCode(rows) {
  const dark = rows.flatMap((row, y) =>
    [...row].map((module, x) => (module === '#' ? `M${x} ${y}h1v1h-1z` : '')),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return h(
    'svg.code',
    { viewBox, role: 'img', 'aria-label': 'The link as a QR code' },
    h('path', { d: dark.join('') }),
  );
}

/**
 * @param {Invitation} invitation
 * @param {string} label
 */
function invitation({ link, code }, label) {
  const copy = () =>
    navigator.clipboard.writeText(link).then(
      () => notify('The link is copied.'),
      () => notify('This browser does not let the page copy. Select the link instead.'),
    );
  // Closing the browser's own sheet counts as a failure.
  const share = () => navigator.share({ url: link }).catch(() => {});
  return h(
    'div.invitation',
    {},
    code.length > 0 && qrCode(code),
    h('input', {
      value: link,
      readonly: true,
      'aria-label': label,
      onfocus: ({ currentTarget }) => currentTarget.select(),
    }),
    h(
      'div.row',
      {},
      'clipboard' in navigator && button('Copy the link', copy, { class: 'primary' }),
      'share' in navigator && button('Share', share),
    ),
  );
}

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
