// The page's frame: its title, its summary, the choice of view and the filter.

/** @import { Child } from './dom.mjs' */
/** @import { View } from './views.mjs' */
import { counted, digits, element, faint, find, median, note, size, sum } from './dom.mjs';
import { exported, hasSeveralEntries, isRemoved, modules, report, wrapped } from './model.mjs';
import { entryChoice, views } from './views.mjs';

/** @param {string} id The view that has more. @param {string} label @param {string} figure @param {string} detail */
const card = (id, label, figure, detail) => element('a', { className: 'card', href: `#${id}` }, faint(label), element('strong', {}, figure), faint(detail));

function summary() {
  const sources = modules.filter(module => module.kind !== 'external');
  const bytesIn = sum(sources, module => module.bytesIn);
  const runtime = sum(report.files, file => file.runtimeBytes);
  const format = [report.format, report.minify && 'minified', report.files.length > 1 && counted(report.files.length, 'file'), runtime ? `${size(runtime)} of runtime` : 'no runtime'];
  const cards = [
    card('files', 'Bundle', size(sum(report.files, file => file.bytes)), format.filter(Boolean).join(', ')),
    card('modules', 'Sources', size(bytesIn), `${counted(sources.length, 'module')}, ${digits(sources.filter(isRemoved).length)}\u00a0removed`),
  ];
  if (report.treeshake) {
    const dearest = report.entries[entryChoice.selectedIndex];
    const effects = sum(dearest.effects, group => group.statements.length);
    const causes = [`${size(dearest.baseMinifiedBytes)} minified`, `${counted(effects, 'statement')} with effects`, wrapped.length > 0 && counted(wrapped.length, 'wrapped module')];
    const [view, label] = hasSeveralEntries ? ['entries', 'Every consumer pays up to'] : ['effects', 'Every consumer pays'];
    const paid = card(view, label, size(dearest.baseBytes), causes.filter(Boolean).join(', '));
    paid.classList.toggle('warning', dearest.baseBytes > 0);
    cards.push(paid);
  }
  if (exported.length > 0) {
    const costs = exported.map(item => item.bytes).sort((a, b) => a - b);
    const range = `${size(median(exported.map(item => item.minifiedBytes)))} minified; all are from ${size(costs[0])} to ${size(costs[costs.length - 1])}`;
    cards.push(card('exports', 'Median export', size(median(costs)), range));
  }
  if (report.assets.length > 0) cards.push(card('assets', 'Assets', size(sum(report.assets, asset => asset.bytes)), counted(report.assets.length, 'file')));
  return cards;
}

/** Returns what a reader must know to take the figures rightly. */
function caveats() {
  return [
    report.minify && 'The sizes of modules are before minifying.',
    report.format !== 'es' && exported.length > 0 && `Consumers cannot shake ${report.format} output: what they pay is shown as it would be for es.`,
  ].filter(Boolean).join(' ');
}

const filter = /** @type {HTMLInputElement} */ (find('#filter'));
const tabs = views.map(view => element('a', { href: `#${view.id}` }));

const chosenView = () => views.find(view => `#${view.id}` === location.hash) ?? views[0];

/** What each view showed when it was left, and how far it was scrolled. @type {Map<View, { content: Child[], top: number }>} */
const places = new Map();
let current = chosenView();

/** Counts the rows of every view, and draws the current one unless it has been drawn for this filter. */
function showView() {
  const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
  views.forEach((view, i) => {
    const { count, draw } = view.filter(words);
    tabs[i].replaceChildren(view.title, ' ', faint(digits(count)));
    tabs[i].ariaCurrent = view === current ? 'page' : null;
    if (view === current) find('main').replaceChildren(...(places.get(view)?.content ?? draw()).flatMap(child => child || []));
  });
}

function changeView() {
  places.set(current, { content: [...find('main').childNodes], top: window.scrollY });
  current = chosenView();
  showView();
  window.scrollTo(0, places.get(current)?.top ?? 0);
}

const [firstEntry, ...otherEntries] = report.entries;
const heading = modules[firstEntry.module].path + (otherEntries.length > 0 ? ` and ${digits(otherEntries.length)} more` : '');
document.title = `${heading} – bundle report`;
find('h1').append(heading);
find('#summary').append(...summary());
if (caveats()) find('header').append(note(caveats()));
find('nav').append(...tabs);
showView();

function redraw() {
  const focused = document.activeElement;
  places.clear();
  showView();
  if (focused === entryChoice) entryChoice.focus();
}

filter.oninput = redraw;
entryChoice.onchange = redraw;
history.scrollRestoration = 'manual';
window.onhashchange = changeView;
document.onkeydown = event => {
  if (event.key !== '/' || event.target === filter || find('dialog').matches('[open]') || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  filter.select();
};
