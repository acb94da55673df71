// How each person has done, and whether they are getting better.

/** @import { GameRow, HistoryView, Progress } from 'messages' */

import { h } from '../dom.js';
import { chart } from '../widgets/chart.js';
import { capitalised, dateOf, header, link, table } from '../widgets/controls.js';

/** @param {number[]} points */
function errors(points) {
  const top = Math.ceil(points.reduce((a, b) => Math.max(a, b), 0.1));
  const line = { colour: 'lapis', shares: points.map((lost) => lost / top) };
  const title = 'Points lost in an average decision, game by game';
  return [h('h3', {}, title), chart([line], [top, top / 2, 0].map(String), { 'aria-label': title })];
}

/** @param {GameRow} game */
const row = ({ ended, variant, against, won, points }) => [
  dateOf(ended),
  variant,
  against,
  won ? 'won' : 'lost',
  points?.toFixed(2) ?? '',
];

/** @param {Progress} progress */
function page({ name, game, results, points, trend, advice, games }) {
  const title = `${name} at ${capitalised(game)}`;
  const score = results.map(({ against, wins, games }) =>
    h('li', {}, h('b', {}, `${wins} of ${games}`), `won against ${against}`),
  );
  const headings = ['Ended', 'Rules', 'Against', 'Result', 'Points lost'];
  return h(
    'section.panel',
    {},
    h('h2', {}, title),
    h('ul.scores', {}, score),
    points.length > 1 && errors(points),
    [trend, advice].map((sentence) => sentence && h('p', {}, sentence)),
    games.length > 0 &&
      h('details', {}, h('summary', {}, 'The latest games'), table(title, [headings, ...games.map(row)])),
  );
}

/** @param {HistoryView} history */
export function historyScreen({ pages, warning }) {
  document.title = 'History · Raceboard';
  return h(
    'main.launcher.narrow',
    { key: 'history' },
    header('History', link('Practise', 'practice')),
    warning && h('p.warning', {}, warning),
    pages.length === 0 && h('p.quiet', {}, 'Each game that you play to its end will be kept here.'),
    pages.map(page),
  );
}
