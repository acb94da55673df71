// Sheets that lie over a screen, one at a time.

/** @import { Child } from '../dom.js' */

import { h } from '../dom.js';
import { redraw } from '../frame.js';
import { notices, voice } from '../notices.js';
import { iconButton } from './controls.js';

let opened = '';

/** @param {string} title */
export function openDialog(title) {
  // Closing it first gives the focus back to whatever opened it.
  document.querySelector('dialog')?.close();
  opened = title;
  redraw();
}

/** Closes whichever is open. */
export const closeDialog = () => openDialog('');

/** Whether one is open. */
export const isDialogOpen = () => opened !== '';

/**
 * The sheet of this title, while it is open.
 * @param {string} title
 * @param {() => Child} content
 */
export function dialog(title, content) {
  if (opened !== title) return null;
  return h(
    'dialog',
    {
      key: title,
      'aria-label': title,
      after: (element) => element.open || element.showModal(),
      onclose: () => opened === title && closeDialog(),
      onclick: ({ target, currentTarget }) => target === currentTarget && closeDialog(),
    },
    h('div.sheet-top', {}, h('h2', {}, title), iconButton('close', 'Close', closeDialog)),
    notices(),
    h('div.sheet', { tabindex: 0 }, content()),
    voice(),
  );
}
