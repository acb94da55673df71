// This browser's files: saves, history, settings and games of its own. The engine borrows those that it needs.

/** @import { ListedFile, StoredFile } from 'messages' */

import { holdOn } from './lasting.js';

/** Two sites on one host keep their files apart. */
const NAME = `raceboard:${new URL('./', document.baseURI).pathname}`;
/** What every screen needs. The engine asks for any other file when it needs it. */
const ESSENTIAL = /^(settings\.json|tickets\.json|variants\/|drafts\/)/;
/** What an engine takes in one message, and how many files it can know of. */
const MOST_LETTERS = 4_000_000;
const MOST_FILES = 19_000;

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
 * Sorts files into those that an engine is given at once, and those that it is only told of.
 * @param {StoredFile[]} all
 */
function sorted(all) {
  /** @type {{ files: StoredFile[], listed: ListedFile[] }} */
  const { files, listed } = { files: [], listed: [] };
  let letters = 0;
  for (const file of all) {
    const length = file.bytes?.length ?? 0;
    if (file.bytes === null || (ESSENTIAL.test(file.name) && letters + length <= MOST_LETTERS)) {
      files.push(file);
      letters += length;
    } else listed.push([file.name, file.modified]);
  }
  return { files, listed };
}

/** The files for a new engine. */
export async function load() {
  const read = async () =>
    /** @type {StoredFile[]} */ ((await transact('readonly', (files) => files.getAll())).result);
  const stored = await read()
    .catch(read)
    .catch(() => undefined);
  if (!hasRead) stored?.forEach(({ name }) => unstored.delete(name));
  hasRead = stored !== undefined;
  const all = [...(stored ?? []).filter(({ name }) => !unstored.has(name)), ...unstored.values()];
  const isSave = (/** @type {StoredFile} */ { name }) => Number(name.startsWith('saves/'));
  all.sort((a, b) => isSave(a) - isSave(b) || b.modified - a.modified);
  return sorted(all.slice(0, MOST_FILES));
}

/**
 * A file that the engine has asked for. It fails if the browser cannot tell whether there is one.
 * @param {string} name
 * @returns {Promise<StoredFile>}
 */
export async function fetchFile(name) {
  const read = async () => (await transact('readonly', (files) => files.get(name))).result;
  return unstored.get(name) ?? (await read().catch(read)) ?? { name, modified: 0, bytes: null };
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
  if (written.some(({ name }) => /^(saves\/(?!fresh\/)|variants\/|drafts\/|tickets)/.test(name)))
    void holdOn();
}

/** @param {(changes: ReturnType<typeof sorted>) => void} listener */
export function onChangeElsewhere(listener) {
  otherTabs.onmessage = ({ data }) => listener(sorted(data));
}
