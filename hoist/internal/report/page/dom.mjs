// Elements and numbers. A string only ever becomes a text node or an attribute, never markup.

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  for (const child of children) if (child) made.append(child);
  return made;
}

/** Returns a part of the template. @param {string} selector */
export const find = selector => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {...Child} children */
export const faint = (...children) => element('span', { className: 'faint' }, ...children);

/** @param {...Child} children */
export const code = (...children) => element('code', {}, ...children);

/** @param {...Child} children */
export const note = (...children) => element('p', { className: 'note' }, ...children);

/** Returns the mark of effects, for a legend. */
export const swatch = () => element('span', { className: 'swatch' });

/** Returns a button that looks like a link. @param {() => void} onclick @param {...Child} children */
export const action = (onclick, ...children) => element('button', { className: 'link', onclick }, ...children);

const numbers = new Intl.NumberFormat('en');

/** @param {number} count */
export const digits = count => numbers.format(count);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${digits(count)}\u00a0${noun}${count === 1 ? '' : 's'}`;

/** @param {number} bytes */
export function size(bytes) {
  if (bytes < 1000) return `${bytes}\u00a0B`;
  return bytes < 999_950 ? `${(bytes / 1e3).toFixed(1)}\u00a0kB` : `${(bytes / 1e6).toFixed(2)}\u00a0MB`;
}

/** It rounds to 0% and to 100% only what is exactly that. @param {number} part @param {number} whole */
export function percent(part, whole) {
  const rounded = whole && Math.round((100 * part) / whole);
  if (rounded === 0 && part > 0) return '<1%';
  return rounded === 100 && part < whole ? '>99%' : `${rounded}%`;
}

/** @template T @param {T[]} items @param {(item: T) => number} measure */
export const sum = (items, measure) => items.reduce((total, item) => total + measure(item), 0);

/** @template T @param {T[]} items @param {(item: T) => number} measure */
export const greatest = (items, measure) => items.reduce((most, item) => Math.max(most, measure(item)), 0);

/** @param {number[]} values */
export const median = values => [...values].sort((a, b) => a - b)[values.length >> 1] ?? 0;

/** @param {string} text */
export const sentence = text => `${text[0].toUpperCase()}${text.slice(1)}`;

/**
 * Returns a bar with a segment for each class name.
 * @param {number} whole
 * @param {Record<string, number>} parts
 */
export function bar(whole, parts) {
  const segments = Object.entries(parts).filter(([, bytes]) => bytes > 0).map(([className, bytes]) => {
    const segment = element('span', { className });
    segment.style.width = `${(100 * bytes) / whole}%`;
    return segment;
  });
  return element('span', { className: 'bar', ariaHidden: 'true' }, ...segments);
}
