// Small pictures for buttons, each one stroke on a grid of 24.

import { h } from '../dom.js';

const PATHS = {
  back: 'M14.5 5l-7 7 7 7',
  forward: 'M9.5 5l7 7-7 7',
  close: 'M6 6l12 12M18 6L6 18',
  more: 'M4 7h16M4 12h16M4 17h16',
  options: 'M4 7h9m4 0h3M4 17h3m4 0h9M13 7a2 2 0 104 0 2 2 0 10-4 0M7 17a2 2 0 104 0 2 2 0 10-4 0',
  rules: 'M12 7c-2-2-5-2-8-2v13c3 0 6 0 8 2 2-2 5-2 8-2V5c-3 0-6 0-8 2v13',
  people: 'M6 8a3 3 0 106 0 3 3 0 10-6 0M3 19c0-6 12-6 12 0M16 5c3 1 3 5 0 6m2 3c2 1 3 3 3 5',
  open: 'M12 15V4M8 8l4-4 4 4M5 14v5h14v-5',
  download: 'M12 4v11M8 11l4 4 4-4M5 14v5h14v-5',
  saved: 'M7 4h10v16l-5-4-5 4z',
  history: 'M4 4v16h16M8 9l4 5 3-2 5 4',
  practice: 'M4 12a8 8 0 1016 0 8 8 0 10-16 0M9 12a3 3 0 106 0 3 3 0 10-6 0',
  remove: 'M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13',
  hint: 'M9.5 18h5M10.5 21h3M9 15c-5-4-3-12 3-12s8 8 3 12z',
  undo: 'M9 5L4 10l5 5M4 10h10c8 0 8 10 0 10h-3',
  pause: 'M9 6v12M15 6v12',
  magnify: 'M4 10.5a6.5 6.5 0 1013 0 6.5 6.5 0 10-13 0M15.5 15.5L20 20M8 10.5h5M10.5 8v5',
  redo: 'M15 5l5 5-5 5M20 10H10c-8 0-8 10 0 10h3',
  pencil: 'M4 20l1-5L16 4l4 4L9 19zM14 6l4 4',
  link: 'M10 14l4-4M8 11l-3 3c-3 3 2 8 5 5l3-3M16 13l3-3c3-3-2-8-5-5l-3 3',
  print: 'M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z',
  plus: 'M12 6v12M6 12h12',
  minus: 'M6 12h12',
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  h('svg.icon', { viewBox: '0 0 24 24', 'aria-hidden': true }, h('path', { d: PATHS[name] }));
