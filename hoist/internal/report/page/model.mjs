// The report, with each module's facts gathered in one place.

/** @import { Report, ReportEffect, ReportEntry, ReportExport, ReportModule, ReportSaving } from 'feopack-flat' */
import { find, greatest } from './dom.mjs';

/** @typedef {ReportExport & { entry: ReportEntry }} Export */
/** @typedef {ReportModule & { effects: ReportEffect[], exports: Export[] }} Module */
/** @typedef {ReportEffect & ReportSaving & { fix?: string }} Statement */
/** @typedef {ReportSaving & { entry: ReportEntry, module: Module, statements: Statement[], fix?: string }} Group The effects of one module in one entry. */

/** @type {Report} */
export const report = JSON.parse(find('#report').textContent);

/** @type {Module[]} */
export const modules = report.modules.map(module => ({ ...module, effects: [], exports: [] }));

/** @type {Export[]} */
export const exported = report.entries.flatMap(entry => entry.exports.map(item => ({ ...item, entry })));

export const hasSeveralEntries = report.entries.length > 1;

/** The most that every consumer of one entry pays. */
export const greatestBase = greatest(report.entries, entry => entry.baseBytes);

/** @type {Group[]} */
export const groups = report.entries.flatMap(entry => entry.effects.map(group => {
  return { ...group, entry, module: modules[group.module], statements: group.statements.map(statement => ({ ...report.effects[statement.effect], ...statement })) };
}));

export const renames = modules.flatMap(module => (module.renames ?? []).map(rename => ({ ...rename, module })));

export const wrapped = modules.filter(module => module.wrapped);

for (const effect of report.effects) modules[effect.module].effects.push(effect);
for (const item of exported) modules[item.module].exports.push(item);

/** @param {Module} module */
export const isRemoved = module => module.bytesOut === 0 && module.asset === undefined && module.kind !== 'external';

/** Returns the modules from an entry down to a module. @param {Module} module */
export function chainOf(module) {
  const chain = [module];
  for (let link = module.importer; link; link = modules[link.module].importer) chain.push(modules[link.module]);
  return chain.reverse();
}

/** Returns the words that mark a module out. The filter finds them too. @param {Module} module */
export function tagsOf(module) {
  return [
    !module.importer && 'entry',
    module.kind !== 'es' && module.kind,
    isRemoved(module) && 'removed',
    module.wrapped && 'wrapped',
    module.effects.length > 0 && 'effects',
  ].flatMap(tag => tag || []);
}

/** @param {number} file */
export const fileName = file => report.files[file].path ?? 'standard output';

/** Returns the name of the file that holds a module, or "". @param {Module} module */
export function homeOf({ file, asset }) {
  if (asset !== undefined) return report.assets[asset].path ?? 'standard output';
  return file === undefined ? '' : fileName(file);
}

/** The folder that holds every source, which tables need not repeat. It is empty or ends in "/". */
export const root = modules.filter(module => module.kind !== 'external').map(module => module.path).reduce((folder, path) => {
  while (!path.startsWith(folder)) folder = folder.replace(/[^/]*\/$/, '');
  return folder;
}, modules[0].path.replace(/[^/]*$/, ''));

/** @param {Module} module */
export const shortPath = module => (module.kind === 'external' ? module.path : module.path.slice(root.length));
