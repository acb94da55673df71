// What is asked of the people at the table, with a button for each answer.

/** @import { GamePage, Hints, Prompt } from 'messages' */
/** @import { Child } from '../dom.js' */
/** @import { Offer } from './picking.js' */

/** @typedef {{ title: string, body?: Child, answers?: Child }} Asked */

import { h } from '../dom.js';
import { act } from '../link.js';
import { button, iconButton, question, waiting } from '../widgets/controls.js';
import { aside } from './panels.js';
import * as picking from './picking.js';

/** With more legs than this, the pawn is asked for first. */
const MOST_LEGS = 6;

/** @type {(name: string, follows: string) => Child} */
const caption = (name, follows) => [h('b', {}, name), follows && h('small', {}, follows)];

/**
 * The second half of a double click is ignored, since another leg may have come under it.
 * @param {Offer} leg
 */
const legButton = (leg) =>
  button(caption(leg.name, leg.follows), (event) => event.detail < 2 && picking.take(leg), {
    key: leg.name,
    class: leg.hurts ? 'answer hurts' : 'answer',
    'data-trip': leg.trip?.slice(1).join(' '),
    'aria-description': leg.preview,
    onfocus: () => picking.preview(leg),
    onpointerenter: () => picking.preview(leg),
  });

/**
 * @param {GamePage} page
 * @param {string[]} names Each place's.
 * @returns {Asked}
 */
function move({ can_go_back }, names) {
  const { offers, held, previewed } = picking;
  const pawnButton = (/** @type {number} */ place) => {
    const legs = picking.legsFrom(place);
    if (legs.length === 1) return legButton(legs[0]);
    const props = {
      key: place,
      class: 'answer',
      'data-pawn': place,
      onfocus: () => picking.preview(undefined),
    };
    return button(caption(`From ${names[place]}`, `${legs.length} ways`), () => picking.hold(place), props);
  };
  const byPawn = () => [
    ...picking.sources().map(pawnButton),
    ...offers.filter(({ trip }) => !trip).map(legButton),
  ];
  const rows =
    held !== undefined
      ? picking.legsFrom(held).map(legButton)
      : offers.length > MOST_LEGS
        ? byPawn()
        : offers.map(legButton);
  const back = (held !== undefined || can_go_back) && button('Back', goBack, { class: 'answer' });
  const shown = previewed ?? (offers.length === 1 ? offers[0] : undefined);
  const hint = held === undefined ? 'Tap a pawn that has a ring, or drag it.' : 'Tap where it should go.';
  return {
    title:
      held !== undefined
        ? 'Where to?'
        : can_go_back
          ? 'And then?'
          : offers.length === 1
            ? 'Your only move'
            : 'Your move',
    body: h(
      'p.preview',
      { class: shown ? shown.hurts && 'warning' : 'quiet' },
      shown?.hurts && 'Careful! ',
      shown?.preview ?? hint,
    ),
    answers: [...rows, back],
  };
}

/** Puts the pawn in hand down, or else goes back a step. */
export function goBack() {
  if (picking.held === undefined) act('Back');
  else picking.hold(undefined);
}

/** @type {(hints: Hints, reason: string | undefined) => Asked} */
function hints({ title, moves, cursor }, reason) {
  if ('Waiting' in moves) return { title, body: waiting(moves.Waiting) };
  const answers = moves.Ready.map(({ notation, effects, worth, was_played }, rank) =>
    h(
      'button.hint',
      { type: 'button', 'aria-current': rank === cursor, onclick: () => act({ Row: rank }) },
      h('span.rank', {}, rank + 1),
      h(
        'span',
        {},
        h('b', {}, notation),
        ` ${effects}`,
        was_played && h('em', {}, ' played'),
        rank === cursor && h('small', {}, reason),
      ),
      h('b', {}, worth),
    ),
  );
  return { title, answers };
}

/** @param {GamePage} page */
function replay({ turns: [played, shown] }) {
  const slider = h('input', {
    type: 'range',
    max: played,
    value: shown,
    'aria-label': 'Turn in view',
    oninput: ({ currentTarget }) => act({ Replay: Number(currentTarget.value) }),
  });
  return h(
    'div.replay',
    {},
    iconButton('back', 'A turn back', () => act('Previous')),
    slider,
    iconButton('forward', 'A turn on', () => act('Next')),
  );
}

/** @type {(prompt: Prompt, page: GamePage, names: string[]) => Asked} */
function asked(prompt, page, names) {
  if ('Move' in prompt) return move(page, names);
  if ('Hints' in prompt) return hints(prompt.Hints, page.view.status?.text);
  if ('Confirm' in prompt) return { title: prompt.Confirm };
  if ('Reveal' in prompt) {
    return {
      title: 'Your turn',
      answers: button(prompt.Reveal, () => act('Confirm'), { class: 'answer primary' }),
    };
  }
  if ('Draw' in prompt) {
    const answers = prompt.Draw.options.map(({ face }, row) =>
      button(face, () => act({ Row: row }), { class: 'answer' }),
    );
    return { title: prompt.Draw.question, answers };
  }
  if ('Instruction' in prompt) {
    const typed = question('Or type it, as in 12-20', 'Move', (line) => act({ Submit: line }));
    const { previewed, offers, held } = picking;
    const warning =
      held !== undefined && previewed?.hurts && h('p.warning', {}, `Careful! ${previewed.preview}`);
    const back = page.can_go_back && button('Back', goBack, { class: 'answer' });
    const answers = [typed, ...offers.filter(({ trip }) => !trip).map(legButton), back];
    return { title: prompt.Instruction.title, body: warning || h('p', {}, prompt.Instruction.text), answers };
  }
  if ('Tutor' in prompt) {
    if ('Waiting' in prompt.Tutor) return { title: 'The tutor', body: waiting(prompt.Tutor.Waiting) };
    const answers = [
      button('Think again', () => act('Back'), { class: 'answer' }),
      button('Play it anyway', () => act('Confirm'), { class: 'answer' }),
    ];
    return { title: 'The tutor', body: h('p', {}, prompt.Tutor.Ready), answers };
  }
  if ('Watching' in prompt) return { title: '', body: waiting(prompt.Watching.doing) };
  return { title: prompt.Over.result, body: [replay(page), h('p.quiet', {}, prompt.Over.tally)] };
}

/**
 * @param {GamePage} page
 * @param {string[]} names Each place's.
 */
export function prompt(page, names) {
  const { status, tip, mode } = page.view;
  const { title, body, answers } = asked(page.view.prompt, page, names);
  // The engine's own preview is of the row that a terminal's cursor would be on.
  const isSaidAlready = mode === 'Choosing' || mode === 'Drawing' || 'Hints' in page.view.prompt;
  const hasStatus = status && (status.tone === 'Accent' || !isSaidAlready);
  return h(
    'section.prompt',
    { 'aria-label': 'What to do', tabindex: 0 },
    title && h('h2', {}, title),
    body,
    h('div.answers', {}, answers),
    hasStatus && h(`p.status.${status.tone.toLowerCase()}`, {}, status.text),
    aside(tip),
  );
}
