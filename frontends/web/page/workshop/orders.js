// What the workshop's screens ask of the engine.

/** @import { Edit, Order } from 'messages' */

import { send } from '../link.js';
import { dismissNotices } from '../notices.js';

/** @param {Order} what */
export function order(what) {
  dismissNotices();
  send({ Workshop: what });
}

/** @param {Edit} change */
export const edit = (change) => order({ Edit: change });
