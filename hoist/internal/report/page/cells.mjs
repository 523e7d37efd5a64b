// The cells and columns that several views and the dialog share.

/** @import { ReportReason } from 'feopack-flat' */
/** @import { Child } from './dom.mjs' */
/** @import { Export, Module } from './model.mjs' */
/** @import { Column } from './table.mjs' */
import { openModule } from './dialog.mjs';
import { action, bar, code, digits, element, faint, greatest, sentence } from './dom.mjs';
import { exported, hasSeveralEntries, modules, shortPath, tagsOf } from './model.mjs';

/** @param {Module} module @param {number} [line] @param {number} [column] */
export function moduleLink(module, line, column) {
  const [, folder, name] = /** @type {string[]} */ (shortPath(module).match(/^(.*\/)?(.*)$/s));
  const place = [line, column].map(number => (number ? `:${number}` : '')).join('');
  return action(() => openModule(module), faint(folder), name, faint(place));
}

/** @param {Module} module */
export const tags = module => tagsOf(module).flatMap(tag => [' ', element('span', { className: `tag ${tag}` }, tag)]);

/** @template Row @param {string} title @param {(row: Row) => number} key @param {string} [className] @returns {Column<Row>} */
export const numberColumn = (title, key, className = '') => ({ title, key, cell: row => digits(key(row)), className: `number ${className}` });

/** @template Row @param {string} title @param {(row: Row) => Module} of @param {string} [className] @returns {Column<Row>} */
export const moduleColumn = (title, of, className = '') => ({ title, key: row => of(row).path, cell: row => moduleLink(of(row)), className: `path ${className}` });

/** @param {Module} module */
export const importerPlace = ({ importer }) => (importer ? `${modules[importer.module].path}:${importer.line}` : '');

/** @type {Column<Module>} */
export const importerColumn = {
  title: 'Brought in by',
  key: importerPlace,
  cell: ({ importer }) => importer && moduleLink(modules[importer.module], importer.line),
  className: 'path wide',
};

/** @param {ReportReason} reason @param {...Child} more */
export function advice({ text, fix }, ...more) {
  return element('div', { className: 'advice' }, element('strong', {}, sentence(text)), ...more, element('div', {}, faint('Usual fix: '), fix));
}

const dearest = greatest(exported, item => item.bytes);

/** @type {Column<Export>[]} */
export const exportColumns = [
  { title: 'Export', key: item => item.name, cell: item => code(item.name || '""') },
  ...(hasSeveralEntries ? [moduleColumn('Entry', (/** @type {Export} */ item) => modules[item.entry.module])] : []),
  numberColumn('Consumer pays', item => item.bytes),
  numberColumn('Minified', item => item.minifiedBytes),
  { title: '', cell: ({ bytes, entry }) => bar(dearest, { base: entry.baseBytes, out: bytes - entry.baseBytes }), className: 'chart' },
  numberColumn('Beyond the base', item => item.bytes - item.entry.baseBytes, 'wide'),
];
export const costColumn = hasSeveralEntries ? 2 : 1;

/** @type {Column<{ from: string, to: string }>[]} */
export const renameColumns = [
  { title: 'In the source', key: rename => rename.from, cell: rename => code(rename.from) },
  { title: 'In the bundle', key: rename => rename.to, cell: rename => code(rename.to) },
];
