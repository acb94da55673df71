// The page: it takes in each reply of the engine, and draws the screen that it describes.

/** @import { Reply, Screen } from 'messages' */

import { h } from './dom.js';
import { acceptDrops, download } from './exchange.js';
import { redraw, show } from './frame.js';
import { gameScreen, leaveGame, takeGame } from './game/screen.js';
import { historyScreen } from './launcher/history.js';
import { menuScreen } from './launcher/menu.js';
import { savedScreen } from './launcher/saved.js';
import { setUpScreen } from './launcher/set-up.js';
import { send, start, trouble } from './link.js';
import { notices, notify, say, voice } from './notices.js';
import { switchSound } from './sound.js';
import { isUpToDate } from './store.js';
import { showTheme } from './theme.js';
import { button, waiting } from './widgets/controls.js';
import { closeDialog } from './widgets/dialog.js';
import { optionsDialog } from './widgets/options.js';
import { linkDialog, showLink } from './widgets/sharing.js';

/** @type {Reply | undefined} */
let latest;
/**
 * It is fetched only when it is first opened.
 * @type {typeof import('./workshop/screens.js') | undefined}
 */
let workshop;

async function fetchWorkshop() {
  try {
    workshop = await import('./workshop/screens.js');
    redraw();
  } catch {
    notify('The workshop cannot be fetched. Go online, and reload.');
  }
}

/** @param {Reply} reply */
function take(reply) {
  if (reply.route !== latest?.route) {
    closeDialog();
    if (!reply.route.startsWith('new/') || !latest?.route.startsWith('new/')) scrollTo(0, 0);
  }
  latest = reply;
  switchSound(reply);
  showTheme(reply.theme);
  reply.notices.forEach(notify);
  reply.said.forEach(say);
  if (reply.download) download(reply.download);
  if (reply.link) showLink(reply.link);
  if (!workshop && reply.route.startsWith('workshop')) void fetchWorkshop();
  if ('Game' in reply.screen) takeGame(reply.screen.Game, reply.route);
  else leaveGame();
  redraw();
}

/** @param {Screen} screen */
function draw(screen) {
  if ('Menu' in screen) return menuScreen(screen.Menu);
  if ('SetUp' in screen) return setUpScreen(screen.SetUp);
  if ('Saved' in screen) return savedScreen(screen.Saved);
  if ('History' in screen) return historyScreen(screen.History);
  if ('Game' in screen) return gameScreen(latest?.way_back ?? null);
  if ('Shelf' in screen && workshop) return workshop.shelfScreen(screen.Shelf);
  if ('Workshop' in screen && workshop) return workshop.workshopScreen(screen.Workshop, latest?.route ?? '');
  const words = 'Waiting' in screen ? screen.Waiting : 'Opening the workshop...';
  return h('main.splash', {}, h('h1', {}, 'Raceboard'), waiting(words));
}

/** What is wrong for as long as it lasts. */
function banner() {
  if (trouble) return h('p.banner', { role: 'alert' }, `${trouble}. Your games are safe. Trying again...`);
  if (isUpToDate()) return null;
  const words = "This browser's store is full or switched off, so changes last only while this tab is open.";
  const isPlaying = latest && 'Game' in latest.screen;
  const rescue = isPlaying && button('Download the game', () => send({ Download: null }));
  return h('p.banner', { role: 'alert' }, words, rescue);
}

acceptDrops();
start(take);
show(() => [
  banner(),
  // A game has its own place for them.
  !(latest && 'Game' in latest.screen) && notices(),
  draw(latest?.screen ?? { Waiting: 'Setting the table...' }),
  optionsDialog(latest?.preferences ?? []),
  linkDialog(),
  voice(),
]);
