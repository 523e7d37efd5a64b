// Runs the programs that standard input lists, one after another, and prints what each has logged.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

let lines, tasks, registry;

function describe(value, depth = 2) {
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (depth === 0) return 'object';
  const keys = Object.getOwnPropertyNames(value).filter(key => key !== '__esModule').sort();
  return `{${keys.map(key => `${key}: ${attempt(() => value[key], depth - 1)}`).join(', ')}}`;
}

function attempt(read, depth) {
  try {
    return describe(read(), depth);
  } catch (error) {
    return `throws ${error.name ?? error}`;
  }
}

Object.assign(globalThis, {
  log: (...values) => (lines.push(values.map(value => describe(value)).join(' ')), values[0]),
  see: (label, read) => lines.push(`${label} ${attempt(read)}`),
  later: (label, task) => tasks.push([label, task]),
  fail: label => { throw label; },
  ticks: async count => { while (count--) await 0; },
  turn: () => new Promise(setImmediate),
});

/** Loads an AMD file, and what it depends on. */
function loadAMD(file) {
  if (!registry.has(file)) {
    const exports = {};
    const beside = id => loadAMD(path.join(path.dirname(file), `${id}.js`));
    const require = ([id], resolve, reject) => Promise.resolve(id).then(beside).then(resolve, reject);
    const define = (ids, factory) => factory(...ids.map(id => ({ exports, require })[id] ?? beside(id)));
    new Function('define', fs.readFileSync(file, 'utf8'))(define);
    registry.set(file, exports);
  }
  return registry.get(file);
}

/** Loads a file of System.register, and what it depends on. */
function loadSystem(file) {
  if (!registry.has(file)) {
    const module = { exports: {}, setters: [] };
    const beside = id => loadSystem(path.join(path.dirname(file), id));
    const publish = (name, value) => {
      Object.assign(module.exports, typeof name === 'string' ? { [name]: value } : name);
      for (const setter of module.setters) setter(module.exports);
    };
    const register = (ids, declare) => {
      const { setters, execute } = declare(publish, { import: async id => (await 0, beside(id).exports) });
      ids.map(beside).forEach((dependency, i) => (dependency.setters.push(setters[i]), setters[i](dependency.exports)));
      execute();
    };
    new Function('System', fs.readFileSync(file, 'utf8'))({ register });
    registry.set(file, module);
  }
  return registry.get(file);
}

function load(file, format) {
  if (format === 'es') return import(pathToFileURL(file));
  if (format === 'cjs') return createRequire(file)(file);
  if (format === 'amd') return loadAMD(file);
  if (format === 'system') return loadSystem(file).exports;
  const library = new Function(`${fs.readFileSync(file, 'utf8')}\nreturn typeof Library === 'undefined' ? {} : Library;`)();
  delete globalThis.Library;
  return library;
}

/** Logs how a task ends, and reports whether it ended well. */
async function settle(label, task) {
  try {
    lines.push(`${label} ${describe(await task())}`);
    return true;
  } catch (error) {
    lines.push(`${label} fails with ${error.name ?? error}`);
    return false;
  }
}

const logs = [];
for (const { entries, format } of JSON.parse(fs.readFileSync(0, 'utf8'))) {
  logs.push(lines = []);
  tasks = [];
  registry = new Map();
  // After a failure a chunk is lost as a whole, where only some of its modules would be.
  let isWell = true;
  for (const entry of entries) isWell &&= await settle('entry', () => load(entry, format));
  while (isWell && tasks.length > 0) isWell = await settle(...tasks.shift());
  for (let i = 0; !isWell && i < 20; i++) await globalThis.turn();
}
console.log(JSON.stringify(logs));
