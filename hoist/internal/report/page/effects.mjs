// What stays whatever a consumer imports: for each entry, by module, with the largest saving first.

/** @import { ReportAdvice, ReportEffect, ReportEntry, ReportSaving } from 'feopack-flat' */
/** @import { Child } from './dom.mjs' */
/** @import { Group, Module, Statement } from './model.mjs' */
/** @import { Column } from './table.mjs' */
import { moduleLink, numberColumn } from './cells.mjs';
import { openModule } from './dialog.mjs';
import { action, code, counted, element, faint, note, sentence, size } from './dom.mjs';
import { groups, hasSeveralEntries, modules, report, shortPath } from './model.mjs';
import { sortable } from './table.mjs';

/** Returns a statement's code with the culprit marked, or below it if it is not in the excerpt. @param {ReportEffect} effect */
function excerpt({ code: text, line, culprit }) {
  if (!culprit) return code(text);
  const marked = culprit.code.replace(/…$/, '');
  const at = text.indexOf(marked);
  if (at >= 0 && at === text.lastIndexOf(marked)) return code(text.slice(0, at), element('mark', {}, marked), text.slice(at + marked.length));
  return element('div', {}, code(text), element('div', {}, faint(culprit.line === line ? `column ${culprit.column}: ` : `line ${culprit.line}: `), code(element('mark', {}, culprit.code))));
}

/** @param {string} [fix] */
const fixText = fix => fix && report.reasons.fixes[fix].fix;

/** Returns a statement, why it stays, and the fix for it if one is safe. @param {Statement} statement */
function explained(statement) {
  const reason = faint(`Line ${statement.line}: ${report.reasons.effects[statement.reason].text}.`);
  const fix = statement.fix && element('div', { className: 'fix' }, `Safe fix: ${fixText(statement.fix)}`);
  return element('div', { className: 'effect' }, excerpt(statement), element('div', {}, reason, fix));
}

/** @template {ReportSaving} Row @returns {Column<Row>[]} */
const savingColumns = () => [numberColumn('Saved without it', row => row.savedBytes), numberColumn('Minified', row => row.savedMinifiedBytes, 'wide')];

// A row shows only so many of its module's statements. The dialog has the rest.
const statementsInRow = 2;

/** @param {Group} group */
function firstStatements({ module, statements }) {
  const rest = statements.length - statementsInRow;
  return element('div', {}, ...statements.slice(0, statementsInRow).map(explained), rest > 0 && action(() => openModule(module), `and ${counted(rest, 'more statement')}`));
}

/** @param {Group} group */
function groupPlace({ module, statements, fix }) {
  const details = [counted(statements.length, 'statement'), fix && '“sideEffects” can skip it'].filter(Boolean).join(', ');
  return element('div', {}, moduleLink(module), element('div', {}, faint(details)));
}

/** Draws groups, which come sorted. */
export const groupTable = sortable(/** @type {Column<Group>[]} */ ([
  { title: 'Module', key: group => group.module.path, cell: groupPlace, className: 'place' },
  { title: 'Statements', cell: firstStatements, className: 'statement' },
  ...savingColumns(),
]), 2);

/** @param {ReportAdvice} advice */
function adviceItem({ fix, savedBytes, savedMinifiedBytes, effect, modules: listed }) {
  const statement = effect === undefined ? undefined : report.effects[effect];
  const place = statement && element('div', {}, moduleLink(modules[statement.module], statement.line), ' ', excerpt(statement));
  const names = listed?.flatMap((module, i) => [i > 0 && ', ', moduleLink(modules[module])]);
  return element('li', {},
    element('strong', {}, `Saves ${size(savedBytes)}`), faint(` (${size(savedMinifiedBytes)} minified). `), sentence(fixText(fix) ?? ''),
    place,
    !statement && element('div', {}, ...(names ? ['These must always run: ', ...names] : ['No file must always run.'])),
    element('div', {}, faint(`It is safe because ${report.reasons.fixes[fix].text}.`)),
  );
}

// More would push the table out of sight, and each saving changes once another fix is made.
const adviceShown = 3;

/** Returns what an entry's consumers pay, and what can safely be done about it. @param {ReportEntry} entry */
export function verdict(entry) {
  const paid = `Every consumer of ${shortPath(modules[entry.module])} pays ${size(entry.baseBytes)} (${size(entry.baseMinifiedBytes)} minified).`;
  const cause = ' These statements stay whatever is imported, with all the code that they use. Code that several keep alive is saved by none of them alone.';
  return [
    note(element('strong', {}, paid), cause),
    entry.advice.length > 0
      ? element('ol', { className: 'fixes' }, ...entry.advice.slice(0, adviceShown).map(adviceItem))
      : note('No fix is known to be safe: taking these statements out may change what the library does.'),
  ];
}

/** Returns the parts of a module's dialog, one for each entry that its effects stay in. @param {Module} module */
export function effectsOf(module) {
  return groups.filter(group => group.module === module).map(({ entry, statements, savedBytes, savedMinifiedBytes, fix }) => {
    /** @type {Column<Statement>[]} */
    const columns = [{ title: 'Statement', key: statement => -statement.line, cell: explained }, ...savingColumns()];
    const saving = `Without all of these, consumers would save ${size(savedBytes)} (${size(savedMinifiedBytes)} minified).`;
    return {
      title: `Stays whatever a consumer imports${hasSeveralEntries ? ` from ${shortPath(modules[entry.module])}` : ''}`,
      /** @type {Child[]} */
      content: [element('p', {}, saving, fix && ` Safe fix: ${fixText(fix)}.`), sortable(columns, 1, 8)(statements)],
    };
  });
}
