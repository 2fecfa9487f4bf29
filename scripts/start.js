// `npm start`: sets up and serves the demos. Arguments go to vite.
import { pnpm } from './pnpm.js';
import './setup.js';

process.exit(pnpm(['--dir', 'demos', 'run', 'dev', ...process.argv.slice(2)]));
