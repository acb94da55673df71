// This browser's files: saves, history, settings and games of its own. The engine works on a copy of them.

/** @import { StoredFile } from 'messages' */

/** Two sites on one host keep their files apart. */
const NAME = `raceboard:${new URL('./', document.baseURI).pathname}`;
/** How much of the saves and weights the engine is given, which leaves it room for more. */
const MOST_LETTERS = 5_000_000;
const MOST_FILES = 800;
/** The folders that can be cut short, the most wanted first. */
const OPTIONAL = ['saves/', 'weights/', 'saves/finished/'];

const otherTabs = new BroadcastChannel(NAME);
/**
 * The changes that the browser has refused. Each later write tries them again.
 * @type {Map<string, StoredFile>}
 */
const unstored = new Map();

/** An engine that was not given the files must not replace them with its own. */
let hasRead = false;
/** @type {Promise<IDBDatabase> | undefined} */
let opened;

function database() {
  opened ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => request.result.createObjectStore('files', { keyPath: 'name' });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  return opened;
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore) => T} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  try {
    const transaction = (await database()).transaction('files', mode);
    const outcome = work(transaction.objectStore('files'));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(outcome);
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (error) {
    // A phone closes the database of a page that sleeps.
    opened = undefined;
    throw error;
  }
}

/** Whether every change has been stored. */
export const isUpToDate = () => unstored.size === 0;

/**
 * The files for a new engine. If there are too many, the oldest finished games stay behind.
 * @param {string} route
 */
export async function load(route) {
  const read = async () =>
    /** @type {StoredFile[]} */ ((await transact('readonly', (files) => files.getAll())).result);
  const stored = await read()
    .catch(read)
    .catch(() => undefined);
  if (!hasRead) stored?.forEach(({ name }) => unstored.delete(name));
  hasRead = stored !== undefined;
  const all = [...(stored ?? []).filter(({ name }) => !unstored.has(name)), ...unstored.values()];
  const order = (/** @type {StoredFile} */ { name }) => {
    if (name.endsWith(`/${route.replace('game/', '')}.json`)) return 0;
    return 1 + OPTIONAL.findLastIndex((folder) => name.startsWith(folder));
  };
  all.sort((a, b) => order(a) - order(b) || b.modified - a.modified);
  let letters = 0;
  return all.filter((file, index) => {
    letters += file.bytes?.length ?? 0;
    return order(file) === 0 || (letters <= MOST_LETTERS && index < MOST_FILES);
  });
}

/**
 * Stores what the engine has changed.
 * @param {StoredFile[]} changes
 */
export async function keep(changes) {
  if (changes.length === 0) return;
  for (const file of changes) unstored.set(file.name, file);
  if (!hasRead) return;
  const written = [...unstored.values()];
  const write = (/** @type {IDBObjectStore} */ files) => {
    for (const file of written) {
      if (file.bytes === null) files.delete(file.name);
      else files.put(file);
    }
  };
  try {
    await transact('readwrite', write).catch(() => transact('readwrite', write));
  } catch {
    return;
  }
  unstored.clear();
  otherTabs.postMessage(written);
}

/** @param {(changes: StoredFile[]) => void} listener */
export function onChangeElsewhere(listener) {
  otherTabs.onmessage = ({ data }) => listener(data);
}
