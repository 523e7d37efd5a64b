// Times watch mode on three's sources, as the command itself reports it: the first build, and those after an edit to one file.
// Usage: npm install && node watch.js
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { binary, installed, median, work } from './common.js';

const starts = 9, edits = 5;
fs.cpSync(installed('three/src'), path.join(work, 'src'), { recursive: true });

/** @type {number[]} */
const cold = [];
/** @type {number[]} */
const warm = [];
for (let start = 0; start < starts; start++) {
  const watcher = spawn(binary, ['src/Three.js', '-o', 'out/three.js', '--sourcemap', '--watch'], { cwd: work, stdio: ['ignore', 'ignore', 'pipe'] });
  const closed = once(watcher, 'close');
  let builds = 0;
  for await (const line of readline.createInterface(watcher.stderr)) {
    const milliseconds = /built in ([\d.]+) ms/.exec(line)?.[1];
    if (!milliseconds) continue;
    (builds === 0 ? cold : warm).push(Number(milliseconds));
    if (builds++ === edits) break;
    await setTimeout(200);
    fs.appendFileSync(path.join(work, 'src/math/Vector3.js'), `Vector3.prototype.edit = ${warm.length};\n`);
  }
  watcher.kill();
  await closed;
}
console.log(`first build ${median(cold).toFixed(1)} ms, rebuild ${median(warm).toFixed(1)} ms: ${(median(warm) / median(cold)).toFixed(2)}×`);
