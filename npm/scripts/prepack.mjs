// Run by `npm pack`: gives the package this platform's binary, and the licence.
import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { compile, packageDir, repository } from './compile.mjs';

rmSync(join(packageDir, 'native'), { recursive: true, force: true });
compile(packageDir, process.platform, process.arch);
copyFileSync(join(repository, 'LICENSE'), join(packageDir, 'LICENSE'));
