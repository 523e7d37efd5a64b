// Times whole processes of feopack-flat and its peers on real libraries, with source maps.
// Usage: npm install && node run.js [ROUNDS] [NAME-REGEXP], where a name is such as "effect minified"
import fs from 'node:fs';
import path from 'node:path';
import { binary, compare, installed, machine, out, work } from './common.js';

const rounds = Number(process.argv[2] ?? 7);
const selected = new RegExp(process.argv[3] ?? '');

/** @type {Record<string, () => string>} Each returns its entry. */
const workloads = {
  three10x() {
    const copies = Array.from({ length: 10 }, (_, i) => `copy${i}`);
    for (const copy of copies) fs.cpSync(installed('three/src'), path.join(work, copy), { recursive: true });
    const entry = path.join(work, 'entry.js');
    fs.writeFileSync(entry, copies.map(copy => `export * as ${copy} from './${copy}/Three.js';\n`).join(''));
    return entry;
  },
  'lodash-es': () => installed('lodash-es/lodash.js'),
  'typescript.js': () => installed('typescript/lib/typescript.js'),
  effect: () => installed('effect/src/index.ts'),
};

/** @type {Record<string, (entry: string) => string[]>} */
const bundlers = {
  'feopack-flat': entry => [binary, entry, '--dir', out, '--platform=node', '--inlineDynamicImports', '--sourcemap'],
  bun: entry => [installed('.bin/bun'), 'build', entry, `--outdir=${out}`, '--format=esm', '--target=node', '--sourcemap=linked'],
  esbuild: entry => [installed('.bin/esbuild'), entry, '--bundle', `--outdir=${out}`, '--format=esm', '--platform=node', '--sourcemap'],
  rolldown: entry => [installed('.bin/rolldown'), entry, '--dir', out, '--format', 'esm', '--platform', 'node', '--sourcemap'],
};

/**
 * Returns the command of a build whose plugin sees every import and every module, and changes a few.
 * @param {string} program
 * @param {string} entry
 */
function withPlugin(program, entry) {
  fs.writeFileSync(path.join(work, 'config.mjs'), `export default {
    input: ${JSON.stringify(entry)},
    output: { dir: ${JSON.stringify(out)}, sourcemap: true },
    plugins: [{
      name: 'spacing',
      resolveId: () => null,
      transform: code => (code.includes('warn(') ? { code: code.replaceAll('warn(', 'warn ('), map: null } : null),
    }],
  };`);
  return [program, '-c', 'config.mjs'];
}

/** @type {Record<string, { on: string[], commands: (entry: string) => Record<string, string[]> }>} Each has the bundlers that can do it. */
const jobs = {
  plain: {
    on: ['three10x', 'lodash-es', 'typescript.js', 'effect'],
    commands: entry => Object.fromEntries(Object.entries(bundlers).map(([name, command]) => [name, command(entry)])),
  },
  minified: {
    on: ['three10x', 'typescript.js', 'effect'],
    commands: entry => Object.fromEntries(Object.entries(bundlers).map(([name, command]) => [name, [...command(entry), '--minify']])),
  },
  es2015: {
    on: ['effect'],
    commands: entry => ({
      'feopack-flat': [...bundlers['feopack-flat'](entry), '--target=es2015'],
      esbuild: [...bundlers.esbuild(entry), '--target=es2015'],
      rolldown: [...bundlers.rolldown(entry), '--transform.target', 'es2015'],
    }),
  },
  plugin: {
    on: ['three10x'],
    commands: entry => ({ 'feopack-flat': withPlugin(binary, entry), rolldown: withPlugin(installed('.bin/rolldown'), entry) }),
  },
};

const columns = Object.keys(bundlers);
console.log(`${machine}; the median of ${rounds} runs\n`);
console.log(`| Workload | Build | ${columns.join(' | ')} | Lead |\n${'|---'.repeat(columns.length + 3)}|`);
for (const [job, { on, commands }] of Object.entries(jobs)) {
  for (const workload of on.filter(name => selected.test(`${name} ${job}`))) {
    const able = commands(workloads[workload]());
    const times = compare(Object.values(able), rounds);
    const cells = columns.map(name => (name in able ? `${times[Object.keys(able).indexOf(name)].toFixed(0)} ms` : '–'));
    const [ours, ...peers] = times;
    console.log(`| ${workload} | ${job} | ${cells.join(' | ')} | ${(Math.min(...peers) / ours).toFixed(1)}× |`);
  }
}
