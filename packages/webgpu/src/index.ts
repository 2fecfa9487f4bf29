export { compileLayout, type WebGPUCompileOptions, type WebGPUPlan } from './compile.ts';
