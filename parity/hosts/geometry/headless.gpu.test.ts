import { defineLayout } from '@vertexkit/core';
import { createGeometry } from '@vertexkit/hosts/playcanvas';
import { NullGraphicsDevice } from 'playcanvas';
import { expect, test } from 'vitest';

test('PlayCanvas without a GPU, as on a server, gets snorm converted', () => {
  const device = new NullGraphicsDevice({ id: 'none', width: 1, height: 1 });
  const layout = defineLayout({ bindings: { mesh: { attributes: { position: 'float32x3', normal: 'snorm8x4' } } } });
  const { conversions } = createGeometry(device, layout, { buffers: { mesh: new Uint8Array(48) } });
  expect(conversions.map(({ name }) => name)).toContain('normal');
});
