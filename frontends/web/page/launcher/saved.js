// The games that this browser has saved.

/** @import { SavedPage, SavedRow } from 'messages' */

import { h } from '../dom.js';
import { fileButton } from '../exchange.js';
import { isLasting } from '../lasting.js';
import { send } from '../link.js';
import { button, dateOf, field, header, iconButton, link, select } from '../widgets/controls.js';
import { closeDialog, dialog, openDialog } from '../widgets/dialog.js';

/** @type {SavedRow | undefined} */
let doomed;

/** @param {SavedRow} row */
function savedGame(row) {
  const { save, summary, title, date, is_broken } = row;
  const askToDelete = () => {
    doomed = row;
    openDialog('Delete this game?');
  };
  const name = field(title, (title) => send({ Rename: { save, title } }), {
    placeholder: 'Give it a name',
    'aria-label': 'Name of the game',
  });
  return h(
    'li.panel.saved',
    { key: save },
    h('p', { class: is_broken && 'warning' }, summary, h('small', {}, date !== null && dateOf(date))),
    h(
      'div.row',
      {},
      !is_broken && name,
      iconButton('download', 'Download', () => send({ Download: save })),
      iconButton('remove', 'Delete', askToDelete),
      !is_broken && link('Open', `game/${save}`, { class: 'primary' }),
    ),
  );
}

function confirmation() {
  const remove = () => {
    if (doomed) send({ Delete: doomed.save });
    closeDialog();
  };
  return [
    h('p', {}, doomed?.summary),
    h('div.row', {}, button('Delete', remove, { class: 'primary' }), button('Keep it', closeDialog)),
  ];
}

/** @param {SavedPage} saved */
function pager({ page, pages }) {
  const turn = (/** @type {string | number} */ to) => send({ Show: `saved/${to}` });
  const all = Array.from(
    { length: pages },
    (_, index) => /** @type {[string, string]} */ ([`${index + 1}`, `${index + 1} of ${pages}`]),
  );
  return h(
    'nav.row.pager',
    { 'aria-label': 'Pages' },
    button('Newer', () => turn(page - 1), { disabled: page === 1 }),
    select(all, String(page), turn, { 'aria-label': 'Page' }),
    button('Older', () => turn(page + 1), { disabled: page === pages }),
  );
}

/** @param {SavedPage} saved */
export function savedScreen(saved) {
  document.title = 'Saved games · Raceboard';
  return h(
    'main.launcher.narrow',
    { key: 'saved' },
    header('Saved games', fileButton()),
    h(
      'p.quiet',
      {},
      'Every game is saved in this browser as you play. One that you download opens in the terminal too.',
    ),
    h('ul.stack', {}, saved.rows.map(savedGame)),
    saved.pages > 1 && pager(saved),
    saved.rows.length > 0 &&
      !isLasting &&
      h(
        'p.quiet',
        {},
        'This browser has not promised to keep them: Safari, for one, forgets a site after a week away. Add the page to your home screen, or download the games that matter.',
      ),
    dialog('Delete this game?', confirmation),
  );
}
