// Links to send: to a room, or one that holds a whole game.

/** @import { Invitation, Reply } from 'messages' */

import { addressOf } from '../address.js';
import { h } from '../dom.js';
import { send } from '../link.js';
import { notify } from '../notices.js';
import { button } from './controls.js';
import { dialog, openDialog } from './dialog.js';

const TITLE = 'Send this game';

/** @type {Reply['link']} */
let latest = null;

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
export function invitation({ link, code }, label) {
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

/** Asks for the link of the rules in view. */
export const askForLink = () => send({ Link: addressOf('') });

/** @param {Reply['link']} link */
export function showLink(link) {
  latest = link;
  openDialog(TITLE);
}

export const linkDialog = () =>
  dialog(TITLE, () => [
    h('p', {}, 'The whole game is in this link. Whoever opens it can play it, and make their own from it.'),
    latest?.[1] && h('p.warning', {}, latest[1]),
    latest && invitation(latest[0], 'The link to this game'),
  ]);
