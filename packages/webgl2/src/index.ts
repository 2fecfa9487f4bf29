export { compileLayout, type Pointer, type WebGL2CompileOptions, type WebGL2Plan } from './compile.ts';
