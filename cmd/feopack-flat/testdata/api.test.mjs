// Tests the JavaScript API. npm_test.go runs this where the packed package is installed.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import test from 'node:test';
import { build, BuildError, defineConfig, rollup, VERSION, watch } from 'feopack-flat';

/** Returns a new folder with these files. */
function folder(files) {
  const dir = fs.realpathSync(fs.mkdtempSync('project-'));
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(dir, name), text);
  return dir;
}

test('import and require give the same functions', () => {
  assert.deepEqual(createRequire(import.meta.url)('feopack-flat'), { build, BuildError, defineConfig, rollup, VERSION, watch });
});

test('an output without a file is returned', async () => {
  const cwd = folder({ 'a.js': "import os from 'OS/x'; export const a = 'é😀' + N; os();" });
  const { outputs, warnings, report } = await build({ cwd, input: 'a.js', external: [/^os\//i], define: { N: 1 } });
  assert.deepEqual({ warnings, report }, { warnings: [], report: undefined });
  const [{ text, ...rest }] = outputs;
  assert.match(text, /OS\/x[^]*'é😀' \+ 1/);
  assert.deepEqual(rest, { kind: 'entry', output: 0, size: Buffer.byteLength(text) });
});

test('files are written, unless write is false', async () => {
  const cwd = folder({ 'a.js': 'export const a = 1;', 'b.js': 'export const b = 2;' });
  const configs = [
    { cwd, input: 'a.js', output: [{ file: 'dist/a.mjs', sourcemap: true }, { file: 'dist/a.cjs', format: 'cjs' }] },
    { cwd, input: 'b.js', output: { file: 'dist/b.mjs' } },
  ];
  const { outputs } = await build(configs.map(config => ({ ...config, write: false })));
  assert.deepEqual(
    outputs.map(file => `${file.output} ${file.kind} ${path.basename(file.path)}`),
    ['0 entry a.mjs', '0 sourcemap a.mjs.map', '1 entry a.cjs', '2 entry b.mjs'],
  );
  assert.equal(fs.existsSync(path.join(cwd, 'dist')), false);
  await build(configs);
  for (const file of outputs) assert.equal(fs.readFileSync(file.path, 'utf8'), file.text);
});

test('the report needs no file', async () => {
  const cwd = folder({ 'a.js': 'export const answer = 42;' });
  const { report, outputs } = await build({ cwd, input: 'a.js', report: true, output: { file: 'out.js' } });
  assert.match(JSON.stringify(report), /answer/);
  assert.equal(outputs.length, 1);
  assert.deepEqual(fs.readdirSync(cwd), ['a.js', 'out.js']);

  const written = await build({ cwd, input: 'a.js', report: 'report.json', output: { file: 'out.js' } });
  assert.deepEqual(written.report, JSON.parse(fs.readFileSync(path.join(cwd, 'report.json'), 'utf8')));
});

test('warnings and errors are located', async () => {
  const cwd = folder({ 'a.js': "import './b.js';", 'b.js': "import './a.js';", 'bad.js': "\nimport { x } from './a.js';" });
  const { warnings } = await build({ cwd, input: 'a.js' });
  assert.deepEqual(warnings.map(warning => warning.severity), ['warning']);
  await assert.rejects(build({ cwd, input: 'bad.js' }), error => {
    assert.ok(error instanceof BuildError);
    assert.deepEqual(error.errors.map(({ path, line, column }) => [path, line, column]), [['bad.js', 2, 10]]);
    assert.match(error.message, /^bad\.js:2:10: error: .*\n {2}2 \| import/);
    return true;
  });
});

test('bad options reject', async () => {
  await assert.rejects(build({ input: 'a.js', minfy: true }), /did you mean "minify"/);
  await assert.rejects(build(), /there is no config/);
  await assert.rejects(build({ input: 'a.js', cwd: 'gone' }), { name: 'BuildError', message: /gone/ });
  await assert.rejects(build({ input: 'a.js', write: 'no' }), { name: 'BuildError' });
  await assert.rejects(build({ input: 'gone.js', cwd: null, write: null, signal: null }), /cannot find the entry/);
  await assert.rejects(build([{ write: true }, { write: false }]), /must agree/);
  await assert.rejects(build({ input: 'a.js', signal: AbortSignal.abort() }), { name: 'AbortError' });
});
