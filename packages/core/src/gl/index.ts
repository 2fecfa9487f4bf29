export { GL, type GlRead, glFormat, glIndexFormat, glTopology } from './enums.ts';
