import { type CompileOptions, defineLayout, type Layout } from '@vertexkit/core';
import { compileLayout } from '../../src/compile.ts';

declare const anyLayout: Layout;
declare const options: CompileOptions;
compileLayout(anyLayout, { ...options, bindGroup: 3 });

const layout = defineLayout({ bindings: { mesh: { attributes: { position: 'float32x3' } } } });
compileLayout(layout, { inputs: { position: 'vec4f', color: { type: 'vec4f', default: [1] } } });
// @ts-expect-error An input that the layout lacks needs a default.
compileLayout(layout, { inputs: { positon: 'vec4f' } });
