// Builds `dist` for the package in the current directory. Packing and installing from git run it.
import { resolve } from 'node:path';
import { compile } from './compile.ts';
import { PACKAGES } from './workspace.ts';

compile(resolve('dist'), PACKAGES.find(({ directory }) => directory === process.cwd())?.folder);
