// The dialog about one module.

/** @import { Child } from './dom.mjs' */
/** @import { Module } from './model.mjs' */
import { advice, costColumn, exportColumns, moduleLink, renameColumns, tags } from './cells.mjs';
import { counted, digits, element, faint, find, percent } from './dom.mjs';
import { effectsOf } from './effects.mjs';
import { chainOf, homeOf, modules, renames, report, shortPath } from './model.mjs';
import { sortable } from './table.mjs';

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
function sizeInWords(module) {
  const { kind, bytesIn, bytesOut } = module;
  if (kind === 'external') return 'It stays an import.';
  if (!homeOf(module)) return `None of its ${counted(bytesIn, 'byte')} are in the bundle.`;
  return `${counted(bytesIn, 'byte')} in, ${digits(bytesOut)} out (${percent(bytesOut, bytesIn)}), written to ${homeOf(module)}.`;
}

const dialog = /** @type {HTMLDialogElement} */ (find('dialog'));

/** Opens the dialog as a step in the history, so that Back closes it. @param {Module} module */
export function openModule(module) {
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
    ...effectsOf(module).map(({ title, content }) => part(title, ...content)),
    module.exports.length > 0 && part('Exports that it declares', sortable(exportColumns, costColumn)(module.exports)),
    own.length > 0 && part('Renamed', sortable(renameColumns, 0)(own)),
  ));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  close.focus();
}

window.onpopstate = followHistory;
dialog.onclose = () => history.state && !dialog.open && history.back();
followHistory(); // The page may have been reloaded with the dialog open.
