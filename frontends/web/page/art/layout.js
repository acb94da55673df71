// Where everything on a board lies once it has been turned, and what kind of object it should look like.

/** @import { Equipment, Square } from 'messages' */

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {Point & { width: number, height: number }} Box Its point is its middle.
 *
 * @typedef {object} Layout
 * @property {Equipment} equipment
 * @property {Box[]} boxes Each place's own.
 * @property {Box} grid All of the board's cells.
 * @property {Box} bounds All that is drawn.
 * @property {'wood' | 'shell' | 'bright' | 'cloth' | 'paper'} finish
 * @property {'tiles' | 'points' | 'stations'} ground What its squares are.
 * @property {boolean} isCutOut Whether its edge follows its squares.
 */

/** The side of a square. */
export const CELL = 100;

/** How far an inlaid frame reaches beyond its squares. */
const FRAME = 32;
const BRIGHT = ['red', 'blue', 'yellow', 'green', 'purple', 'turquoise'];

/** @type {WeakMap<Equipment, Layout[]>} */
const known = new WeakMap();

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(from: Point, to: Point) => number} */
export const degrees = (from, to) => (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;

/**
 * How far a point lies outside a box.
 * @type {(point: Point, box: Box) => number}
 */
export const gap = (point, box) =>
  Math.hypot(
    Math.max(0, Math.abs(point.x - box.x) - box.width / 2),
    Math.max(0, Math.abs(point.y - box.y) - box.height / 2),
  );

/**
 * The attributes of a rectangle that is so much larger than a box on each side.
 * @param {Box} box
 */
export const rectangle = ({ x, y, width, height }, margin = 0, rx = 0) => ({
  x: x - width / 2 - margin,
  y: y - height / 2 - margin,
  width: width + 2 * margin,
  height: height + 2 * margin,
  rx,
});

/** Whether a board is long enough to be worth standing on end. */
export const isLong = (/** @type {Equipment} */ equipment) =>
  !equipment.arms && equipment.columns > 1.7 * equipment.rows;

/** Whether pawns stand on a place in a line, as on a point of backgammon. */
export const isPoint = (/** @type {Square} */ { area }) => area[2] === 1 && area[3] >= 3;

/** The steps from one square to another, leaving out Start and Home. */
export const innerSteps = (/** @type {Equipment} */ equipment) =>
  equipment.steps.filter((step) => step.every((place) => equipment.squares[place].kind === 'square'));

/**
 * @param {Equipment} equipment
 * @param {number} quarters How far it is turned, clockwise.
 * @returns {Layout}
 */
export function layOut(equipment, quarters = 0) {
  const layouts = known.get(equipment) ?? [];
  known.set(equipment, layouts);
  return (layouts[quarters % 4] ??= measure(equipment, quarters % 4));
}

/** @type {(equipment: Equipment, quarters: number) => Layout} */
function measure(equipment, quarters) {
  if (equipment.arms) return measureArms(equipment, equipment.arms.centres, quarters);
  const boxOf = (/** @type {number[]} */ [column, row, columns, rows]) => {
    const box = {
      x: CELL * (column + (columns - equipment.columns) / 2),
      y: CELL * (row + (rows - equipment.rows) / 2),
      width: CELL * columns,
      height: CELL * rows,
    };
    return turned(box, quarters);
  };
  const grid = boxOf([0, 0, equipment.columns, equipment.rows]);
  const cells = equipment.squares.map(({ cell }) => boxOf(equipment.squares[cell].area));
  const ground = groundOf(equipment, cells);
  const finish = finishOf(equipment, ground);
  const isCutOut = finish !== 'bright' && ground === 'tiles';

  const squares = cells.filter((_, place) => equipment.squares[place].kind === 'square');
  const boxes = cells.map((box, place) =>
    isCutOut && equipment.squares[place].kind !== 'square' ? clearOfFrame(box, grid, squares) : box,
  );
  return {
    equipment,
    boxes,
    grid,
    bounds: around([grid, ...boxes], ground === 'points' ? 72 : finish === 'bright' ? 36 : 42),
    finish,
    ground,
    isCutOut,
  };
}

/** @type {(box: Box, quarters: number) => Box} */
const turned = (box, quarters) =>
  quarters === 0 ? box : turned({ x: -box.y, y: box.x, width: box.height, height: box.width }, quarters - 1);

/**
 * A board of arms is round, and so are its places, which no turn can make look crooked.
 * @type {(equipment: Equipment, centres: number[][], quarters: number) => Layout}
 */
function measureArms(equipment, centres, quarters) {
  const boxes = centres.map(([x, y], place) => {
    const side = CELL * Math.min(...equipment.squares[place].area.slice(2));
    return turned({ x: CELL * x, y: CELL * y, width: side, height: side }, quarters);
  });
  const across = Math.max(...boxes.map((box) => 2 * Math.hypot(box.x, box.y) + box.width)) + 12;
  const grid = { x: 0, y: 0, width: across, height: across };
  const bounds = around([grid], 34);
  return { equipment, boxes, grid, bounds, finish: 'bright', ground: 'stations', isCutOut: false };
}

/**
 * What a board is made of. Shells are thrown on a cloth, and a board of lines is drawn with a brush.
 * @type {(equipment: Equipment, ground: Layout['ground']) => Layout['finish']}
 */
function finishOf({ material, sides, draws: [draw] }, ground) {
  if (ground === 'points') return 'wood';
  if (ground === 'stations') return 'paper';
  if (draw.kind === 'lots' && draw.lots === 'cowries') return 'cloth';
  if (material === 'sand') return 'wood';
  return sides.every(({ colour }) => BRIGHT.includes(colour)) ? 'bright' : 'shell';
}

/** @type {(equipment: Equipment, boxes: Box[]) => Layout['ground']} */
function groundOf(equipment, boxes) {
  if (equipment.squares.some((square) => square.kind === 'square' && isPoint(square))) return 'points';
  const steps = innerSteps(equipment);
  const long = steps.filter(([from, to]) => distance(boxes[from], boxes[to]) > CELL);
  return long.length > steps.length / 4 ? 'stations' : 'tiles';
}

/**
 * Takes a pool at the edge of the grid off the frame of the squares beside it, and lets it stick out instead.
 * @type {(box: Box, grid: Box, squares: Box[]) => Box}
 */
function clearOfFrame(box, grid, squares) {
  const beside = (/** @type {number} */ dx, /** @type {number} */ dy) => ({
    x: box.x + (dx * (box.width + CELL)) / 2,
    y: box.y + (dy * (box.height + CELL)) / 2,
  });
  const isSquare = (/** @type {Point} */ point) => squares.some((square) => gap(point, square) === 0);
  const sides = [beside(-1, 0), beside(1, 0), beside(0, -1), beside(0, 1)];
  if (sides.every((side) => gap(side, grid) === 0)) return box;
  const [left, right, top, bottom] = sides.map((side, index) => {
    const isPushedOut = gap(side, grid) > 0 && isSquare(sides[index ^ 1]);
    return isSquare(side) ? -FRAME : isPushedOut ? FRAME : 0;
  });
  return {
    x: box.x + (right - left) / 2,
    y: box.y + (bottom - top) / 2,
    width: box.width + left + right,
    height: box.height + top + bottom,
  };
}

/** @type {(boxes: Box[], margin: number) => Box} */
function around([grid, ...others], margin) {
  const all = [rectangle(grid, margin), ...others.map((box) => rectangle(box, 8))];
  const left = Math.min(...all.map(({ x }) => x));
  const top = Math.min(...all.map(({ y }) => y));
  const right = Math.max(...all.map(({ x, width }) => x + width));
  const bottom = Math.max(...all.map(({ y, height }) => y + height));
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}
