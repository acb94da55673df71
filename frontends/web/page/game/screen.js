// A game, and the pages that can cover it.

/** @import { Action, Equipment, Fixtures, GamePage, Page, View } from 'messages' */
/** @import { IconName } from '../widgets/icons.js' */

import { isLong } from '../art/layout.js';
import { h } from '../dom.js';
import { act } from '../link.js';
import { notices, say } from '../notices.js';
import { play } from '../sound.js';
import { button, capitalised, header, iconButton, link, waiting } from '../widgets/controls.js';
import { icon } from '../widgets/icons.js';
import { closeDialog, openDialog } from '../widgets/dialog.js';
import { arrange } from './arrangement.js';
import { callBack, stayAwake } from './attention.js';
import { keepTime, stop } from './clock.js';
import { playersSheet, seatSheet } from './roster.js';
import { keepFocus, onKey } from './keys.js';
import { magnify, showWhole, squareSize } from './loupe.js';
import { clearPawns } from './motion.js';
import { hasHands, log, players, table } from './panels.js';
import { prompt } from './prompt.js';
import { review } from './review.js';
import { discardsSheet, logSheet, moreSheet, rulesSheet } from './sheets.js';
import { stage } from './stage.js';
import { dragged, settleDrag, targetsOf } from './touch.js';
import { tree } from './tree.js';

/** The modes in which the first action is what most people want next. */
const LEADING = ['Over', 'Judged', 'Resigning', 'Consenting'];

/**
 * The commonest actions, by their labels. On a phone they are icons at the top, and take no room from the board.
 * @type {Record<string, IconName | undefined>}
 */
const QUICK = { hint: 'hint', pause: 'pause', undo: 'undo', 'take back': 'undo' };
/** In pixels. On smaller squares, picking a pawn up magnifies it and its targets. */
const SMALL_SQUARE = 30;

/** @type {{ page: GamePage, fixtures: Fixtures, route: string } | undefined} */
let game;

addEventListener('keydown', (event) => game && onKey(event, game.page));

/** @param {GamePage | undefined} page */
const hasOpenSeat = (page) => page?.room?.seats.some(({ presence }) => presence === 'open') ?? false;

/** @param {View | undefined} view */
const drawOf = (view) => view && view.table.draw !== null && `${view.turn} ${view.table.draw}`;

/**
 * What a screen reader should hear of a prompt, besides the turns that the engine tells of.
 * @param {GamePage} page
 */
function spoken({ view: { prompt, status, turn, table }, picking }) {
  if ('Move' in prompt)
    return picking?.can_go_back ? `${prompt.Move.question} ${picking.preview?.text ?? ''}` : '';
  if ('Confirm' in prompt) return prompt.Confirm;
  if ('Curtain' in prompt) return prompt.Curtain;
  if ('Reveal' in prompt) return `${table.who}: ${prompt.Reveal}.`;
  if ('Draw' in prompt) return `${table.who}: ${prompt.Draw.question}`;
  if ('Instruction' in prompt) return prompt.Instruction.text;
  if ('Tutor' in prompt) return 'Ready' in prompt.Tutor ? prompt.Tutor.Ready : '';
  if ('Hints' in prompt)
    return 'Ready' in prompt.Hints.moves ? `${prompt.Hints.title} ${status?.text ?? ''}` : '';
  return 'Over' in prompt && prompt.Over.is_replaying ? `${turn}. ${status?.text ?? ''}` : '';
}

/**
 * Tells the ear what the eye sees change.
 * @param {GamePage} page
 * @param {GamePage | undefined} earlier
 */
function announce(page, earlier) {
  const [view, before] = [page.view, earlier?.view];
  const { table, mode, celebration, tip } = view;
  const isNewDraw = drawOf(view) && drawOf(view) !== drawOf(before);
  if (isNewDraw && mode !== 'Over') play('draw');
  if (mode === 'Choosing' && (isNewDraw || before?.mode === 'Watching'))
    say(`${table.who} ${table.doing}. ${table.about}`);
  if (tip && tip.text !== before?.tip?.text) say(tip.text);
  if (spoken(page) && spoken(page) !== (earlier && spoken(earlier))) say(spoken(page));
  if (celebration && !before?.celebration) {
    say(`${celebration.headline} ${celebration.margin}`);
    if (celebration.is_festive) play('win');
  }
}

/**
 * Lets the loupe follow the move: in on a pawn that has been tapped, and out once anything else has happened.
 * @type {(page: GamePage, before: GamePage | undefined, equipment: Equipment) => void}
 */
function followWithLoupe(page, before, equipment) {
  const moment = (/** @type {GamePage | undefined} */ it) =>
    JSON.stringify([
      it?.view.turn,
      it?.picking?.held,
      it?.picking?.routes,
      it?.picking && it.view.scene.position,
    ]);
  if (moment(page) === moment(before) || dragged) return;
  const { layout } = arrange(equipment, page.view.scene.quarter_turns);
  const targets = targetsOf(page).map((place) => layout.boxes[place]);
  const held = page.picking?.held ?? undefined;
  if (
    held === undefined ||
    targets.length === 0 ||
    squareSize() >= SMALL_SQUARE ||
    layout.ground === 'points'
  )
    return showWhole();
  magnify(layout, layout.boxes[held], targets);
}

/** Stops whatever a game had going. */
export function leaveGame() {
  stop();
  clearPawns();
  stayAwake(false);
  game = undefined;
}

/**
 * Takes in the engine's latest word on the game.
 * @param {GamePage} page
 * @param {string} route
 */
export function takeGame(page, route) {
  const fixtures = page.fixtures ?? game?.fixtures;
  if (route !== game?.route || page.fixtures) leaveGame();
  if (!fixtures) return;
  const before = game?.page;
  game = { page, fixtures, route };
  settleDrag();
  followWithLoupe(page, before, fixtures.equipment);
  keepTime(page);
  announce(page, before);
  stayAwake(page.view.mode !== 'Over');
  if (before) callBack(page, before);
  if (!before && hasOpenSeat(page) && page.turns[0] === 0) openDialog('Players');
  if (hasOpenSeat(before) && !hasOpenSeat(page)) closeDialog();
}

/** @param {View} view */
function actions({ actions, mode }) {
  const draw = (/** @type {Action} */ { label, input }, /** @type {number} */ index) =>
    button(capitalised(label), () => act(input), {
      key: label,
      class: QUICK[label] ? 'roomy' : index === 0 && LEADING.includes(mode) && 'primary',
    });
  const closeHints = mode === 'Advising' && button('Back', () => act('Back'));
  return h('div.actions', {}, actions.filter(({ is_main }) => is_main).map(draw), closeHints);
}

/** @param {Action} action */
function quick({ label, input, is_main }) {
  const name = is_main && QUICK[label];
  return name && iconButton(name, capitalised(label), () => act(input), { key: name, class: 'round quick' });
}

/** @type {(cover: Page, view: View, fixtures: Fixtures) => ReturnType<typeof h>} */
function covering(cover, view, { equipment }) {
  const back = iconButton('back', 'Back to the board', () => act('Back'));
  const frame = (
    /** @type {string} */ title,
    /** @type {string} */ line,
    /** @type {ReturnType<typeof h>} */ body,
  ) =>
    h(
      'main.analysis',
      { key: title, 'data-mode': view.mode, after: keepFocus },
      header([title, h('small', {}, line)], null, back),
      notices(),
      body,
      actions(view),
    );
  if ('Tree' in cover) return frame('Search tree', cover.Tree.title, tree(cover.Tree, equipment));
  const [line, found] = cover.Review;
  return frame(
    'Review',
    line,
    'Ready' in found ? review(found.Ready, view, equipment) : waiting(found.Waiting),
  );
}

/** The game that was last taken in. */
/** @param {string | null} wayBack The route of the draft that this game is a try of. */
export function gameScreen(wayBack) {
  if (!game) return null;
  const { page, fixtures } = game;
  const { equipment, variant } = fixtures;
  const { view, room } = page;
  document.title = [room?.call, equipment.title, 'Raceboard'].filter(Boolean).join(' · ');
  if (view.page && view.mode !== 'Consenting') return covering(view.page, view, fixtures);
  const { layout, isBeside } = arrange(equipment, view.scene.quarter_turns);
  const tools = [
    ...view.actions.map(quick),
    room && iconButton('people', 'Players and invitation', () => openDialog('Players')),
    iconButton('rules', 'Rules', () => openDialog('Rules'), { class: 'round roomy' }),
    iconButton('more', 'More', () => openDialog('More')),
  ];
  return h(
    'main.game',
    {
      key: 'game',
      class: [isLong(equipment) && 'long', isBeside && 'beside', room && 'shared', hasHands(view) && 'dealt']
        .filter(Boolean)
        .join(' '),
      'data-mode': view.mode,
      'data-turn': page.turns[0],
      after: keepFocus,
    },
    header(
      [equipment.title, h('small', {}, h('span.roomy', {}, `${variant} · `), view.turn)],
      tools,
      wayBack
        ? link(icon('back'), wayBack, { class: 'round', 'aria-label': 'Back to the workshop' })
        : undefined,
    ),
    players(view, equipment),
    stage(page, layout),
    table(page, layout),
    prompt(page),
    actions(view),
    log(view, equipment),
    rulesSheet(fixtures, page),
    discardsSheet(page),
    moreSheet(page),
    logSheet(view, equipment),
    playersSheet(page, equipment),
    seatSheet(page),
  );
}
