import { expectTypeOf } from 'vitest';
import { createInstanceBuffer, createView, type Device, defineLayout, parseLayout } from '../../src/index.ts';

const layout = defineLayout({
  bindings: {
    mesh: { attributes: { position: 'float32x3' } },
    instances: { stepMode: 'instance', attributes: { model: 'mat4x4f', tint: 'unorm8x4' } },
  },
});

const view = createView(layout, 'instances', 4);
expectTypeOf(view.get('tint', 0)).toEqualTypeOf<number[]>();
expectTypeOf(view.get('model', 0, new Float32Array(16))).toEqualTypeOf<Float32Array<ArrayBuffer>>();
expectTypeOf(view.getColumn('tint')).toEqualTypeOf<Float64Array>();
// @ts-expect-error A misspelt binding.
createView(layout, 'instance', 4);
// @ts-expect-error A misspelt attribute.
view.set('tnit', 0, [0, 0, 0, 0]);
// @ts-expect-error An attribute of another binding.
view.setColumn('position', []);
createView(parseLayout('{}'), 'any', 1).set('name', 0, 1);

declare const device: Device;
const instances = createInstanceBuffer(device, layout, 'instances');
instances.set('model', instances.add({ tint: [1, 1, 1, 1] }), new Float32Array(16));
// @ts-expect-error A misspelt attribute.
instances.add({ tnit: [1, 1, 1, 1] });
// @ts-expect-error An attribute of another binding.
instances.get('position', 0);
