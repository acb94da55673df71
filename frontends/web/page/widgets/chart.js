// A chart of lines.

/** @import { Child, Props } from '../dom.js' */

import { h } from '../dom.js';

/** Dashes tell the lines apart without colour. */
const DASHES = [undefined, '7 4', '2 4', '10 4 2 4'];

/**
 * Lines of shares from 0 to 1, which stretch to fill their box.
 * @param {{ colour: string, shares: number[] }[]} lines
 * @param {string[]} scale The labels of the levels, from the top down.
 * @param {Props} props
 * @param {Child} marks
 */
export function chart(lines, scale, props, marks = null) {
  const draw = (/** @type {(typeof lines)[0]} */ { colour, shares }, /** @type {number} */ index) => {
    const points = shares.map(
      (share, at) => `${(100 * at) / Math.max(1, shares.length - 1)},${100 - 100 * share}`,
    );
    return h(
      `g.${colour}`,
      {},
      lines.length === 1 && h('polygon.under', { points: `0,100 ${points.join(' ')} 100,100` }),
      h('polyline.line', { points: points.join(' '), 'stroke-dasharray': DASHES[index] }),
    );
  };
  const grid = h('path.grid', { d: 'M0 0H100M0 50H100M0 100H100' });
  const picture = h('svg', { viewBox: '0 0 100 100', preserveAspectRatio: 'none' }, grid, lines.map(draw));
  const labels = h(
    'div.scale',
    { 'aria-hidden': true },
    scale.map((text) => h('span', {}, text)),
  );
  return h('div.chart', {}, labels, h('div.plot', { role: 'img', ...props }, picture, marks));
}
