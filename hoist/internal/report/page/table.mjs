// Sortable tables. They draw a page of rows at a time, so that thousands stay quick.

/** @import { Child } from './dom.mjs' */
import { digits, element } from './dom.mjs';

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => string | number} [key] What it sorts by. Numbers start with the largest.
 * @property {(row: Row) => Child} cell
 * @property {string} [className]
 */

const collator = new Intl.Collator('en', { numeric: true });

/** @param {string | number} a @param {string | number} b */
const compare = (a, b) => (typeof a === 'number' ? Number(b) - a : collator.compare(a, String(b)));

/**
 * Returns a function that draws one or more rows, and remembers how the reader has sorted them.
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {number} sorted The column that it starts sorted by.
 * @param {number} [pageRows] How many rows it starts with.
 * @returns {(rows: Row[]) => HTMLElement}
 */
export function sortable(columns, sorted, pageRows = 100) {
  let isReversed = false;
  return rows => {
    const body = element('tbody', {});
    const more = element('button', { className: 'more', onclick: extend });
    const headings = columns.map(({ title, key, className = '' }, i) => {
      const onclick = () => {
        [isReversed, sorted] = [sorted === i && !isReversed, i];
        sort();
      };
      return element('th', { className, scope: 'col' }, key ? element('button', { onclick }, title) : title);
    });
    let ordered = rows;

    function sort() {
      const key = /** @type {(row: Row) => string | number} */ (columns[sorted].key);
      ordered = rows.slice().sort((a, b) => compare(key(a), key(b)) * (isReversed ? -1 : 1));
      const direction = (typeof key(rows[0]) === 'number') === isReversed ? 'ascending' : 'descending';
      headings.forEach((heading, i) => (heading.ariaSort = i === sorted ? direction : null));
      body.replaceChildren();
      addPage();
    }

    function addPage() {
      const shown = body.rows.length;
      for (const row of ordered.slice(shown, shown === 0 ? pageRows : shown + Math.max(100, shown))) {
        body.append(element('tr', {}, ...columns.map(({ cell, className = '' }) => element('td', { className }, cell(row)))));
      }
      more.hidden = body.rows.length === rows.length;
      more.textContent = `Show more (${digits(body.rows.length)} of ${digits(rows.length)} shown)`;
    }

    function extend() {
      const shown = body.rows.length;
      addPage();
      body.rows[shown].querySelector('button')?.focus();
    }

    sort();
    return element('div', { className: 'table' }, element('table', {}, element('thead', {}, element('tr', {}, ...headings)), body), more);
  };
}
