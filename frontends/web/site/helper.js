// A Web Worker that does one long errand at a time for the engine, which can stop it and need never wait for it.

import start, { runErrand } from './engine.js';
import './weights.js';

/** @type {(task: string, share: number) => void} */
const reportProgress = (task, share) => postMessage({ task, share });
Object.assign(globalThis, { reportProgress });

const ready = start();

onmessage = ({ data }) => ready.then(() => postMessage({ outcome: runErrand(data) })).catch(reportError);
