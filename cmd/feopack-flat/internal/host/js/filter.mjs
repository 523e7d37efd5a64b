// The filters of hooks and of watch mode.
import { isAbsolute } from 'node:path';
import { isRegExp } from 'node:util/types';
import { isObject, toArray, withSlashes } from './util.mjs';

/** @import { StringFilter } from 'feopack-flat' */
/** @typedef {(text: string) => boolean} Test */

/**
 * Returns the test for IDs. A string is a glob, which starts at `cwd` unless it is absolute or starts with `**`.
 * @param {StringFilter | undefined} filter
 * @param {string} cwd
 * @returns {Test | undefined}
 */
export function idFilter(filter, cwd) {
  const test = combine(filter, glob => {
    const isAnchored = glob.startsWith('**') || isAbsolute(glob);
    const [, up, rest] = /** @type {RegExpExecArray} */ (/^((?:\.\.?\/)*)(.*)$/s.exec(withSlashes(glob)));
    const folders = withSlashes(cwd).replace(/\/$/, '').split('/');
    const base = folders.slice(0, folders.length - up.split('../').length + 1).join('/');
    const pattern = new RegExp(`^${isAnchored ? '' : `${escape(base)}/`}${translateGlob(rest)}$`, 's');
    return id => pattern.test(id);
  });
  return test && (id => test(withSlashes(id)));
}

/**
 * Returns the test for code. A string must occur in it.
 * @param {StringFilter | undefined} filter
 */
export const codeFilter = filter => combine(filter, part => code => code.includes(part));

/**
 * @param {any} filter One pattern, an array of them, or `{ include, exclude }`.
 * @param {(pattern: string) => Test} testOfString
 * @returns {Test | undefined}
 */
function combine(filter, testOfString) {
  if (!filter) return undefined;
  const { include, exclude } = isObject(filter) && !isRegExp(filter) ? filter : { include: filter, exclude: [] };
  /** @type {(pattern: string | RegExp) => Test} */
  const testOf = pattern => (isRegExp(pattern) ? text => matches(pattern, text) : testOfString(pattern));
  const [included, excluded] = [include, exclude].map(patterns => toArray(patterns).map(testOf));
  return text => !excluded.some(test => test(text)) && (included.length === 0 || included.some(test => test(text)));
}

/**
 * Unlike `test`, this gives the same answer twice for a pattern with the `g` flag.
 * @param {RegExp} pattern
 * @param {string} text
 */
export const matches = (pattern, text) => text.search(pattern) >= 0;

/** @param {string} text */
const escape = text => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/**
 * Returns the regular expression for a glob with `*`, `**`, `?`, `[a-z]`, `{a,b}`, `(a|b)` and groups such as `+(a|b)`.
 * @param {string} glob
 */
function translateGlob(glob) {
  /** @type {string[]} What ends each group that is open. */
  const closers = [];
  const tokens = /\\.|(?<=^|[/{,])\*\*(?:\/|$|(?=[,}]))|[?*+@!]?\(|\*+|\[[^\]/]+\]|./gs;
  return glob.replace(tokens, (token, /** @type {number} */ at) => {
    if (token === '**/') return '(?:.*/)?';
    if (token === '**' && /^(?:$|[,}])/.test(glob.slice(at + 2)) && /(?:^|[/{,])$/.test(glob.slice(0, at))) return '.*';
    if (token === '{' && glob.includes('}', at)) return closers.push(')'), '(?:';
    if (token === '!(') return closers.push(`)${/^[^)]*\)$/.test(glob.slice(at)) ? '$' : '(?![^./])'})[^/]*`), '(?!(?:';
    if (token.endsWith('(') && token !== '\\(' && glob.includes(')', at)) return closers.push(`)${token.slice(0, -1).replace('@', '')}`), '(?:';
    if (closers.length > 0 && (token === ')' || token === '}')) return /** @type {string} */ (closers.pop());
    if (closers.length > 0 && (token === ',' || token === '|')) return '|';
    if (/^\*+$/.test(token)) return '[^/]*';
    if (token === '?') return '[^/]';
    if (token.length > 2) return `(?:${token.replace(/^\[!/, '[^')}|${escape(token)})`; // A folder may be named [id].
    return escape(token.replace(/^\\(?=.)/, ''));
  });
}
