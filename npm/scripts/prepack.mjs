// Run by `npm pack`: gives the package this platform's binary, and the licences.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile, licences, packageDir } from './compile.mjs';

rmSync(join(packageDir, 'native'), { recursive: true, force: true });
compile(packageDir, process.platform, process.arch);
writeFileSync(join(packageDir, 'LICENSE'), licences());
