// Compiles the command for the npm package.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { binaryName } from '../binary.cjs';

export const packageDir = fileURLToPath(new URL('..', import.meta.url));
export const repository = join(packageDir, '..');
export const manifest = JSON.parse(readFileSync(join(packageDir, 'package.json'), 'utf8'));

/** @type {Record<string, string>} Go's names for platforms and processors, where they are not Node's. */
const goNames = { win32: 'windows', x64: 'amd64', ia32: '386' };

/** @param {string} name a value of `process.platform` or `process.arch` */
export const goName = name => goNames[name] ?? name;

/**
 * Puts a platform's binary into a package, and returns its path.
 * @param {string} dir the package's root
 * @param {string} platform as in `process.platform`
 * @param {string} arch as in `process.arch`
 */
export function compile(dir, platform, arch) {
  const binary = join(dir, binaryName(platform, arch));
  // The tag leaves out urfave/cli's Markdown renderer, which compiles regular expressions at every start.
  const flags = ['-trimpath', '-tags=urfave_cli_no_docs', `-ldflags=-s -w -X main.release=${manifest.version}`];
  execFileSync('go', ['build', ...flags, '-o', binary, './cmd/feopack-flat'], {
    cwd: repository,
    env: { ...process.env, CGO_ENABLED: '0', GOOS: goName(platform), GOARCH: goName(arch) },
    stdio: ['ignore', 'inherit', 'inherit'],
  });
  return binary;
}
