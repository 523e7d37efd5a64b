// Times whole processes of feopack-flat and its peers on real libraries, with source maps.
// Usage: npm install && node run.js [WORKLOAD...]
import fs from 'node:fs';
import path from 'node:path';
import { binary, compare, installed, machine, out, work } from './common.js';

const rounds = 11;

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

console.log(`${machine}; the median of ${rounds} runs\n`);
console.log(`| Workload | ${Object.keys(bundlers).join(' | ')} | Lead |\n${'|---'.repeat(Object.keys(bundlers).length + 2)}|`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(workloads)) {
  if (!Object.hasOwn(workloads, name)) throw new Error(`the workloads are ${Object.keys(workloads).join(', ')}`);
  const entry = workloads[name]();
  const [ours, ...peers] = compare(Object.values(bundlers).map(command => command(entry)), rounds);
  console.log(`| ${name} | ${[ours, ...peers].map(ms => `${ms.toFixed(0)} ms`).join(' | ')} | ${(Math.min(...peers) / ours).toFixed(1)}× |`);
}
