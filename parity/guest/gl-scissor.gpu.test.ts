// A list's scissors beside a host whose `bindResources` sets raster state.
import { describe, expect, test, vi } from 'vitest';
import { createDots } from './dots.ts';
import { litPixels } from './engine.ts';
import { forThisTest } from './engines.ts';
import { WebGL2Engine } from './webgl2-engine.ts';

describe.for([true, false])('with restoreState %s', (restoreState) => {
  /** Two materials each draw a row of dots from x = 1 to 4, of which the list's scissor keeps two. */
  async function encodeWith(setState) {
    const engine = forThisTest(await WebGL2Engine.open());
    const { gl } = engine;
    const guest = engine.attach({ restoreState });
    const { list, array } = createDots(engine, guest);
    list.setScissor([0, 0, 3, 64]);
    list.draw(array, 4);
    list.setResources(engine.createMaterial(20));
    list.draw(array, 4, 1, 0, 1);
    const asks = vi.spyOn(gl, 'getParameter');
    let materials = 0;
    function bindResources(material) {
      gl.bindBufferRange(gl.UNIFORM_BUFFER, 0, material, 0, 16);
      setState(gl, materials++);
    }
    guest.encode(list, { bindResources });
    const waits = asks.mock.calls.filter(([name]) => name === gl.SCISSOR_BOX).length;
    const scissor = [gl.isEnabled(gl.SCISSOR_TEST), ...gl.getParameter(gl.SCISSOR_BOX)];
    return { waits, scissor, lit: Object.keys(litPixels(await engine.submit())) };
  }

  test('they hold when each material turns the scissor test off, which costs no further wait', async () => {
    const { lit, waits } = await encodeWith((gl) => gl.disable(gl.SCISSOR_TEST));
    expect([lit, waits]).toEqual([['1,5', '2,5', '1,6', '2,6'], 1]);
  });

  test("they apply inside a material's own scissor, which stays set", async () => {
    const { lit, scissor } = await encodeWith((gl, material) => {
      if (!material) return;
      gl.enable(gl.SCISSOR_TEST);
      gl.scissor(2, 0, 30, 64);
    });
    expect(lit).toEqual(['1,5', '2,5', '2,6']);
    expect(scissor).toEqual([true, 2, 0, 30, 64]);
  });
});
