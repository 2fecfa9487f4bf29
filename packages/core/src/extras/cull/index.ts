export { createCuller } from './culler.ts';
export type { CullModel, CullView, CullViewOptions, Culler, DetailLevel } from './types.ts';
