// What is asked of the people at the table, with a button for each answer.

/** @import { Button, GamePage, Hints, Picking, Prompt } from 'messages' */
/** @import { Child } from '../dom.js' */

/** @typedef {{ title: string, body?: Child, answers?: Child }} Asked */

import { h } from '../dom.js';
import { act, isAnswered } from '../link.js';
import { dismissNotices, notices } from '../notices.js';
import { button, iconButton, question, waiting } from '../widgets/controls.js';
import { aside, counters } from './panels.js';

/** @type {(picking: Picking) => Child} */
function offers(picking) {
  const offer = (
    /** @type {Button} */ { name, follows, spoken, hurts, confirms },
    /** @type {number} */ index,
  ) => {
    const take = (/** @type {MouseEvent} */ { detail }) => {
      // A second press must not be taken for one of the next buttons, unseen.
      if (detail > 1 || !isAnswered) return;
      dismissNotices();
      act({ Offer: index });
    };
    return button([h('b', {}, name), follows && h('small', {}, follows)], take, {
      key: `${index} ${name}`,
      class: ['answer offer', hurts && 'hurts', confirms && 'primary'].filter(Boolean).join(' '),
      'aria-description': spoken,
    });
  };
  const back =
    picking.can_go_back && button('Back', () => act('Back'), { key: 'back', class: 'answer back' });
  // The cards are picked from the hand itself.
  const others = picking.buttons.map((it, index) => it.card === null && offer(it, index));
  return [...others, back];
}

/** @type {(title: string, picking: Picking, page: GamePage) => Asked} */
function move(title, picking, { view: { hand, table }, last_turn }) {
  const { preview } = picking;
  // A hand lies where the draw's own words would be.
  const ofCard = hand && table.draw !== null && h('p.status', {}, counters(table.counts), ' ', table.about);
  const body = preview && h('p.preview', { class: preview.tone === 'Warning' && 'warning' }, preview.text);
  const before = last_turn && h('p.quiet', {}, last_turn);
  return { title, body: body ?? (ofCard || before), answers: offers(picking) };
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

/** @type {(prompt: Prompt, page: GamePage) => Asked} */
function asked(prompt, page) {
  if ('Move' in prompt) return page.picking ? move(prompt.Move.question, page.picking, page) : { title: '' };
  if ('Hints' in prompt) return hints(prompt.Hints, page.view.status?.text);
  if ('Confirm' in prompt) return { title: prompt.Confirm };
  if ('Reveal' in prompt) {
    return {
      title: page.view.table.who === 'You' ? 'Your turn' : `${page.view.table.who}'s turn`,
      answers: button(prompt.Reveal, () => act('Confirm'), { class: 'answer primary' }),
    };
  }
  if ('Curtain' in prompt) {
    const answers = button('Show my hand', () => act('Confirm'), { class: 'answer primary' });
    return { title: prompt.Curtain, answers };
  }
  if ('Draw' in prompt) {
    const answers = prompt.Draw.options.map(({ face }, row) =>
      button(face, () => act({ Row: row }), { class: 'answer' }),
    );
    return { title: prompt.Draw.question, answers };
  }
  if ('Instruction' in prompt) {
    const typed = question('Or type it, as in 12-20', 'Move', (line) => act({ Submit: line }));
    const answers = [typed, page.picking && offers(page.picking)].flat();
    return { title: prompt.Instruction.title, body: h('p', {}, prompt.Instruction.text), answers };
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

/** @param {GamePage} page */
function nameQuestion({ room }) {
  const seat = room?.nameless ?? null;
  return seat !== null && question('Who are you?', 'OK', (name) => act({ Sit: [seat, name] }));
}

/** @param {GamePage} page */
export function prompt(page) {
  const { status, tip, mode } = page.view;
  const { title, body, answers } = asked(page.view.prompt, page);
  // The engine's own preview is of the row that a terminal's cursor would be on.
  const isSaidAlready = mode === 'Choosing' || mode === 'Drawing' || 'Hints' in page.view.prompt;
  const hasStatus = status && (status.tone === 'Accent' || !isSaidAlready);
  return h(
    'section.prompt',
    { 'aria-label': 'What to do', tabindex: 0 },
    nameQuestion(page) || aside(tip),
    h(
      'div.asked',
      {},
      title && h('h2', {}, title),
      body,
      hasStatus && h(`p.status.${status.tone.toLowerCase()}`, {}, status.text),
    ),
    notices(1),
    h('div.answers', {}, answers),
  );
}
