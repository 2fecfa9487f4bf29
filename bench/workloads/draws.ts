// The work of `many-draws`, `materials` and `replay`.
import type { Workload } from '../types.ts';
import { createGrid, createInstances, createMesh, type Grid, type MeshData, paint } from './grid.ts';

export const INSTANCES_PER_DRAW = 4;
export const PIPELINES = [0, 1, 2, 3];
/** Bytes between the uniform ranges of two materials. */
export const UNIFORM_STRIDE = 256;
export const UNIFORM_BYTES = 16;
/** What `materialOf` holds in a scene without materials. */
export const NO_MATERIAL = -1;

const DRAW_COUNT = 5000;
const MESH_COUNT = 64;

export interface Draws extends Workload, Grid {
  /** Whether a contender may record once and keep what it recorded. */
  readonly replay: boolean;
  readonly drawCount: number;
  /** These three have an element for each draw. Draw `d` starts at instance `d × INSTANCES_PER_DRAW`. */
  readonly pipelineOf: Int16Array;
  readonly materialOf: Int16Array;
  readonly meshOf: Int16Array;
  readonly meshes: readonly MeshData[];
  readonly instances: Float32Array<ArrayBuffer>;
  /** Each material's texture, of one pixel. */
  readonly texels: readonly Uint8Array<ArrayBuffer>[];
  /** Each material's uniform range. */
  readonly uniforms: Float32Array<ArrayBuffer>;
}

export function createDraws(scale: number, { materialCount = 0, replay = false } = {}): Draws {
  const drawCount = DRAW_COUNT * scale;
  const grid = createGrid(drawCount * INSTANCES_PER_DRAW);
  const forEachDraw = (value: (draw: number) => number) => Int16Array.from({ length: drawCount }, (_, d) => value(d));
  const pipelineOf = forEachDraw((draw) => (draw * PIPELINES.length) / drawCount);
  const materialOf = forEachDraw((draw) => (materialCount ? (draw * materialCount) / drawCount : NO_MATERIAL));
  const meshOf = forEachDraw((draw) => (draw * 29) % MESH_COUNT);
  const uniforms = new Float32Array((materialCount * UNIFORM_STRIDE) / 4);
  for (let material = 0; material < materialCount; material++) uniforms[(material * UNIFORM_STRIDE) / 4] = material + 1;
  return {
    ...grid,
    replay,
    drawCount,
    pipelineOf,
    materialOf,
    meshOf,
    meshes: Array.from({ length: MESH_COUNT }, (_, mesh) => createMesh(mesh)),
    instances: createInstances(grid),
    texels: Array.from({ length: materialCount }, (_, material) => Uint8Array.of(0, material + 1, 0, 0)),
    uniforms,
    expectedPixels: () =>
      paint(grid, (instance) => {
        const draw = Math.floor(instance / INSTANCES_PER_DRAW);
        const material = materialOf[draw] + 1;
        return [instance + material, (instance >> 8) + material, meshOf[draw] + pipelineOf[draw] * MESH_COUNT];
      }),
  };
}

/** The same work, except that one draw has the wrong mesh. */
export function withWrongMesh(draws: Draws): Draws {
  return { ...draws, meshOf: draws.meshOf.with(-1, draws.meshOf[draws.drawCount - 2]) };
}

/** The runs of draws that share a pipeline and a material. */
export function batchesOf({ drawCount, pipelineOf, materialOf }: Draws) {
  const batches: { pipeline: number; material: number; first: number; count: number }[] = [];
  for (let draw = 0; draw < drawCount; draw++) {
    const last = batches.at(-1);
    if (last?.pipeline === pipelineOf[draw] && last.material === materialOf[draw]) last.count++;
    else batches.push({ pipeline: pipelineOf[draw], material: materialOf[draw], first: draw, count: 1 });
  }
  return batches;
}
