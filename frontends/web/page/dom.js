// Describing elements, and changing the document to match. What stays the same keeps its focus and its scroll.

/**
 * Attributes and listeners, and these: `key` tells siblings apart, `style` maps properties to values, and `after`
 * is called with the element each time that it has been drawn.
 * @typedef {{ [name: string]: unknown, key?: unknown, after?: (element: any) => void }
 *   & { [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name] & { currentTarget: any }) => void }} Props
 * @typedef {{ tag: string, props: Props, children: (Tag | string)[] }} Tag
 * @typedef {Tag | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | (Leaf | Leaf[])[]} Child
 */

const SVG = 'http://www.w3.org/2000/svg';
/** What a user can change. It is set only when the description changes, so that typing is never undone. */
const LIVE = new Set(['value', 'checked']);

/** @type {WeakMap<Node, Tag>} */
const drawn = new WeakMap();

/**
 * Describes an element, as in `h('p.quiet', {}, 'words')`. Text only ever becomes a text node.
 * @param {string} selector
 * @param {Props} props
 * @param {Child[]} children
 * @returns {Tag}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split('.');
  const names = [...classes, props.class].filter(Boolean).join(' ');
  return { tag, props: { ...props, class: names || undefined }, children: flatten(children) };
}

/**
 * What is left out still takes a place, so that its siblings keep theirs.
 * @param {Child[]} children
 */
function flatten(children) {
  return children.flat(2).map((child) => (typeof child === 'number' ? String(child) : child || ''));
}

/**
 * Gives an element these children.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  /** @type {(() => void)[]} */
  const afterwards = [];
  fill(parent, flatten(children), afterwards);
  for (const call of afterwards) call();
}

/**
 * @param {Element} parent
 * @param {(Tag | string)[]} children
 * @param {(() => void)[]} afterwards
 */
function fill(parent, children, afterwards) {
  /** @type {ChildNode | null} */
  let next = parent.firstChild;
  const isWanted = (/** @type {Node} */ node) => children.some((child) => hasKey(child) && fits(node, child));
  for (const child of children) {
    // What has gone is taken out first, so that what stays need not move past it.
    while (next && hasKey(child) && hasKey(drawn.get(next) ?? '') && !isWanted(next)) next = discard(next);
    const node = reusable(next, child) ?? create(parent, child);
    if (node === next) next = next.nextSibling;
    else {
      parent.insertBefore(node, next);
      if (next && !isWanted(next)) next = discard(next);
    }
    if (typeof child !== 'string') update(/** @type {HTMLElement} */ (node), child, afterwards);
    else if (node.nodeValue !== child) node.nodeValue = child;
  }
  while (next) next = discard(next);
}

/** @param {Tag | string} child */
const hasKey = (child) => typeof child !== 'string' && child.props.key !== undefined;

/** @param {ChildNode} node */
function discard(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

/**
 * @param {Node | null} node
 * @param {Tag | string} child
 */
function fits(node, child) {
  const old = node && drawn.get(node);
  return typeof child === 'string' ? !old : old?.tag === child.tag && old.props.key === child.props.key;
}

/**
 * @param {ChildNode | null} first
 * @param {Tag | string} child
 */
function reusable(first, child) {
  for (let node = first; node; node = hasKey(child) ? node.nextSibling : null) {
    if (fits(node, child)) return node;
  }
  return null;
}

/**
 * @param {Element} parent
 * @param {Tag | string} child
 */
function create(parent, child) {
  if (typeof child === 'string') return new Text();
  const isSvg = child.tag === 'svg' || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/**
 * @param {HTMLElement} element
 * @param {Tag} tag
 * @param {(() => void)[]} afterwards
 */
function update(element, tag, afterwards) {
  const old = drawn.get(element);
  if (old === tag) return;
  drawn.set(element, tag);
  // A list's value can be set only once it has its options.
  fill(element, tag.children, afterwards);
  for (const name in { ...old?.props, ...tag.props }) {
    if (old?.props[name] !== tag.props[name]) set(element, name, tag.props[name]);
  }
  if (tag.props.after) afterwards.push(() => tag.props.after?.(element));
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {unknown} value
 */
function set(element, name, value) {
  if (name === 'key' || name === 'after') return;
  if (name.startsWith('on') || LIVE.has(name)) Reflect.set(element, name, value ?? null);
  else if (name === 'style') {
    for (const [property, setting] of Object.entries(value ?? {}))
      element.style.setProperty(property, setting);
  } else if (value === undefined || value === null || (value === false && !name.startsWith('aria-'))) {
    element.removeAttribute(name);
  } else element.setAttribute(name, String(value));
}
