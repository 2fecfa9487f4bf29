import { TOPOLOGIES } from '../../arrays/topologies.ts';
import type { Topology } from '../../arrays/types.ts';
import { checkObject } from '../../checks.ts';
import { fail } from '../../errors.ts';
import { checkLayout, defineLayout } from '../../layout/define.ts';
import { describeLayout } from '../../layout/derive.ts';
import type { Layout, LayoutDescription } from '../../layout/types.ts';
import { convertVertices } from '../mesh/convert.ts';
import type { ConvertOptions } from '../mesh/types.ts';
import { checkPrimitive } from './checks.ts';
import { checkFits, readColumn } from './columns.ts';
import type { GltfGeometry, GltfMesh, GltfPrimitive } from './types.ts';
import { bytesOf, readIndices, renumber, usedVertices } from './used-vertices.ts';

/** The stretches of indices between restarts. */
function runsOf(indices: GltfGeometry['indices'], count: number): ArrayLike<number>[] {
  if (!indices) return [new Uint32Array(count).map((_, vertex) => vertex)];
  const { values, marker } = readIndices(indices);
  const runs = [];
  for (let start = 0, end = 0; start < count; start = end + 1) {
    end = values.indexOf(marker, start);
    if (end < 0) end = count;
    if (end > start) runs.push(values.subarray(start, end));
  }
  return runs;
}

/** Turns runs of any topology into one list, with the corners in the order that glTF gives them. */
function listIndices(runs: readonly ArrayLike<number>[], topology: Topology): Uint32Array<ArrayBuffer> {
  const { corners, joining } = TOPOLOGIES[topology];

  function shapesIn({ length }: ArrayLike<number>): number {
    if (joining === 'list') return Math.floor(length / corners);
    if (length < corners) return 0;
    return joining === 'loop' ? length : length - corners + 1;
  }

  function placeInRun(shape: number, corner: number, length: number): number {
    if (joining === 'list') return shape * corners + corner;
    if (joining === 'fan') return corner === 2 ? 0 : shape + corner + 1;
    const isMirrored = corners === 3 && shape % 2 === 1 && corner > 0;
    return isMirrored ? shape + 3 - corner : (shape + corner) % length;
  }

  const list = new Uint32Array(runs.reduce((sum, run) => sum + shapesIn(run) * corners, 0));
  let to = 0;
  for (const run of runs) {
    for (let shape = 0, shapes = shapesIn(run); shape < shapes; shape++) {
      for (let corner = 0; corner < corners; corner++) list[to++] = run[placeInRun(shape, corner, run.length)];
    }
  }
  return list;
}

/**
 * Copies a primitive into the per-vertex bindings of your layout, for a mesh pool. Attributes are matched by name, and
 * `defaults` has values for those that the primitive lacks. Strips, fans and loops become lists. Vertices that no index
 * names are left out, unless the primitive has morph targets.
 */
export function packGltfMesh<D extends LayoutDescription>(
  primitive: GltfPrimitive,
  layout: Layout<D>,
  options: NoInfer<Pick<ConvertOptions<D>, 'defaults'>> = {},
): GltfMesh<D> {
  checkObject('options', options, ['defaults']);
  const bindings = checkLayout(layout).bindings.filter(({ stride, divisor }) => stride && !divisor);
  if (!bindings.length) fail('invalid-argument', 'layout', 'has no per-vertex binding; add one.');
  const wanted = bindings.flatMap(({ attributes }) => attributes);
  const source = checkPrimitive(primitive).select(wanted.map(({ name }) => name));
  // Morph targets go by the file's vertex numbers.
  const used = primitive.targetCount ? undefined : usedVertices(source, primitive.vertexCount);
  for (const attribute of wanted) {
    const offered = primitive.attributes.find(({ name }) => name === attribute.name);
    if (offered && offered.format !== attribute.format) {
      checkFits(primitive, readColumn(primitive, attribute.name, used), attribute);
    }
  }
  const pooled = defineLayout(describeLayout({ bindings, constants: [] }));
  const { vertices, vertexCount } = convertVertices(source.layout, bytesOf(source, used), pooled, options);
  const indices = listIndices(runsOf(source.indices, primitive.count), primitive.topology);
  if (used) renumber(indices, used);
  return { vertices: vertices as GltfMesh<D>['vertices'], vertexCount, indices };
}
