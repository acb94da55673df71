// A draft that is open: its steps, its mistake, and the button that tries it.

/** @import { WorkshopPage } from 'messages' */
/** @import { Child } from '../dom.js' */

import { h } from '../dom.js';
import { redraw } from '../frame.js';
import { trouble } from '../link.js';
import { button, header, iconButton, link } from '../widgets/controls.js';
import { icon } from '../widgets/icons.js';
import { drawing, putToolDown } from './drawing.js';
import { edit, order } from './orders.js';
import { printSheets, sharing } from './sharing.js';
import { verdict } from './verdict.js';
import { fileText, isWrong, rules } from './words.js';

/** @type {Record<string, (page: WorkshopPage) => Child>} */
const STEPS = { Draw: drawing, Rules: rules, 'Is it good?': verdict, Share: sharing, File: fileText };

/** The step in view, and the route of the draft that it was chosen in. */
let shown = { step: 'Draw', route: '' };

/** @type {(step: string, page: WorkshopPage) => void} */
function goTo(step, { game }) {
  shown = { ...shown, step };
  if (STEPS[step] === verdict && game) order('Judge');
  redraw();
}

/**
 * The step that shows the mistake.
 * @param {WorkshopPage} page
 */
function stepOfMistake({ canvas, controls: { copy, common, topics } }) {
  if (canvas.tiles.some((tile) => tile.is_wrong) || copy?.is_wrong) return 'Draw';
  return [...common, ...topics.flatMap(([, controls]) => controls)].some(isWrong) ? 'Rules' : 'File';
}

/** @param {WorkshopPage} page */
function footing(page) {
  const { mistake } = page;
  const show = () => {
    goTo(stepOfMistake(page), page);
    requestAnimationFrame(() => document.querySelector('.wrong')?.scrollIntoView({ block: 'center' }));
  };
  const state = mistake
    ? h('p.warning', { role: 'alert' }, mistake.text.replaceAll('`', ''))
    : h('p.quiet', {}, 'Ready to play. Every change is kept.');
  return h(
    'footer.footing',
    {},
    state,
    mistake ? button('Show me', show) : button('Try it', () => order('Try'), { class: 'primary' }),
  );
}

addEventListener('keydown', ({ key, ctrlKey, metaKey, shiftKey, target }) => {
  const isTyping = target instanceof Element && target.matches('input:not([type]), textarea');
  if (key.toLowerCase() !== 'z' || !(ctrlKey || metaKey) || isTyping) return;
  if (document.querySelector('.workshop')) edit(shiftKey ? 'Redo' : 'Undo');
});

// A phone may never come back to a page that it has left, so what is being typed is handed over first.
document.addEventListener('visibilitychange', () => {
  const typing = document.querySelector('.workshop :is(input, textarea):focus');
  if (document.hidden && typing instanceof HTMLElement) typing.blur();
});

/** @type {(page: WorkshopPage, route: string) => ReturnType<typeof h>} */
export function workshopScreen(page, route) {
  document.title = `${page.title} · Raceboard`;
  if (route !== shown.route) {
    shown = { step: 'Draw', route };
    putToolDown();
  }
  const tab = (/** @type {string} */ step) =>
    button(step, () => goTo(step, page), { 'aria-current': step === shown.step && 'step' });
  const tools = [
    iconButton('undo', 'Undo', () => edit('Undo'), { disabled: !page.can_undo }),
    iconButton('redo', 'Redo', () => edit('Redo'), { disabled: !page.can_redo }),
  ];
  return h(
    'main.workshop',
    // Without the engine, nothing that is done here could be kept.
    { key: route, inert: trouble !== '' },
    header(
      h('span', { onclick: () => goTo('Rules', page) }, page.title),
      tools,
      link(icon('back'), 'workshop', { class: 'round', 'aria-label': 'My games' }),
    ),
    h('nav.steps', { 'aria-label': 'Steps' }, Object.keys(STEPS).map(tab)),
    h('div.step', { key: shown.step }, STEPS[shown.step](page)),
    footing(page),
    STEPS[shown.step] === sharing && printSheets(page),
  );
}
