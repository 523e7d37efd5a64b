// Prints random programs as JSON: node generate.mjs FIRST-SEED COUNT
//
// Each is a list of top-level statements that make, change and look at a few
// objects. A statement is tried as it is added, so that few programs end early.
import vm from 'node:vm';

/** @param {number} seed @returns {string[]} */
function generate(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  /** @param {number} n */
  const below = n => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    return (((mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61)) ^ mixed) >>> 8) % n;
  };
  /** @template T @param {T[]} choices */
  const pick = choices => choices[below(choices.length)];

  /** @type {string[]} */
  const names = [];
  let marks = 0;
  let locals = 0;

  const shares = 'return q => { if (q) l = q; else if (l) M; return l; };';
  // A capital letter in a template is a production. The leaves come first in each.
  /** @type {Record<string, [leaves: number, ...templates: string[]]>} */
  const grammar = {
    K: [3, 'a', 'b', 'a'],
    C: [8, '0', '1', '2', '"a"', '""', 'null', 'undefined', 'true'],
    T: [4, 'Math.random() < 2', 'Math.random() > 2', 'V', 'C', 'V.K', '!T', 'V === C', 'V.K === C', 'V.length', 'typeof V === "function"', '"K" in V',
      'V instanceof V', 'V == null', 'V > 1', '(T && T)', '(T || T)', '(V & 1)', '(M, T)', '(E, V)', '((M, V) ?? C)', '`${V}` === "a"', 'void E'],
    O: [3, '{}', '{ K: V }', '{ K: C }', '{ K: E, K: E }', '{ get K() { B } }', '{ set K(p) { B } }', '{ K(p) { B } }', '{ ...V, K: E }', '{ K: E, ...V }',
      '{ __proto__: V }', '{ [E]: E }', '{ valueOf() { B }, toString() { B } }', '{ *[Symbol.iterator]() { M; yield C; } }'],
    F: [1, '(p => V)', '(p => (E))', '((p, q = E) => { B })', '(function (p, q) { B })', '(function (...p) { B })', '(({ K: p }) => { B })'],
    X: [1, 'K() {}', 'static K = E;', 'K = E;', 'static { S }', 'static get K() { B }', 'static set K(p) { B }', 'set K(p) { B }', 'get K() { B }',
      'K(p) { B }', 'static K(p) { B }', '[E]() {}'],
    Y: [1, '{}', '{ X X }', 'extends V { X }', '{ constructor(p) { this.K = E; S } X }', 'extends V { constructor(p) { super(E); S } X }'],
    E: [5, 'V', 'V', 'V', 'C', 'V.K', 'O', 'O', 'O', 'F', 'F', '[E, E]', '[]', '[...V]', 'V(E)', 'V(E, E)', 'V()', 'V.K(E)', 'new V(E)', 'V?.K', 'V[E]', 'V.prototype',
      '(T ? E : E)', '(V && E)', '(V || E)', '(V ?? E)', '(V + C)', '-V', '`${V}`', '(V.K = E)', '(V = E)', 'F(E)', 'V.call(E, E)', 'V.apply(E, [E])', 'M',
      'class Y', 'Object.create(V)', 'Object.assign(E, E)', 'Object.freeze(E)', 'Object.keys(V)', 'Object.setPrototypeOf(V, V)',
      'Object.defineProperty(V, "K", { get() { B }, enumerable: true })', 'Object.defineProperty(V, "K", { set(p) { B } })',
      'Object.defineProperty(V, "K", { value: E, writable: T })', 'V.push(E)', 'V.map(F)', 'V.concat(E)', 'V.join()', 'V.slice(C)', 'new Set(V)', 'V.add(E)',
      'Object.values(V)', 'Object.entries(V)', 'Object.fromEntries(V)', 'JSON.stringify(E)', 'Array.from(V, F)', 'Array.from({ length: 2 }, F)', 'V.reduce(F, E)',
      'V.sort()', 'V.forEach(F)', '/a/g', 'V.test("a")', 'V.lastIndex', '"a".replace(V, E)', 'new Set([E])', 'V.size',
      'String(V)', 'V.bind(E)', '/*#__PURE__*/ same(E)', '/*#__PURE__*/ same(E)'],
    B: [1, 'return V;', 'A', 'W', 'W return V.K;', 'return E;', 'M;', 'M; return C;', 'S', 'S return E;', 'S S', 'if (T) return E; S', 'this.K = E;', 'if (p) M;', 'if (p === C) return E; S',
      'var l = E; if (T) l = E; return l;', 'let l = E; return () => { S return l = E; };', 'if (T) { var l = C; } if (l) M; S', 'const l = C; if (l) return E; S'],
    S: [3, 'V.K = V;', 'V.K = C;', 'V = V;', '(E);', '(E);', 'V.K = E;', 'V.K.K = E;', 'V.prototype.K = E;', 'V.prototype = E;', 'V = E;', 'V++;', 'V.K ??= E;', 'V[C] = E;',
      'if (T) { S }', 'if (T) { S } else { S }', 'if (T) M;', 'if (T) M;', 'T && M;', 'for (let i = 0; i < 2; i++) { const l = i; S }', 'for (const l of V) { S break; }', 'for (const l of [E, E]) { S }',
      'while (T) { S break; }', 'for (const l in V) V[l] = V[l];', 'switch (V) { case C: S break; case C: S default: S }', '({ K: V } = V);', '[V] = V;', 'delete V.K;', 'show(V);'],
    // A closure that keeps a variable of the call that made it.
    H: [0, `var l; ${shares}`, `let l; ${shares}`, `var l = C; ${shares}`, `${shares} var l;`, `if (T) { var l = V; } ${shares}`, `for (var l of [C]) ${shares}`,
      `if (T) ${shares} var l = C; ${shares}`],
    // A change that is certain, in doubt, or out of the dry run's sight, and a look at its outcome.
    W: [0, 'S', 'S', 'A', 'A', 'if (Math.random() < 2) { A }', 'if (Math.random() > 2) { A }', '{ M; A }', '(() => { if (T) return; A })();', 'P', 'P', 'P', 'P'],
    A: [2, 'V.K = C;', 'V = C;', 'V.K = V;', 'V = V;', 'V.K.K = C;', 'V(C);', 'V.K(V);', 'S'],
    P: [0, 'if (V) M;', 'if (!V) M;', 'if (V.K) M;', 'if (!V.K) M;', 'if (V.K.K) M;', 'if (!V.K.K) M;', 'if (V(C)) M;', 'if (!V(C)) M;', 'if (V()) M;', 'if (E) M;', 'if (!(E)) M;', 'if (V.length) M;'],
    D: [0, 'const N = E;', 'const N = O;', 'const N = O;', 'const N = F;', 'const N = [E];', 'const N = C;', 'const N = { K: C };', 'let N = { a: C, b: C };', 'let N = C;', 'let N = E;', 'var N = E;', 'let N;', 'function N(p) { B }',
      'function N(p, q) { S B }', 'class N Y', 'const { K: N = E } = V;', 'const [N] = V;', 'if (T) { var N = E; }', 'const N = (() => { H })();'],
  };

  // Each program uses a few of the templates, so that those meet each other often.
  for (const letter of 'EOBSDTX') {
    const [leaves, ...templates] = grammar[letter];
    grammar[letter] = [leaves, ...templates.slice(0, leaves), ...Array.from({ length: 6 }, () => pick(templates))];
  }

  /** @param {string} template @param {number} depth @param {string[]} scope @returns {string} */
  function expand(template, depth, scope) {
    const local = `l${locals++}`;
    const inner = [...scope, ...(/\((\.\.\.|\{ K: )?p\b/.test(template) ? ['p'] : []), ...(/ l\b/.test(template) ? [local] : [])];
    return template.replace(/\b[A-Zl]\b/g, letter => {
      if (letter === 'l') return local;
      if (letter === 'M') return `log(${marks++})`;
      if (letter === 'N') return `v${names.length}`;
      // A variable is now and then one that is declared later.
      if (letter === 'V') return inner.length > 0 && below(2) ? pick(inner) : below(12) && names.length > 0 ? pick(names.slice(-3)) : `v${below(names.length + 2)}`;
      const [leaves, ...templates] = grammar[letter];
      return expand(pick(depth > 0 || leaves === 0 ? templates : templates.slice(0, leaves)), depth - 1, inner);
    });
  }

  /** @type {string[]} */
  const statements = [];
  const context = vm.createContext({ log() {}, show() {} });
  /** @param {string} next */
  const outcome = next => {
    try {
      vm.runInContext(`'use strict'; (function () { const same = x => x;\n${[...statements, next].join('\n')} })()`, context);
      return 'runs';
    } catch (error) {
      return /** @type {Error} */ (error).name;
    }
  };
  for (let tries = 0; statements.length < 24 && tries < 100; tries++) {
    const declares = names.length < 2 || below(5) === 0;
    const statement = expand(declares ? 'D' : 'W', 3 + below(2), []);
    if (outcome(statement) !== 'runs') continue;
    statements.push(statement);
    if (declares) names.push(`v${names.length}`);
  }
  return [...statements, ...names.filter(() => below(4) === 0).map(name => `show(${name});`)];
}

const [first, count] = process.argv.slice(2).map(Number);
console.log(JSON.stringify(Array.from({ length: count }, (_, i) => ['const same = x => x;', ...generate(first + i)].join('\n'))));
