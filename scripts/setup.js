// Installs the packages of the lockfile. It needs only Node.
import { pnpm } from './pnpm.js';

// Vite needs this, and fails obscurely without it.
if (!process.features.require_module) {
  console.error(`Node ${process.versions.node} is too old: use 20.19, 22.12 or later.`);
  process.exit(1);
}

// No dependency has an install script that matters, and the root's `prepare` is for users who install from git.
const status = pnpm(['install', '--frozen-lockfile', '--ignore-scripts', '--config.confirmModulesPurge=false']);
if (status !== 0) process.exit(status);
console.log(`Set-up took ${process.uptime().toFixed(1)} s.`);
