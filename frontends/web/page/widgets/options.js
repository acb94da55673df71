// The preferences.

/** @import { PreferenceRow } from 'messages' */

import { h } from '../dom.js';
import { send } from '../link.js';
import { capitalised, iconButton } from './controls.js';
import { dialog, openDialog } from './dialog.js';

/** The button that opens them. */
export const optionsButton = () => iconButton('options', 'Options', () => openDialog('Options'));

/** @param {PreferenceRow} row */
const option = ({ preference, label, about, value }) =>
  h(
    'button.setting',
    { type: 'button', onclick: () => send({ Turn: preference }) },
    h('span', {}, h('b', {}, label), h('small', {}, about)),
    h('span.value', {}, capitalised(value)),
  );

/** @param {PreferenceRow[]} rows */
export const optionsDialog = (rows) => dialog('Options', () => rows.map(option));
