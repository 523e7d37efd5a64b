// Compiles the command for the npm package.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { binaryName } from '../binary.cjs';

export const packageDir = fileURLToPath(new URL('..', import.meta.url));
const repository = join(packageDir, '..');
export const manifest = JSON.parse(readFileSync(join(packageDir, 'package.json'), 'utf8'));

/** @type {Record<string, string>} Go's names for platforms and processors, where they are not Node's. */
const goNames = { win32: 'windows', x64: 'amd64', ia32: '386' };

/** @param {string} name a value of `process.platform` or `process.arch` */
export const goName = name => goNames[name] ?? name;

/** It leaves out urfave/cli's Markdown renderer, which compiles regular expressions at every start. */
const tags = '-tags=urfave_cli_no_docs';

/** @param {string[]} args */
const go = (args, env = {}) =>
  execFileSync('go', args, { cwd: repository, env: { ...process.env, ...env }, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

/**
 * Puts a platform's binary into a package, and returns its path.
 * @param {string} dir the package's root
 * @param {string} platform as in `process.platform`
 * @param {string} arch as in `process.arch`
 */
export function compile(dir, platform, arch) {
  const binary = join(dir, binaryName(platform, arch));
  const flags = ['-trimpath', tags, `-ldflags=-s -w -X main.release=${manifest.version}`];
  go(['build', ...flags, '-o', binary, './cmd/feopack-flat'], { CGO_ENABLED: '0', GOOS: goName(platform), GOARCH: goName(arch) });
  return binary;
}

/** Returns our licence, then those of the modules in the binary, which ask to travel with it. */
export function licences() {
  const modules = go(['list', tags, '-deps', '-f', '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}', './cmd/feopack-flat']);
  const texts = [...new Set(modules.split('\n'))].filter(Boolean).sort().flatMap(line => {
    const [path, dir] = line.split(/ (.*)/);
    return readdirSync(dir).filter(name => /^licen[cs]e/i.test(name)).map(name => `${path}\n\n${readFileSync(join(dir, name), 'utf8')}`);
  });
  return [readFileSync(join(repository, 'LICENSE'), 'utf8'), ...texts].join(`\n${'-'.repeat(80)}\n`);
}
