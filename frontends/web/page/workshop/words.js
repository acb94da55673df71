// The rules as controls, and the file that they write.

/** @import { Control, WorkshopPage } from 'messages' */
/** @import { Child, Props, Tag } from '../dom.js' */

import { h } from '../dom.js';
import { button, field, question, select } from '../widgets/controls.js';
import { edit } from './orders.js';

const LONGEST_GIST = 12;

/** @param {Control} control */
const partsOf = ({ setting }) =>
  'Group' in setting ? setting.Group : 'Entries' in setting ? setting.Entries : [];

/** @type {(control: Control) => boolean} */
export const isWrong = (control) => control.is_wrong || partsOf(control).some(isWrong);

/** @type {(text: string, onText: (text: string) => void, props: Props) => Tag} */
const lines = (text, onText, props) =>
  h('textarea', {
    value: text,
    rows: text.split('\n').length + 1,
    wrap: 'off',
    spellcheck: 'false',
    autocapitalize: 'off',
    onchange: ({ currentTarget }) => onText(currentTarget.value),
    ...props,
  });

/**
 * Some controls that stay folded away, unless the mistake is among them.
 * @type {(title: Child, controls: Control[], props: Props, tools?: Child) => Tag}
 */
const folded = (title, controls, props, tools) =>
  h(
    'details',
    { after: (element) => controls.some(isWrong) && (element.open = true), ...props },
    h('summary', {}, title),
    tools,
    controls.map(control),
  );

/**
 * A word that is set, with its value if that is short: `forward 3`.
 * @param {Control} control
 */
function gist({ path, setting }) {
  const value =
    'Line' in setting ? setting.Line[0] : 'Choice' in setting ? setting.Choice[0][setting.Choice[1]] : '';
  return `${path.at(-1)?.replaceAll('_', ' ')} ${value.length <= LONGEST_GIST ? value : ''}`.trim();
}

/** @param {Control} entry */
function entry(entry) {
  const rename = (/** @type {string} */ name) => edit({ Rename: [entry.path, name] });
  const tools = [
    h('label.word', {}, h('span', {}, 'Its name.'), field(entry.label, rename)),
    button(`Remove ${entry.label}`, () => edit({ Remove: entry.path })),
  ];
  const props = { key: entry.label, class: entry.is_wrong ? 'entry wrong' : 'entry' };
  if (!('Group' in entry.setting)) return h('div', props, control(entry), tools);
  const said = entry.setting.Group.filter(({ is_set }) => is_set).map(gist);
  return folded([entry.label, h('small', {}, said.join(', '))], entry.setting.Group, props, tools);
}

/** @type {(control: Control) => Tag} */
export function control({ path, label, setting, is_set, is_wrong }) {
  const word = path.join('.');
  const props = {
    key: word,
    'data-word': word,
    class: [is_wrong && 'wrong', is_set && 'set'].filter(Boolean).join(' '),
  };
  const sentence = h(
    'span',
    {},
    label,
    ' ',
    h('code', { 'aria-hidden': true }, path.length > 2 ? path.at(-1) : word),
  );
  const state = { 'aria-invalid': is_wrong };
  const choose = (/** @type {number} */ index) => edit({ Choose: [path, index] });
  const type = (/** @type {string} */ text) => edit({ Type: [path, text] });
  if ('Switch' in setting) {
    /** @type {Props['onchange']} */
    const onchange = ({ currentTarget }) => choose(Number(currentTarget.checked));
    return h(
      'label.word.switch',
      props,
      h('input', { type: 'checkbox', checked: setting.Switch, onchange, ...state }),
      sentence,
    );
  }
  if ('Choice' in setting) {
    const [labels, chosen] = setting.Choice;
    const options = labels.map((text, index) => /** @type {[string, string]} */ ([String(index), text]));
    return h(
      'label.word',
      props,
      sentence,
      select(options, String(chosen), (index) => choose(Number(index)), state),
    );
  }
  if ('Line' in setting)
    return h(
      'label.word',
      props,
      sentence,
      field(setting.Line[0], type, { placeholder: setting.Line[1], ...state }),
    );
  if ('Lines' in setting) return h('label.word.wide', props, sentence, lines(setting.Lines, type, state));
  const parts =
    'Group' in setting
      ? setting.Group.map(control)
      : [
          ...setting.Entries.map(entry),
          question('The name of a new one', 'Add', (name) => edit({ Add: [path, name] })),
        ];
  return h('fieldset.words', props, h('legend', {}, sentence), parts);
}

/** @param {WorkshopPage['game']} game */
const ruleBook = (game) =>
  h(
    'aside.panel',
    {},
    h('h2', {}, 'The rule book'),
    game
      ? h(
          'ul.rules',
          {},
          game.rules.map((rule) => h('li', {}, rule)),
        )
      : h('p.quiet', {}, 'Once the mistake is mended.'),
  );

/** @param {WorkshopPage} page */
export const rules = ({ controls: { common, topics }, game }) => [
  h(
    'section.stack',
    {},
    h('div.panel', {}, common.map(control)),
    topics.map(([title, controls]) => folded(title, controls, { key: title, class: 'panel' })),
  ),
  ruleBook(game),
];

/** @param {WorkshopPage} page */
export const fileText = ({ text, game }) => [
  h(
    'section.stack',
    {},
    h('p.quiet', {}, 'This is the whole game. What you type here counts as soon as you leave the box.'),
    lines(text, (typed) => edit({ Text: typed }), { 'aria-label': 'The file' }),
  ),
  ruleBook(game),
];
