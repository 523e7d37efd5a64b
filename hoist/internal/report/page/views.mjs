// What each view shows.

/** @import { ReportAsset, ReportEntry, ReportFile, ReportReason } from 'feopack-flat' */
/** @import { Child } from './dom.mjs' */
/** @import { Module } from './model.mjs' */
/** @import { Column } from './table.mjs' */
import { advice, costColumn, exportColumns, importerColumn, importerPlace, moduleColumn, moduleLink, numberColumn, renameColumns, tags } from './cells.mjs';
import { openModule } from './dialog.mjs';
import { action, bar, counted, element, faint, find, greatest, median, note, size, sum, swatch } from './dom.mjs';
import { groupTable, verdict } from './effects.mjs';
import { exported, fileName, greatestBase, groups, hasSeveralEntries, homeOf, modules, renames, report, shortPath, tagsOf, wrapped } from './model.mjs';
import { sortable } from './table.mjs';
import { Treemap } from './treemap.mjs';

/**
 * @typedef {object} View
 * @property {string} id
 * @property {string} title
 * @property {(words: string[]) => { count: number, draw: () => Child[] }} filter Finds the rows that have all the words.
 */

/**
 * @template Row
 * @param {object} parts
 * @param {string} parts.id
 * @param {string} parts.title
 * @param {Row[]} parts.rows
 * @param {(row: Row) => unknown[]} parts.words What the filter searches.
 * @param {string} [parts.empty] What it says if there are no rows at all.
 * @param {(rows: Row[]) => Child[]} parts.draw
 * @returns {View}
 */
function defineView({ id, title, rows, words, empty, draw }) {
  const texts = rows.map(row => words(row).join(' ').toLowerCase());
  return {
    id,
    title,
    filter(wanted) {
      const found = rows.filter((_, i) => wanted.every(word => texts[i].includes(word)));
      return { count: found.length, draw: () => (found.length > 0 ? draw(found) : [note(rows.length > 0 ? 'Nothing matches the filter.' : empty)]) };
    },
  };
}

// A table among several starts short, so that the next is in sight.
const fewRows = 8;

/**
 * Returns a function that draws rows under the advice for their reason, the largest first.
 * @template Row
 * @param {object} parts
 * @param {Record<string, ReportReason>} parts.reasons
 * @param {(row: Row) => string | undefined} parts.reasonOf
 * @param {string} parts.noun
 * @param {Column<Row>[]} parts.columns The last one is a size.
 */
function byReason({ reasons, reasonOf, noun, columns }) {
  const last = columns.length - 1;
  const kinds = Object.entries(reasons).map(([key, reason]) => ({ key, reason, table: sortable(columns, last, Object.keys(reasons).length > 1 ? fewRows : undefined) }));
  /** @param {Row[]} rows */
  const largest = rows => greatest(rows, row => Number(columns[last].key?.(row)));
  return (/** @type {Row[]} */ rows) => {
    const filled = kinds.map(kind => ({ ...kind, own: rows.filter(row => reasonOf(row) === kind.key) })).filter(group => group.own.length > 0);
    return filled.sort((a, b) => largest(b.own) - largest(a.own)).map(({ reason, table, own }) => {
      return element('details', { open: true }, element('summary', {}, advice(reason, faint(` · ${counted(own.length, noun)}`))), table(own));
    });
  };
}

function modulesView() {
  const largest = greatest(modules, module => Math.max(module.bytesIn, module.bytesOut));
  const treemap = new Treemap(openModule);
  /** @type {Column<Module>[]} */
  const columns = [
    { title: 'Module', key: module => module.path, cell: module => element('span', {}, moduleLink(module), ...tags(module)) },
    numberColumn('Bytes out', module => module.bytesOut),
    numberColumn('Bytes in', module => module.bytesIn),
    { title: '', cell: module => bar(largest, { out: module.bytesOut, gone: module.bytesIn - module.bytesOut }), className: 'chart wide' },
    importerColumn,
  ];
  const table = sortable(columns, 1);
  return defineView({
    id: 'modules',
    title: 'Modules',
    rows: modules,
    words: module => [module.path, importerPlace(module), ...tagsOf(module), report.files.length + report.assets.length > 1 ? homeOf(module) : ''],
    draw(rows) {
      treemap.show(rows);
      return [treemap.element, table(rows)];
    },
  });
}

const unshaken = 'Tree shaking is off, so this was not worked out.';

function exportsView() {
  const table = sortable([...exportColumns, moduleColumn('Declared in', item => modules[item.module], 'wide')], costColumn);
  const base = report.entries.some(entry => entry.baseBytes > 0) ? [swatch(), ' is the base, which stays whatever they import.'] : [];
  const legend = note('This many bytes stay when a consumer imports one name and shakes the rest. ', ...base);
  return defineView({
    id: 'exports',
    title: 'Exports',
    rows: exported,
    words: item => [item.name, modules[item.module].path, hasSeveralEntries ? modules[item.entry.module].path : ''],
    empty: report.treeshake ? 'The bundle exports nothing.' : unshaken,
    draw: rows => [legend, table(rows)],
  });
}

/** Chooses the entry whose effects are shown. It starts at the one whose consumers pay most. */
export const entryChoice = element('select', {}, ...report.entries.map(entry => element('option', {}, `${shortPath(modules[entry.module])} (${size(entry.baseBytes)})`)));
entryChoice.selectedIndex = report.entries.findIndex(entry => entry.baseBytes === greatestBase);

/** @returns {View} */
function effectsView() {
  const byEntry = report.entries.map(entry => defineView({
    id: 'effects',
    title: 'Effects',
    rows: groups.filter(group => group.entry === entry),
    words: ({ module, statements }) => statements.flatMap(effect => {
      return [`${module.path}:${effect.line}`, effect.code, effect.culprit?.code, effect.reason, report.reasons.effects[effect.reason].text];
    }),
    empty: report.treeshake ? 'No top-level statement has an effect.' : unshaken,
    draw: rows => [...verdict(entry), groupTable(rows)],
  }));
  const chooser = hasSeveralEntries && element('label', { className: 'chooser' }, 'Entry ', entryChoice);
  return {
    ...byEntry[0],
    filter(words) {
      const { count, draw } = byEntry[entryChoice.selectedIndex].filter(words);
      return { count, draw: () => [chooser, ...draw()] };
    },
  };
}

/** @param {ReportEntry} entry */
function effectsLink(entry) {
  const show = () => {
    entryChoice.selectedIndex = report.entries.indexOf(entry);
    entryChoice.dispatchEvent(new Event('change'));
    find('nav [href="#effects"]').click();
  };
  return entry.effects.length > 0 ? action(show, counted(entry.effects.length, 'module')) : faint('none');
}

function entriesView() {
  /** @type {Column<ReportEntry>[]} */
  const columns = [
    moduleColumn('Entry', entry => modules[entry.module]),
    { title: 'File', key: entry => fileName(entry.file), cell: entry => fileName(entry.file), className: 'path wide' },
    numberColumn('Every consumer pays', entry => entry.baseBytes),
    numberColumn('Minified', entry => entry.baseMinifiedBytes),
    numberColumn('Exports', entry => entry.exports.length, 'wide'),
    numberColumn('Median export', entry => median(entry.exports.map(item => item.bytes)), 'wide'),
    { title: 'Effects in', key: entry => entry.effects.length, cell: effectsLink, className: 'number' },
  ];
  const table = sortable(columns, 2);
  return defineView({
    id: 'entries',
    title: 'Entries',
    rows: report.entries,
    words: entry => [modules[entry.module].path, fileName(entry.file)],
    draw: rows => [note(report.treeshake ? 'Each entry is measured for a consumer who imports no other.' : unshaken), table(rows)],
  });
}

function wrappedView() {
  /** @type {Column<Module>[]} */
  const columns = [moduleColumn('Module', module => module, 'place'), importerColumn, numberColumn('Bytes out', module => module.bytesOut)];
  const tables = byReason({ reasons: report.reasons.wrapped, reasonOf: module => module.wrapped, noun: 'module', columns });
  return defineView({
    id: 'wrapped',
    title: 'Wrapped',
    rows: wrapped,
    words: module => [module.path, importerPlace(module), module.wrapped],
    empty: 'Every module is flat.',
    draw: rows => [note('These modules are functions in the runtime’s table, where a consumer’s bundler cannot shake them.'), ...tables(rows)],
  });
}

function renamesView() {
  const table = sortable([...renameColumns, moduleColumn('Module', rename => rename.module)], 1);
  return defineView({
    id: 'renames',
    title: 'Renames',
    rows: renames,
    words: rename => [rename.from, rename.to, rename.module.path],
    empty: 'No top-level name had to change.',
    draw: rows => [note('These top-level names clashed with another module’s, with a global or with an inner variable.'), table(rows)],
  });
}

function filesView() {
  const rows = report.files.map((file, i) => ({ ...file, name: fileName(i), held: /** @type {Module[]} */ ([]) }));
  for (const module of modules) if (module.file !== undefined) rows[module.file].held.push(module);
  /** @type {Column<ReportFile & { name: string, held: Module[] }>[]} */
  const columns = [
    { title: 'File', key: file => file.name, cell: file => file.name },
    numberColumn('Bytes', file => file.bytes),
    numberColumn('Runtime bytes', file => file.runtimeBytes),
    numberColumn('Modules', file => file.held.length),
    numberColumn('Their bytes in', file => sum(file.held, module => module.bytesIn), 'wide'),
  ];
  const table = sortable(columns, 1);
  return defineView({ id: 'files', title: 'Files', rows, words: file => [file.name], draw: found => [table(found)] });
}

const assetKinds = { css: 'style sheet', file: 'copy', worker: 'worker' };

/** Returns an asset's sources, with the largest first. @param {ReportAsset} asset */
function sourcesOf({ sources }) {
  const lines = [...sources].sort((a, b) => b.bytesOut - a.bytesOut).map(source => element('div', {}, source.path, sources.length > 1 && faint(` ${size(source.bytesOut)}`)));
  return lines.length <= fewRows ? element('div', {}, ...lines) : element('details', {}, element('summary', {}, counted(lines.length, 'file')), ...lines);
}

function assetsView() {
  /** @type {Column<ReportAsset>[]} */
  const columns = [
    { title: 'File', key: asset => asset.path ?? '', cell: asset => asset.path ?? 'standard output', className: 'path' },
    { title: 'Kind', key: asset => asset.kind, cell: asset => assetKinds[asset.kind], className: 'kind wide' },
    { title: 'Made of', cell: sourcesOf, className: 'path' },
    numberColumn('Bytes', asset => asset.bytes),
  ];
  const table = sortable(columns, 3);
  return defineView({
    id: 'assets',
    title: 'Assets',
    rows: report.assets,
    words: asset => [asset.path, assetKinds[asset.kind], ...asset.sources.map(source => source.path)],
    draw: rows => [note('These files ship beside the code. No other view counts them in what a consumer pays.'), table(rows)],
  });
}

export const views = [
  modulesView(),
  ...(hasSeveralEntries ? [entriesView()] : []),
  exportsView(),
  effectsView(),
  wrappedView(),
  renamesView(),
  filesView(),
  ...(report.assets.length > 0 ? [assetsView()] : []),
];
