// JSX for acorn. An element is read character by character, and acorn's tokens resume within braces.

/** @type {Record<string, string>} */
const entities = { amp: '&', apos: "'", gt: '>', lt: '<', nbsp: '\xa0', quot: '"' };

/** @param {string} text */
const decode = text => text.replace(/&(?:#(\d{1,6}|x[\da-fA-F]{1,5})|([a-z]+));/g, (entity, number, name) =>
  number ? String.fromCodePoint(Number(`0${number}`)) : Object.hasOwn(entities, name) ? entities[name] : entity);

/**
 * Returns a parser that reads JSX while its `allowsJSX` is set.
 * @param {any} acorn
 * @returns {any}
 */
export const withJSX = ({ Parser, tokTypes }) => class extends Parser {
  allowsJSX = false;

  /** @param {unknown[]} args */
  parseExprAtom(...args) {
    if (!this.allowsJSX || this.type !== tokTypes.relational || this.value !== '<') return super.parseExprAtom(...args);
    this.pos = /** @type {number} */ (this.start);
    const element = this.#element();
    this.finishToken(tokTypes.string); // What follows an element is read as after any other operand.
    this.next();
    return element;
  }

  /** @returns {object} */
  #element() {
    const start = this.pos++;
    const name = this.#sees('>') ? null : this.#name();
    const attributes = [];
    while (name && !this.#sees('/') && !this.#sees('>')) attributes.push(this.#attribute());
    const selfClosing = this.#eats('/');
    this.#expect('>');
    const opening = this.#node(name ? 'JSXOpeningElement' : 'JSXOpeningFragment', start, { ...(name && { name }), attributes, selfClosing });
    const children = selfClosing ? [] : this.#children();
    const closing = selfClosing ? null : this.#closing(name);
    return name
      ? this.#node('JSXElement', start, { openingElement: opening, children, closingElement: closing })
      : this.#node('JSXFragment', start, { openingFragment: opening, children, closingFragment: closing });
  }

  #children() {
    const children = [];
    for (;;) {
      const start = /** @type {number} */ (this.pos);
      const raw = this.#read(/[^<{]*/y);
      if (raw) children.push(this.#node('JSXText', start, { value: decode(raw), raw }));
      else if (this.input[start] === '{') children.push(this.#braces('JSXSpreadChild', 'expression'));
      else if (this.#read(/<\s*\//y) || start === this.input.length) return ((this.pos = start), children);
      else children.push(this.#element());
    }
  }

  /** @param {{ start: number, end: number } | null} opened The name in the opening tag. */
  #closing(opened) {
    const start = this.pos;
    this.#expect('<');
    this.#expect('/');
    const name = this.#sees('>') ? null : this.#name();
    const [wanted, found] = [opened, name].map(node => (node ? this.input.slice(node.start, node.end).replace(/\s/g, '') : ''));
    if (found !== wanted) this.raise(start, `Expected </${wanted}>`);
    this.#expect('>');
    return this.#node(name ? 'JSXClosingElement' : 'JSXClosingFragment', start, name ? { name } : {});
  }

  #attribute() {
    if (this.#sees('{')) return this.#braces('JSXSpreadAttribute', 'argument');
    const name = this.#name();
    const value = this.#eats('=') ? this.#value() : null;
    return this.#node('JSXAttribute', name.start, { name, value });
  }

  #value() {
    if (this.#sees('{')) return this.#braces();
    if (this.#sees('<')) return this.#element();
    const start = this.pos;
    const raw = this.#read(/"[^"]*"|'[^']*'/y) || this.unexpected(start);
    return this.#node('Literal', start, { value: decode(raw.slice(1, -1)), raw });
  }

  /**
   * @param {string} [spreadType] What `{...x}` is here, if it is allowed.
   * @param {string} [spreadKey]
   */
  #braces(spreadType, spreadKey = '') {
    const start = this.pos;
    Object.assign(this, { type: tokTypes.parenL, exprAllowed: true }); // So that acorn takes the brace for no block.
    this.nextToken();
    this.next();
    const isSpread = spreadType && this.eat(tokTypes.ellipsis);
    const isEmpty = !isSpread && this.type === tokTypes.braceR;
    const expression = isEmpty ? { type: 'JSXEmptyExpression', start: start + 1, end: this.start } : this.parseExpression();
    if (this.type !== tokTypes.braceR) this.unexpected();
    return isSpread ? this.#node(spreadType, start, { [spreadKey]: expression }) : this.#node('JSXExpressionContainer', start, { expression });
  }

  #name() {
    let name = this.#identifier();
    if (this.#eats(':')) return this.#node('JSXNamespacedName', name.start, { namespace: name, name: this.#identifier() });
    while (this.#eats('.')) name = this.#node('JSXMemberExpression', name.start, { object: name, property: this.#identifier() });
    return name;
  }

  #identifier() {
    this.skipSpace();
    const start = this.pos;
    return this.#node('JSXIdentifier', start, { name: this.#read(/[\p{ID_Start}$_][\p{ID_Continue}$-]*/uy) || this.unexpected(start) });
  }

  /**
   * @param {string} type
   * @param {number} start
   * @param {object} fields
   */
  #node(type, start, fields) {
    return { type, start, end: /** @type {number} */ (this.pos), ...fields };
  }

  /**
   * @param {RegExp} sticky
   * @returns {string}
   */
  #read(sticky) {
    sticky.lastIndex = this.pos;
    const text = sticky.exec(this.input)?.[0] ?? '';
    this.pos += text.length;
    return text;
  }

  /** @param {string} character */
  #sees(character) {
    this.skipSpace();
    return this.input[this.pos] === character;
  }

  /**
   * Leaves the position alone if the character is not next, since a node may end there.
   * @param {string} character
   */
  #eats(character) {
    const before = this.pos;
    const isNext = this.#sees(character);
    this.pos = isNext ? this.pos + 1 : before;
    return isNext;
  }

  /** @param {string} character */
  #expect(character) {
    if (!this.#eats(character)) this.unexpected(this.pos);
  }
};
