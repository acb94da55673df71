// The controls that several screens use.

/** @import { Wait } from 'messages' */
/** @import { Child, Props } from '../dom.js' */
/** @import { IconName } from './icons.js' */

import { addressOf } from '../address.js';
import { h } from '../dom.js';
import { icon } from './icons.js';

/** @param {string} words */
export const capitalised = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** @param {number} seconds Since 1970. */
export const dateOf = (seconds) =>
  new Date(1000 * seconds).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => void} onclick
 * @param {Props} props
 */
export const button = (label, onclick, props = {}) =>
  h('button.button', { type: 'button', onclick, ...props }, label);

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => void} onclick
 * @param {Props} props
 */
export const iconButton = (name, label, onclick, props = {}) =>
  button(icon(name), onclick, { class: 'round', 'aria-label': label, title: label, ...props });

/**
 * A link to another screen.
 * @param {Child} label
 * @param {string} route
 * @param {Props} props
 */
export const link = (label, route, props = {}) => h('a.button', { href: addressOf(route), ...props }, label);

/**
 * @param {[value: string, label: string][]} options
 * @param {string} value
 * @param {(value: string) => void} onChoice
 * @param {Props} props
 */
export function select(options, value, onChoice, props = {}) {
  const listed = options.some(([known]) => known === value) ? options : [...options, [value, value]];
  const rows = listed.map(([value, label]) => h('option', { value }, label));
  return h(
    'select',
    { value, onchange: ({ currentTarget }) => onChoice(currentTarget.value), ...props },
    rows,
  );
}

/**
 * A line of text that is handed over when it is left.
 * @param {string} value
 * @param {(text: string) => void} onText
 * @param {Props} props
 */
export const field = (value, onText, props = {}) =>
  h('input', {
    value,
    autocomplete: 'off',
    onchange: ({ currentTarget }) => onText(currentTarget.value),
    ...props,
  });

/**
 * A line of text that is handed over with Enter or a button.
 * @param {string} label
 * @param {string} verb
 * @param {(text: string) => void} onText
 */
export function question(label, verb, onText) {
  const input = h('input', { 'aria-label': label, placeholder: label, autocomplete: 'off', required: true });
  /** @type {Props['onsubmit']} */
  const onsubmit = (event) => {
    event.preventDefault();
    onText(event.currentTarget.elements[0].value);
    event.currentTarget.reset();
  };
  return h('form.question', { onsubmit }, input, h('button.button', {}, verb));
}

/** @param {Wait | string} wait */
export function waiting(wait) {
  const { text, share, has_failed } =
    typeof wait === 'string' ? { text: wait, share: null, has_failed: false } : wait;
  const bar = share !== null && h('progress', { value: share, 'aria-label': 'Progress' });
  return h('p.waiting', { class: has_failed && 'warning' }, text, bar);
}

/**
 * Rows of text under their headings.
 * @param {string} label
 * @param {string[][]} rows
 */
export function table(label, [headings = [], ...rows]) {
  const head = h(
    'tr',
    {},
    headings.map((text) => h(text ? 'th' : 'td', {}, text)),
  );
  const body = rows.map((row) =>
    h(
      'tr',
      {},
      row.map((text) => h('td', {}, text)),
    ),
  );
  const whole = h('table', {}, h('thead', {}, head), h('tbody', {}, body));
  return h('div.scroller', { tabindex: 0, role: 'region', 'aria-label': label }, whole);
}

/**
 * The top of a screen.
 * @param {Child} title
 * @param {Child} tools
 * @param {Child} back
 */
export function header(
  title,
  tools = null,
  back = link(icon('back'), '', { class: 'round', 'aria-label': 'All games' }),
) {
  return h('header.top', {}, back, h('h1', {}, title), h('div.tools', {}, tools));
}
