// this.parse, which is acorn.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { withJSX } from './jsx.mjs';
import { failure } from './logs.mjs';

/** @import { ParseAst } from 'feopack-flat' */

/** @type {any} */
let Parser;

/**
 * Returns acorn's parser, from the first of the folders that has it.
 * @param {string[]} folders
 */
function loadParser(folders) {
  for (const folder of folders) {
    const require = createRequire(join(folder, 'package.json'));
    let acorn;
    try {
      acorn = require('acorn');
    } catch {
      continue;
    }
    if (parseInt(acorn.version) >= 8) return lenientParser(acorn);
  }
  throw failure('MISSING_ACORN', 'this.parse needs the package acorn, version 8 or later, which is not installed\nrun: npm install --save-dev acorn');
}

/**
 * Returns a parser that accepts what Rollup's does.
 * @param {any} acorn
 */
function lenientParser(acorn) {
  return class extends withJSX(acorn) {
    /** Scopes are left alone, for the code may be half transformed. */
    raiseRecoverable() {}

    /** "assert" is the older word for "with". */
    parseWithClause() {
      if (this.isContextual('assert') && !this.canInsertSemicolon()) this.type = acorn.tokTypes._with;
      return super.parseWithClause();
    }
  };
}

/** @param {string[]} folders Where to look for acorn. */
export function parserIn(folders) {
  const common = { ecmaVersion: 'latest', sourceType: 'module', allowHashBang: true };

  /** @type {ParseAst} */
  function parse(code, { allowReturnOutsideFunction = false, jsx = false } = {}) {
    Parser ??= loadParser(folders);
    /** @param {string} sourceType */
    const parseAs = sourceType => Object.assign(new Parser({ ...common, sourceType, allowReturnOutsideFunction }, code), { allowsJSX: jsx }).parse();
    try {
      return parseAs('module');
    } catch (/** @type {any} */ error) {
      try {
        // CommonJS may use "with" and octal literals.
        return { ...parseAs('script'), sourceType: 'module' };
      } catch {
        throw Object.assign(error, { code: 'PARSE_ERROR' });
      }
    }
  }

  /**
   * Parses a call's first argument.
   * @param {string} code
   * @param {number} offset
   */
  function parseArgumentAt(code, offset) {
    Parser ??= loadParser(folders);
    const parser = new Parser(common, code, offset);
    parser.nextToken();
    return parser.parseMaybeAssign();
  }

  return { parse, parseArgumentAt };
}
