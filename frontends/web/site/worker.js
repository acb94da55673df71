// The Web Worker: it gives the page's messages to the engine, does short jobs between them, and has helpers for long ones.

import start, { Engine } from './engine.js';
import './weights.js';

/** @type {Map<number, Worker>} */
const busy = new Map();
/**
 * One that has finished, and is kept warm for the next errand.
 * @type {Worker | undefined}
 */
let idle;

/** @param {number} number */
function stopHelper(number) {
  busy.get(number)?.terminate();
  busy.delete(number);
}

/** @type {(number: number, errand: string) => void} */
function startHelper(number, errand) {
  const helper = idle ?? new Worker(new URL('helper.js', import.meta.url), { type: 'module' });
  idle = undefined;
  busy.set(number, helper);
  helper.onmessage = ({ data: { outcome, task, share } }) => {
    if (outcome === undefined) return engine.then((engine) => engine.report(number, task, share));
    if (!busy.delete(number)) return;
    idle?.terminate();
    idle = helper;
    take((engine) => engine.receive(number, outcome));
  };
  helper.onerror = (event) => {
    event.preventDefault();
    stopHelper(number);
    take((engine) => engine.receive(number));
  };
  helper.postMessage(errand);
}

Object.assign(globalThis, { startHelper, stopHelper });

const engine = start().then(() => new Engine());

/**
 * Gives the page the reply to one step, and goes on to a job unless a message is waiting.
 * @param {(engine: Engine) => string | undefined} step
 */
async function take(step) {
  try {
    const reply = step(await engine);
    if (reply === undefined) return;
    postMessage(reply);
    setTimeout(() => take((engine) => engine.work()));
  } catch (error) {
    console.error(error);
    const isTooOld = error instanceof WebAssembly.CompileError;
    postMessage({
      why: isTooOld
        ? 'This browser is too old for the game engine, which needs Safari 16.4'
        : 'The game engine has stopped',
    });
  }
}

onmessage = ({ data }) => take((engine) => engine.answer(data));
