// What each view shows, and the dialog about one module.

/** @import { ReportEffect, ReportFile, ReportReason } from 'feopack-flat' */
/** @import { Child } from './dom.mjs' */
/** @import { Export, Module } from './model.mjs' */
/** @import { Column } from './table.mjs' */
import { action, bar, code, counted, digits, element, faint, find, greatest, note, percent, sentence, sum, swatch } from './dom.mjs';
import { chainOf, exported, fileName, modules, renames, report, shortPath, tagsOf, wrapped } from './model.mjs';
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

/** @param {Module} module @param {number} [line] @param {number} [column] */
function moduleLink(module, line, column) {
  const [, folder, name] = /** @type {string[]} */ (shortPath(module).match(/^(.*\/)?(.*)$/s));
  const place = [line, column].map(number => (number ? `:${number}` : '')).join('');
  return action(() => openModule(module), faint(folder), name, faint(place));
}

/** @param {Module} module */
const tags = module => tagsOf(module).flatMap(tag => [' ', element('span', { className: `tag ${tag}` }, tag)]);

/** @template Row @param {string} title @param {(row: Row) => number} key @param {string} [className] @returns {Column<Row>} */
const numberColumn = (title, key, className = '') => ({ title, key, cell: row => digits(key(row)), className: `number ${className}` });

/** @template Row @param {string} title @param {(row: Row) => Module} of @param {string} [className] @returns {Column<Row>} */
const moduleColumn = (title, of, className = '') => ({ title, key: row => of(row).path, cell: row => moduleLink(of(row)), className: `path ${className}` });

/** @param {Module} module */
const importerPlace = ({ importer }) => (importer ? `${modules[importer.module].path}:${importer.line}` : '');

/** @type {Column<Module>} */
const importerColumn = {
  title: 'Brought in by',
  key: importerPlace,
  cell: ({ importer }) => importer && moduleLink(modules[importer.module], importer.line),
  className: 'path wide',
};

/** @param {ReportReason} reason @param {...Child} more */
function advice({ text, fix }, ...more) {
  return element('div', { className: 'advice' }, element('strong', {}, sentence(text)), ...more, element('div', {}, faint('Usual fix: '), fix));
}

/** Returns a statement's code with the culprit marked, or below it if it is not in the excerpt. @param {ReportEffect} effect */
function statement({ code: text, line, culprit }) {
  if (!culprit) return code(text);
  const marked = culprit.code.replace(/…$/, '');
  const at = text.indexOf(marked);
  if (at >= 0 && at === text.lastIndexOf(marked)) return code(text.slice(0, at), element('mark', {}, marked), text.slice(at + marked.length));
  return element('div', {}, code(text), element('div', {}, faint(culprit.line === line ? `column ${culprit.column}: ` : `line ${culprit.line}: `), code(element('mark', {}, culprit.code))));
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
    const groups = kinds.map(kind => ({ ...kind, own: rows.filter(row => reasonOf(row) === kind.key) })).filter(group => group.own.length > 0);
    return groups.sort((a, b) => largest(b.own) - largest(a.own)).map(({ reason, table, own }) => {
      return element('details', { open: true }, element('summary', {}, advice(reason, faint(` · ${counted(own.length, noun)}`))), table(own));
    });
  };
}

/** @param {(effect: ReportEffect) => Child} place */
function effectGroups(place) {
  /** @type {Column<ReportEffect>[]} */
  const columns = [
    { title: 'Place', key: effect => `${modules[effect.module].path}:${effect.line}`, cell: place, className: 'place' },
    { title: 'Statement', cell: statement, className: 'statement' },
    numberColumn('Bytes kept alive', effect => effect.bytes),
  ];
  return byReason({ reasons: report.reasons.effects, reasonOf: effect => effect.reason, noun: 'statement', columns });
}

const dearest = greatest(exported, item => item.bytes);
const hasSeveralEntries = report.entries.length > 1;

/** @type {Column<Export>[]} */
const exportColumns = [
  { title: 'Export', key: item => item.name, cell: item => code(item.name || '""') },
  ...(hasSeveralEntries ? [moduleColumn('Entry', (/** @type {Export} */ item) => modules[item.entry.module])] : []),
  numberColumn('Consumer pays', item => item.bytes),
  { title: '', cell: ({ bytes, entry }) => bar(dearest, { base: entry.baseBytes, out: bytes - entry.baseBytes }), className: 'chart' },
  numberColumn('Beyond the base', item => item.bytes - item.entry.baseBytes, 'wide'),
];
const costColumn = hasSeveralEntries ? 2 : 1;

/** @param {Module} module */
function chain(module) {
  const links = chainOf(module);
  const steps = links.map((link, i) => {
    const request = links[i + 1]?.importer;
    return request ? element('li', {}, moduleLink(link, request.line), request.by !== 'import' && faint(` by ${request.by}`)) : element('li', {}, shortPath(link));
  });
  const list = element('ol', { className: 'chain' });
  for (const step of steps) list.append(step);
  return list;
}

/** @param {string} title @param {...Child} children */
const part = (title, ...children) => element('section', {}, element('h3', {}, title), ...children);

/** @param {Module} module */
function sizeInWords({ kind, file, bytesIn, bytesOut }) {
  if (kind === 'external') return 'It stays an import.';
  if (file === undefined) return `None of its ${counted(bytesIn, 'byte')} are in the bundle.`;
  return `${counted(bytesIn, 'byte')} in, ${digits(bytesOut)} out (${percent(bytesOut, bytesIn)}), written to ${fileName(file)}.`;
}

const dialog = /** @type {HTMLDialogElement} */ (find('dialog'));

/** Opens the dialog as a step in the history, so that Back closes it. @param {Module} module */
function openModule(module) {
  history[dialog.open ? 'replaceState' : 'pushState']({ module: modules.indexOf(module) }, '');
  showModule(module);
}

function followHistory() {
  const module = modules[history.state?.module];
  if (module) showModule(module);
  else dialog.close();
}

/** @param {Module} module */
function showModule(module) {
  const close = element('button', { className: 'close', ariaLabel: 'Close', onclick: () => dialog.close() }, '×');
  const own = renames.filter(rename => rename.module === module);
  dialog.replaceChildren(element('article', {},
    close,
    element('h2', { id: 'module-name' }, module.path, ...tags(module)),
    element('p', {}, sizeInWords(module)),
    module.importer && part('Import chain', chain(module)),
    module.wrapped && part('Wrapped', advice(report.reasons.wrapped[module.wrapped])),
    module.effects.length > 0 && part('Stays whatever a consumer imports', ...effectGroups(effect => `line ${effect.line}`)(module.effects)),
    module.exports.length > 0 && part('Exports that it declares', sortable(exportColumns, costColumn)(module.exports)),
    own.length > 0 && part('Renamed', sortable(renameColumns, 0)(own)),
  ));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  close.focus();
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
    words: module => [module.path, importerPlace(module), ...tagsOf(module), module.file !== undefined && report.files.length > 1 ? fileName(module.file) : ''],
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
  const legend = note('About this many bytes stay when a consumer imports one name and shakes the rest. ', ...base);
  return defineView({
    id: 'exports',
    title: 'Exports',
    rows: exported,
    words: item => [item.name, modules[item.module].path, hasSeveralEntries ? modules[item.entry.module].path : ''],
    empty: report.treeshake ? 'The bundle exports nothing.' : unshaken,
    draw: rows => [legend, table(rows)],
  });
}

function effectsView() {
  const groups = effectGroups(effect => moduleLink(modules[effect.module], effect.line, effect.column));
  return defineView({
    id: 'effects',
    title: 'Effects',
    rows: report.effects,
    words: effect => [`${modules[effect.module].path}:${effect.line}:${effect.column}`, effect.code, effect.culprit?.code, effect.reason],
    empty: report.treeshake ? 'No top-level statement has an effect.' : unshaken,
    draw: rows => [note('These top-level statements stay whatever a consumer imports, with all the code that they use. Several may keep the same bytes alive.'), ...groups(rows)],
  });
}

function wrappedView() {
  /** @type {Column<Module>[]} */
  const columns = [moduleColumn('Module', module => module, 'place'), importerColumn, numberColumn('Bytes out', module => module.bytesOut)];
  const groups = byReason({ reasons: report.reasons.wrapped, reasonOf: module => module.wrapped, noun: 'module', columns });
  return defineView({
    id: 'wrapped',
    title: 'Wrapped',
    rows: wrapped,
    words: module => [module.path, importerPlace(module), module.wrapped],
    empty: 'Every module is flat.',
    draw: rows => [note('These modules are functions in the runtime’s table, where a consumer’s bundler cannot shake them.'), ...groups(rows)],
  });
}

/** @type {Column<typeof renames[0]>[]} */
const renameColumns = [
  { title: 'In the source', key: rename => rename.from, cell: rename => code(rename.from) },
  { title: 'In the bundle', key: rename => rename.to, cell: rename => code(rename.to) },
];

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

window.onpopstate = followHistory;
dialog.onclose = () => history.state && !dialog.open && history.back();
followHistory(); // The page may have been reloaded with the dialog open.

export const views = [modulesView(), exportsView(), effectsView(), wrappedView(), renamesView(), filesView()];
