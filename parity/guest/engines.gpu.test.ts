import { getNative as getWebGL2 } from '@vertexkit/webgl2';
import { getNative as getWebGPU } from '@vertexkit/webgpu';
import { type Buffer, createMeshPool } from '@vertexkit/core';
import { describe, expect, test, vi } from 'vitest';
import { codeOf } from '../support/renderers.ts';
import { createDots, LAYOUT, words } from './dots.ts';
import { type AnyGuest, type Engine, litPixels, MATERIAL_STRIDE } from './engine.ts';
import { ENGINES, forThisTest } from './engines.ts';

const FETCHES = ['attributes', 'pull'] as const;

async function endFrame(engine: Engine, guest: AnyGuest): Promise<Record<string, string>> {
  const pixels = engine.submit();
  guest.endFrame();
  return litPixels(await pixels);
}

const nativeOf = (guest: AnyGuest, buffer: Buffer): object =>
  guest.backend === 'webgpu' ? getWebGPU(buffer) : getWebGL2(buffer);

describe.each(ENGINES)('in a $name engine', ({ open }) => {
  test.for(FETCHES)('both draw right for 40 frames, with instances from %s', async (instanceFetch) => {
    const engine = await open();
    const guest = engine.attach();
    const { list, array, rows } = createDots(engine, guest, { instanceFetch });
    const blinking = list.draw(array, 1);
    array.setConstant('green', [7]);
    list.setResources(engine.createMaterial(20), MATERIAL_STRIDE);
    list.drawIndexed(array, 2, 1, 0, 0, 3);
    for (let frame = 0; frame < 40; frame++) {
      const y = 10 + frame;
      const shown = frame % 10 < 5;
      if (frame === 22) rows.resize(4096);
      rows.write(words(y), 12);
      list.setVisible(blinking, shown);
      guest.flush();
      engine.drawOwn(frame);
      engine.encode(guest, list);
      engine.drawOwn(frame + 1);
      expect(await endFrame(engine, guest), `frame ${frame}`).toEqual({
        [`${frame},0`]: '0,0,1',
        [`${frame + 1},0`]: '0,0,1',
        [`4,${y}`]: '21,7,0',
        [`3,${y}`]: '21,7,0',
        ...(shown && { '1,5': '10,0,0' }),
      });
      expect(guest.counters.draws).toBe(shown ? 2 : 1);
    }
  });

  test.for(FETCHES)(
    "the host's buffers are drawn from %s as they are, and outlive the guest",
    async (instanceFetch) => {
      const engine = await open();
      const rows = engine.createBuffer(words(5, 6, 7, 8), 'vertex');
      const [mesh, indices] = [
        engine.createBuffer(words(1, 2, 3, 4), 'vertex'),
        engine.createBuffer(words(3, 2), 'index'),
      ];
      // The second guest has the pipeline and buffers that the first one borrowed.
      for (const y of [20, 30]) {
        const guest = engine.attach();
        const dots = createDots(
          engine,
          guest,
          { instanceFetch },
          {
            mesh: guest.adoptBuffer(mesh),
            rows: guest.adoptBuffer(rows),
            indices: guest.adoptBuffer(indices, { kind: 'index' }),
          },
        );
        expect(dots.rows).toMatchObject({ size: 16, usage: 'gpu' });
        expect(nativeOf(guest, dots.rows)).toBe(rows);
        dots.list.drawIndexed(dots.array, 1, 1, 1, 0, 1);
        for (const step of [0, 1, 2]) {
          if (step < 2) engine.writeBuffer(rows, words(0, y + step));
          else dots.rows.write(words(y + step), 4);
          engine.encode(guest, dots.list);
          expect(await endFrame(engine, guest)).toEqual({ [`3,${y + step}`]: '10,0,0' });
        }
        expect(codeOf(() => dots.rows.resize(32))).toBe('wrong-usage');
        dots.mesh.destroy();
        guest.destroy();
      }
      engine.drawOwn(2);
      expect(litPixels(await engine.submit())).toEqual({ '2,0': '0,0,1' });
    },
  );

  test("the host can fill the guest's buffer through its native handle", async () => {
    const engine = await open();
    const guest = engine.attach();
    const { list, array, rows } = createDots(
      engine,
      guest,
      { instanceFetch: 'pull' },
      { rows: guest.createBuffer({ size: 4, usage: 'gpu' }) },
    );
    list.draw(array, 1);
    engine.writeBuffer(nativeOf(guest, rows), words(33));
    engine.encode(guest, list);
    expect(await endFrame(engine, guest)).toEqual({ '1,33': '10,0,0' });
  });

  test('a buffer that is adopted as another kind, or is none, is refused', async () => {
    const engine = await open();
    const guest = engine.attach();
    expect([
      codeOf(() => guest.adoptBuffer(engine.createBuffer(words(0), 'vertex'), { kind: 'index' })),
      codeOf(() => guest.adoptBuffer(engine.createBuffer(words(0), 'index'))),
      codeOf(() => guest.adoptBuffer({})),
      codeOf(() => guest.adoptPipeline({}, { plan: guest.compile(LAYOUT) })),
    ]).toEqual(['wrong-usage', 'wrong-usage', 'invalid-argument', 'invalid-argument']);
    expect(guest.counters.liveResources).toBe(0);
    expect(await endFrame(engine, guest)).toEqual({});
  });

  test('what was encoded is drawn, though its resources are destroyed before the submit', async () => {
    const engine = await open();
    const guest = engine.attach();
    const { list, array, mesh, rows, pipeline } = createDots(engine, guest, { instanceFetch: 'pull' });
    list.draw(array, 1);
    engine.encode(guest, list);
    for (const resource of [list, array, mesh, rows, pipeline]) resource.destroy();
    expect(await endFrame(engine, guest)).toEqual({ '1,5': '10,0,0' });
  });

  test('a mesh that the open pass has drawn keeps its room until the frame ends', async () => {
    const engine = await open();
    const guest = engine.attach();
    const { list, plan, rows } = createDots(engine, guest);
    const pool = createMeshPool(guest, plan, { buffers: { rows } });
    const add = (x: number) => pool.add({ vertices: { mesh: words(x) } });
    const first = add(11);
    const draw = list.drawMesh(first);
    engine.encode(guest, list);
    first.destroy();
    list.setMesh(draw, add(12));
    engine.encode(guest, list);
    expect(await endFrame(engine, guest)).toEqual({ '11,5': '10,0,0', '12,5': '10,0,0' });
  });

  test('two guests share one pass', async () => {
    const engine = await open();
    const guests = [0, 1].map((first) => {
      const guest = engine.attach();
      const { list, array } = createDots(engine, guest, { instanceFetch: 'pull' });
      list.draw(array, 1, 1, first, first);
      return { guest, list };
    });
    for (const { guest, list } of [...guests, ...guests]) engine.encode(guest, list);
    expect(codeOf(() => engine.encode(guests[0].guest, guests[1].list))).toBe('foreign-resource');
    expect(litPixels(await engine.submit())).toEqual({ '1,5': '20,0,0', '2,6': '20,0,0' });
  });

  test('a guest tells its host of a loss once, throws nothing meanwhile, and is attached anew', async () => {
    const engine = await open();
    const [onLost, onDestroyedLost] = [vi.fn(), vi.fn()];
    const guest = engine.attach({ onLost });
    engine.attach({ onLost: onDestroyedLost }).destroy();
    const { list, array, rows } = createDots(engine, guest, { instanceFetch: 'pull' });
    list.draw(array, 1);
    const carryOn = () => {
      rows.write(words(9));
      createDots(engine, guest);
      guest.flush();
      engine.encode(guest, list);
      guest.endFrame();
    };
    carryOn();
    engine.lose();
    carryOn();
    await vi.waitFor(() => expect(onLost).toHaveBeenCalled(), 30_000);
    carryOn();
    expect(codeOf(() => nativeOf(guest, rows))).toBe('device-lost');

    const next = forThisTest(await engine.reopen());
    const again = next.attach();
    const dots = createDots(next, again, { instanceFetch: 'pull' });
    dots.list.draw(dots.array, 1);
    // The old guest stays lost, and must not bring its dead objects to a restored context.
    engine.encode(guest, list);
    guest.destroy();
    next.encode(again, dots.list);
    expect(await endFrame(next, again)).toEqual({ '1,5': '10,0,0' });
    expect([guest.lost, again.lost, onLost.mock.calls.length, onDestroyedLost.mock.calls.length]).toEqual([
      true,
      false,
      1,
      0,
    ]);
  });
});
