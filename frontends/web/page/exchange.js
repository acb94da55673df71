// Files that the user brings or takes away.

/** @import { Download } from 'messages' */

import { h } from './dom.js';
import { send } from './link.js';
import { notify } from './notices.js';
import { icon } from './widgets/icons.js';

/** No engine takes more, and one on a server says so if it takes less. */
const MOST_MEGABYTES = 4;

/** @param {File | undefined} file */
function bring(file) {
  if (!file) return;
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    return notify(`"${file.name}" cannot be opened: it is larger than ${MOST_MEGABYTES} MB.`);
  }
  const reader = new FileReader();
  reader.onload = () =>
    send({ Import: { name: file.name, bytes: String(reader.result).split(',')[1] ?? '' } });
  reader.onerror = () => notify(`"${file.name}" cannot be read.`);
  reader.readAsDataURL(file);
}

/** Lets a save or a game file be dropped anywhere on the page. */
export function acceptDrops() {
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (file) event.preventDefault();
    bring(file);
  });
}

/** A button that does the same. */
export function fileButton() {
  const chooser = h('input.unseen', {
    type: 'file',
    accept: '.json',
    onchange: ({ currentTarget }) => {
      bring(currentTarget.files[0]);
      currentTarget.value = '';
    },
  });
  return h('label.button', {}, icon('open'), 'Open a file', chooser);
}

/** @param {Download} file */
export function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
