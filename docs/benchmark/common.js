// Builds the command into a scratch folder, and times commands there.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const here = path.dirname(fileURLToPath(import.meta.url));
export const work = fs.mkdtempSync(path.join(os.tmpdir(), 'feopack-flat-benchmark-'));
export const binary = path.join(work, 'feopack-flat');
process.on('exit', () => fs.rmSync(work, { recursive: true }));
execFileSync('go', ['build', '-o', binary, '../../cmd/feopack-flat'], { cwd: here, stdio: 'inherit' });

/** @param {string} file */
export const installed = file => path.join(here, 'node_modules', file);

/** @param {number[]} samples */
export const median = samples => samples.sort((a, b) => a - b)[samples.length >> 1];

export const out = path.join(work, 'out');
export const machine = `${os.availableParallelism()} cores of ${os.cpus()[0].model}`;

/**
 * Returns the median milliseconds of each command. They take turns, and a first round only warms the file cache.
 * @param {string[][]} commands each writes to `out`
 * @param {number} rounds
 * @param {() => void} [check] looks at what a command wrote
 */
export function compare(commands, rounds, check) {
  /** @param {string[]} command */
  function time([program, ...args]) {
    fs.rmSync(out, { recursive: true, force: true });
    const start = performance.now();
    const { status, stderr, error } = spawnSync(program, args, { cwd: work, stdio: ['ignore', 'ignore', 'pipe'], maxBuffer: Infinity });
    const milliseconds = performance.now() - start;
    if (status !== 0) throw new Error(`${program} failed: ${error ?? stderr}`);
    check?.();
    return milliseconds;
  }
  const samples = Array.from({ length: rounds + 1 }, () => commands.map(time)).slice(1);
  return commands.map((_, i) => median(samples.map(round => round[i])));
}
