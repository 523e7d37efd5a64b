// The report, with each module's facts gathered in one place.

/** @import { Report, ReportEffect, ReportEntry, ReportExport, ReportModule } from 'feopack-flat' */
import { find } from './dom.mjs';

/** @typedef {ReportExport & { entry: ReportEntry }} Export */
/** @typedef {ReportModule & { effects: ReportEffect[], exports: Export[] }} Module */

/** @type {Report} */
export const report = JSON.parse(find('#report').textContent);

/** @type {Module[]} */
export const modules = report.modules.map(module => ({ ...module, effects: [], exports: [] }));

/** @type {Export[]} */
export const exported = report.entries.flatMap(entry => entry.exports.map(item => ({ ...item, entry })));

export const renames = modules.flatMap(module => (module.renames ?? []).map(rename => ({ ...rename, module })));

export const wrapped = modules.filter(module => module.wrapped);

for (const effect of report.effects) modules[effect.module].effects.push(effect);
for (const item of exported) modules[item.module].exports.push(item);

/** @param {Module} module */
export const isRemoved = module => module.bytesOut === 0 && module.kind !== 'external';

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

/** The folder that holds every source, which tables need not repeat. It is empty or ends in "/". */
export const root = modules.filter(module => module.kind !== 'external').map(module => module.path).reduce((folder, path) => {
  while (!path.startsWith(folder)) folder = folder.replace(/[^/]*\/$/, '');
  return folder;
}, modules[0].path.replace(/[^/]*$/, ''));

/** @param {Module} module */
export const shortPath = module => (module.kind === 'external' ? module.path : module.path.slice(root.length));
