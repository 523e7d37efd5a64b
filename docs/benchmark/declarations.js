// Times --dts on four libraries: beside the tsc command that it runs, and beside the plugins of Rollup and Rolldown.
// Ours also builds the code; theirs write only declarations. rollup-plugin-dts needs TypeScript's old API, which 7 lacks.
// Usage: npm install && node declarations.js [ROUNDS] [NAME-REGEXP], where a name is such as zod/7
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { binary, compare, installed, machine, out, work } from './common.js';

const rounds = Number(process.argv[2] ?? 7);
const selected = new RegExp(process.argv[3] ?? '');

const bundler = { module: 'esnext', moduleResolution: 'bundler' };
const libraries = {
  immer: { files: ['src/immer.ts', 'src/types/globals.d.ts'], options: { ...bundler, lib: ['esnext'] } },
  rxjs: { files: ['src/index.ts'], options: { ...bundler, stripInternal: true } },
  zod: { files: ['src/index.ts'], options: {} },
  effect: {
    files: ['src/index.ts'],
    options: {
      exactOptionalPropertyTypes: true, rewriteRelativeImportExtensions: true, verbatimModuleSyntax: true, stripInternal: true,
      paths: { 'effect/*': ['./src/*.ts'] },
    },
  },
};
const compilers = { 5: 'typescript', 7: 'typescript7' };

/**
 * @param {string} name
 * @param {string} text
 */
function write(name, text) {
  fs.mkdirSync(path.dirname(path.join(work, name)), { recursive: true });
  fs.writeFileSync(path.join(work, name), text);
}

/**
 * Makes the scratch folder the project of a library.
 * @param {keyof typeof libraries} name
 */
function setUp(name) {
  const { files, options } = libraries[name];
  fs.rmSync(path.join(work, 'src'), { recursive: true, force: true });
  fs.cpSync(installed(`${name}/src`), path.join(work, 'src'), { recursive: true, filter: file => !/tsconfig.*\.json$/.test(file) });
  write('package.json', '{"type":"module"}');
  const common = { strict: true, target: 'es2022', module: 'nodenext', lib: ['esnext', 'dom'], types: [] };
  write('tsconfig.json', JSON.stringify({ compilerOptions: { ...common, ...options }, files }));
}

/**
 * Installs a compiler, and returns the tsc command that a build runs with it. A stand-in for tsc notes that.
 * @param {string} compiler
 * @param {string[]} build
 */
function install(compiler, [program, ...args]) {
  const modules = path.join(work, 'node_modules');
  fs.rmSync(modules, { recursive: true, force: true });
  write('node_modules/typescript/package.json', '{"version":"7.0.0"}');
  write('node_modules/typescript/bin/tsc', `require('node:fs').writeFileSync('noted.json', JSON.stringify(process.argv.slice(2)));
    require('node:fs').copyFileSync(process.argv[process.argv.indexOf('--project') + 1], 'noted-config.json');`);
  try {
    execFileSync(program, args, { cwd: work, stdio: 'ignore' });
  } catch {
    // The stand-in has written no declarations.
  }
  fs.rmSync(path.join(modules, 'typescript'), { recursive: true });
  fs.symlinkSync(installed(compiler), path.join(modules, 'typescript'), 'junction');

  const config = JSON.parse(fs.readFileSync(path.join(work, 'noted-config.json'), 'utf8'));
  Object.assign(config.compilerOptions, { outDir: out, declarationDir: out });
  write('noted-config.json', JSON.stringify(config));
  /** @type {string[]} */
  const noted = JSON.parse(fs.readFileSync(path.join(work, 'noted.json'), 'utf8'));
  noted[noted.indexOf('--project') + 1] = 'noted-config.json';
  return [process.execPath, installed(`${compiler}/bin/tsc`), ...noted];
}

/**
 * Returns the command that bundles declarations with a peer.
 * @param {'rollup' | 'rolldown'} peer
 * @param {string} entry
 * @param {object} options for its plugin
 */
function peerCommand(peer, entry, options) {
  write(`${peer}.mjs`, `
    import { ${peer} } from ${JSON.stringify(import.meta.resolve(peer))};
    import { dts } from ${JSON.stringify(import.meta.resolve(`${peer}-plugin-dts`))};
    const bundle = await ${peer}({ input: ${JSON.stringify(entry)}, plugins: [dts(${JSON.stringify(options)})], logLevel: 'silent' });
    await bundle.write({ dir: ${JSON.stringify(out)}, entryFileNames: '[name].d.ts' });
    await bundle.close();`);
  return [process.execPath, `${peer}.mjs`];
}

/** Throws unless a command has written declarations. */
function check() {
  if (!fs.readdirSync(out, { recursive: true }).some(file => String(file).endsWith('.d.ts'))) throw new Error('no declarations were written');
}

/**
 * Times one run after a first, since the peers are slow. Some cannot build every library.
 * @param {string[]} command
 */
function timePeer(command) {
  try {
    return `${compare([command], 1, check)[0].toFixed(0)} ms`;
  } catch (error) {
    console.error(String(error).slice(0, 500));
    return 'fails';
  }
}

console.log(`${machine}; the median of ${rounds} runs, and one run of each peer\n`);
console.log('| Library | TypeScript | tsc alone | feopack-flat --dts | Added | rolldown-plugin-dts | rollup-plugin-dts |\n|---|---|---|---|---|---|---|');
for (const name of /** @type {(keyof typeof libraries)[]} */ (Object.keys(libraries))) {
  for (const [version, compiler] of Object.entries(compilers)) {
    if (!selected.test(`${name}/${version}`)) continue;
    setUp(name);
    const [entry] = libraries[name].files;
    const build = [binary, entry, '--dts', '--dir', out, '--cycles', 'ignore'];
    const native = { generator: 'tsgo', tsgo: { moduleUrl: pathToFileURL(installed('typescript7/lib/version.cjs')).href } };
    const [tsc, ours] = compare([install(compiler, build), build], rounds, check);
    const rolldown = timePeer(peerCommand('rolldown', entry, { dtsOnly: true, ...(version === '7' && native) }));
    const rollup = version === '5' ? timePeer(peerCommand('rollup', entry, { respectExternal: true, tsconfig: 'tsconfig.json' })) : '–';
    const added = ((ours / tsc - 1) * 100).toFixed(0);
    console.log(`| ${name} | ${version} | ${tsc.toFixed(0)} ms | ${ours.toFixed(0)} ms | ${added}% | ${rolldown} | ${rollup} |`);
  }
}
