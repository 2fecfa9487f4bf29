// A write to uniforms in an open pass is refused alike on both backends.
import { createUniformBuffer, defineUniforms } from '@vertexkit/core';
import { describe, expect, test } from 'vitest';
import { codeOf } from '../support/renderers.ts';
import { createDots } from './dots.ts';
import { ENGINES } from './engines.ts';

const CAMERA = defineUniforms({ view: 'vec4f', zoom: 'f32' });
const CLOCK = defineUniforms({ time: 'f32' });

/**
 * `a` and `b` set two copies of a camera, `c` another camera, `t` the time and `n` a new buffer. `s` appends to a
 * stream of uniforms, and `r` rewinds it. `.` encodes, and `|` ends the frame.
 */
const ACCEPTED = ['ab..|ab..|', 'a.|a.|', 'a.n.n.|', 'a.|tcba.|', 'rs.s.|rs.|', '.rs.|'];
/** In each, the last step is refused. */
const REFUSED = ['a.a', '.a', 'a.b', 'a.c', 'ab.b', 'a.|.a', 'ta.|t.a', 'a.|t.a', 'a.|c.a', 'rs.r'];

describe.each(ENGINES)('in a $name engine', ({ open }) => {
  test('uniforms that earlier draws may have read cannot be written', async () => {
    const engine = await open();
    for (const script of [...ACCEPTED, ...REFUSED]) {
      const guest = engine.attach();
      const { list, array } = createDots(engine, guest);
      list.draw(array, 1);
      const [pair, single] = [2, 1].map((count) => createUniformBuffer(guest, CAMERA, { count }));
      const clock = createUniformBuffer(guest, CLOCK);
      const stream = guest.createBuffer({ kind: 'uniform', usage: 'stream', size: 256 });
      const steps: Record<string, () => void> = {
        a: () => pair.set({ zoom: 1 }),
        b: () => pair.set({ zoom: 2 }, 1),
        c: () => single.set({ zoom: 3 }),
        t: () => clock.set({ time: 4 }),
        n: () => createUniformBuffer(guest, CLOCK).set({ time: 5 }),
        s: () => stream.append(new Float32Array(4)),
        r: () => stream.rewind(),
        '.': () => engine.encode(guest, list),
        '|': () => guest.endFrame(),
      };
      const codes = Array.from(script, (step) => codeOf(steps[step]));
      const expected = Array.from(script, () => 'no error');
      if (REFUSED.includes(script)) expected[script.length - 1] = 'write-in-pass';
      expect(codes, script).toEqual(expected);
    }
  });
});
