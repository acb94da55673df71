// What a person can see of a game, and hit with a finger. These functions run in the page.

/** What a turn needs that is not wholly in sight, any text that is clipped, and any control that is small or covered. */
export function outOfSight() {
  /** @type {(box: DOMRect, frame: DOMRect) => boolean} */
  const lies = (box, frame) =>
    box.left > frame.left - 1 &&
    box.right < frame.right + 1 &&
    box.top > frame.top - 1 &&
    box.bottom < frame.bottom + 1;
  /** @type {(box: DOMRect, element: Element | null) => boolean} */
  const isWhole = (box, element) => {
    if (!element || element === document.body) return lies(box, new DOMRect(0, 0, innerWidth, innerHeight));
    const holds =
      getComputedStyle(element).overflow !== 'visible' || element.matches('button, .player, .table');
    return (!holds || lies(box, element.getBoundingClientRect())) && isWhole(box, element.parentElement);
  };
  const all = (/** @type {string} */ selector) =>
    [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  const faults = [];

  for (const part of [
    '.stage .board',
    '.mat',
    '.table p, .fan',
    '.player[aria-current=true]',
    '.answer, .fan',
  ])
    if (all(part).length === 0) faults.push(`there is no ${part}`);
  const isMagnified = document.querySelector('[aria-label=Magnify][aria-pressed=true]') !== null;
  for (const element of all(
    `${isMagnified ? '' : '.lens .body, .lens .pool,'} .mat, .table p, .playing-card, .player, .answer, .prompt .tip`,
  ))
    if (!isWhole(element.getBoundingClientRect(), element.closest('.stage') ?? element.parentElement))
      faults.push(`${element.classList} ${element.textContent} is cut off`);

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { parentElement, textContent } = texts.currentNode;
    // The log is there to be scrolled.
    if (!parentElement?.closest('main') || parentElement.closest('svg, .unseen, .log')) continue;
    const range = new Range();
    range.selectNode(texts.currentNode);
    // A line's box is taller than its letters.
    const lines = [...range.getClientRects()].map(
      ({ x, y, width, height }) => new DOMRect(x, y + 3, width, height - 6),
    );
    if (!lines.every((line) => isWhole(line, parentElement))) faults.push(`"${textContent}" is clipped`);
  }

  for (const control of all('main :is(button, a)')) {
    const { x, y, width, height } = control.getBoundingClientRect();
    const name = control.getAttribute('aria-label') ?? control.textContent;
    if (Math.min(width, height) < 39.9) faults.push(`${name} is small`);
    if (!control.contains(document.elementFromPoint(x + width / 2, y + height / 2)))
      faults.push(`${name} is covered`);
  }
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push('the page scrolls');
  return faults;
}

/** The places that can be chosen on the board, and those of them that are in view on squares of 40 pixels or more. */
export function targets() {
  const lens = /** @type {SVGGElement} */ (document.querySelector('.lens'));
  const stage = /** @type {Element} */ (lens.closest('.stage')).getBoundingClientRect();
  const square = (100 * lens.getBoundingClientRect().width) / lens.getBBox().width;
  const lit = [...document.querySelectorAll('.glow.target, .pawn:not(.held):has(.halo)')];
  const isLarge = (/** @type {Element} */ element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const [across, down] = [x + width / 2 - stage.x, y + height / 2 - stage.y];
    return square >= 39.5 && Math.min(across, down, stage.width - across, stage.height - down) >= 19;
  };
  const place = (/** @type {Element} */ element) => element.getAttribute('data-place');
  return { all: lit.map(place), large: lit.filter(isLarge).map(place) };
}
