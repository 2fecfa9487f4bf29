// Each sample is a file of one primitive, with the values that the glTF specification gives its attributes.
import { MeshoptEncoder } from 'meshoptimizer';
import type { BuiltDocument, File } from './build.ts';
import { createFile, F16, F32, F64, f32, I8, I16, i8, i16, join, U8, U16, U32, u8, u16, u32 } from './build.ts';

await MeshoptEncoder.ready;

export interface Sample {
  readonly document: BuiltDocument;
  /** By attribute name: the components of every element, in the order stored. */
  readonly values: Readonly<Record<string, readonly number[]>>;
  readonly indices?: readonly number[];
  /** glTF Transform reads no padding between matrix columns. */
  readonly beyondReference?: true;
}

const POSITIONS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const positions = ({ packed }: File) => packed(f32(...POSITIONS), F32, 'VEC3', 3);
const requires = (name: string) => ({ extensionsUsed: [name], extensionsRequired: [name] });
const upTo = (length: number) => Array.from({ length }, (_, at) => at);

const indexed = (data: ArrayBufferView, type: number) => (file: File) => {
  const POSITION = positions(file);
  // The first two belong to something else.
  const byteOffset = data.byteLength / 4;
  const indices = file.accessor(type, 'SCALAR', 6, { bufferView: file.view(data), byteOffset });
  const document = file.finish([{ attributes: { POSITION }, indices }]);
  return { document, values: { position: POSITIONS }, indices: [2, 0, 1, 1, 0, 2] };
};

const BUILDERS: Record<string, (file: File) => Sample> = {
  interleaved({ view, accessor, finish }) {
    const vertices = [f32(1, 2, 3), u8(255, 0, 51, 99), u16(0, 65535), f32(4, 5, 6), u8(0, 255, 0, 99), u16(13107, 0)];
    const bufferView = view(join(u32(99, 99), ...vertices), 20);
    const attributes = {
      TEXCOORD_0: accessor(U16, 'VEC2', 2, { bufferView, byteOffset: 24, normalized: true }),
      COLOR_0: accessor(U8, 'VEC3', 2, { bufferView, byteOffset: 20, normalized: true }),
      POSITION: accessor(F32, 'VEC3', 2, { bufferView, byteOffset: 8 }),
    };
    const values = { position: [1, 2, 3, 4, 5, 6], color0: [1, 0, 0.2, 0, 1, 0], texcoord0: [0, 1, 0.2, 0] };
    return { document: finish([{ attributes, mode: 1 }]), values };
  },
  planar({ view, accessor, finish }) {
    const normal = [0, 0, 1, 0, 1, 0, -1, 0, 0];
    const bufferView = view(f32(...POSITIONS, ...normal), 12);
    const attributes = {
      POSITION: accessor(F32, 'VEC3', 3, { bufferView }),
      NORMAL: accessor(F32, 'VEC3', 3, { bufferView, byteOffset: 36 }),
    };
    return { document: finish([{ attributes }]), values: { position: POSITIONS, normal } };
  },
  unaligned({ view, accessor, finish }) {
    const colors = u8(255, 0, 0, 0, 255, 0, 51, 0, 255);
    const bufferView = view(join(colors, f32(...POSITIONS), u8(99), i16(32767, 0, -32768, 0, -32767, 0, 0, 0, 32767)));
    const attributes = {
      COLOR_0: accessor(U8, 'VEC3', 3, { bufferView, normalized: true }),
      POSITION: accessor(F32, 'VEC3', 3, { bufferView, byteOffset: 9 }),
      NORMAL: accessor(I16, 'VEC3', 3, { bufferView, byteOffset: 46, normalized: true }),
    };
    const values = {
      position: POSITIONS,
      color0: [1, 0, 0, 0, 1, 0, 0.2, 0, 1],
      normal: [1, 0, -1, 0, -1, 0, 0, 0, 1],
    };
    return { document: finish([{ attributes }]), values };
  },
  quantized({ view, accessor, packed, finish }) {
    // Neither view has padding after its last element.
    const attributes = {
      POSITION: accessor(U16, 'VEC3', 2, { bufferView: view(u16(1, 2, 16383, 99, 65535, 0, 7), 8) }),
      NORMAL: accessor(I8, 'VEC3', 2, { bufferView: view(i8(127, 0, -128, 99, 0, -127, 0), 4), normalized: true }),
      TEXCOORD_0: packed(i16(-3, 4, 32767, -32768), I16, 'VEC2', 2),
    };
    const values = {
      position: [1, 2, 16383, 65535, 0, 7],
      normal: [1, 0, -1, 0, -1, 0],
      texcoord0: [-3, 4, 32767, -32768],
    };
    return { document: finish([{ attributes, mode: 1 }], requires('KHR_mesh_quantization')), values };
  },
  'halves and doubles'({ packed, finish }) {
    const attributes = {
      POSITION: packed(new Float64Array([1.5, -2, 6378137]), F64, 'VEC3', 1),
      TEXCOORD_0: packed(u16(0x3800, 0xc000), F16, 'VEC2', 1),
    };
    const extensionsUsed = ['KHR_accessor_float16', 'KHR_accessor_float64'];
    const document = finish([{ attributes, mode: 0 }], { extensionsUsed, extensionsRequired: extensionsUsed });
    return { document, values: { position: [1.5, -2, 6378137], texcoord0: [0.5, -2] } };
  },
  '8-bit indices': indexed(u8(9, 9, 2, 0, 1, 1, 0, 2), U8),
  '16-bit indices': indexed(u16(9, 9, 2, 0, 1, 1, 0, 2), U16),
  '32-bit indices': indexed(u32(9, 9, 2, 0, 1, 1, 0, 2), U32),
  'indices in the view of the vertices, at an odd byte'({ view, accessor, finish }) {
    const bufferView = view(join(f32(...POSITIONS), u8(99), u16(1, 2, 0)));
    const POSITION = accessor(F32, 'VEC3', 3, { bufferView });
    const indices = accessor(U16, 'SCALAR', 3, { bufferView, byteOffset: 37 });
    const document = finish([{ attributes: { POSITION }, indices }]);
    return { document, values: { position: POSITIONS }, indices: [1, 2, 0] };
  },
  'four sets of joints and weights'({ packed, finish }) {
    const attributes: Record<string, number> = { POSITION: packed(f32(1, 2, 3), F32, 'VEC3', 1) };
    const values: Record<string, number[]> = { position: [1, 2, 3] };
    for (const set of upTo(4)) {
      const joints = [set, 2, 3, set % 2 ? 65535 : 255];
      attributes[`JOINTS_${set}`] = packed((set % 2 ? u16 : u8)(...joints), set % 2 ? U16 : U8, 'VEC4', 1);
      attributes[`WEIGHTS_${set}`] = packed(u8(51 * set, 0, 255, 0), U8, 'VEC4', 1, true);
      Object.assign(values, { [`joints${set}`]: joints, [`weights${set}`]: [set / 5, 0, 1, 0] });
    }
    return { document: finish([{ attributes, mode: 0 }]), values };
  },
  'twenty morph targets'(file) {
    const deltas = upTo(20).map((target) => POSITIONS.map((value) => value + target / 4));
    const targets = deltas.map((delta) => ({ POSITION: file.packed(f32(...delta), F32, 'VEC3', 3) }));
    const values = Object.fromEntries(deltas.map((delta, target) => [`morph${target}Position`, delta]));
    const document = file.finish([{ attributes: { POSITION: positions(file) }, targets }]);
    return { document, values: { position: POSITIONS, ...values } };
  },
  'custom attributes'({ packed, finish }) {
    const attributes = {
      POSITION: packed(f32(1, 2, 3), F32, 'VEC3', 1),
      _FEATURE_ID_0: packed(u32(4294967295), U32, 'SCALAR', 1),
      _OFFSET: packed(i16(-5, 6), I16, 'VEC2', 1),
      _BASIS: packed(f32(...POSITIONS), F32, 'MAT3', 1),
    };
    const custom = { customFeatureId0: [4294967295], customOffset: [-5, 6], customBasis: POSITIONS };
    return { document: finish([{ attributes, mode: 0 }]), values: { position: [1, 2, 3], ...custom } };
  },
  'a matrix of bytes'({ packed, finish }) {
    const attributes = { _GRID: packed(u8(1, 2, 99, 99, 3, 4, 99, 99, 5, 6, 99, 99, 7, 8), U8, 'MAT2', 2) };
    const values = { customGrid_c0: [1, 2, 5, 6], customGrid_c1: [3, 4, 7, 8] };
    return { document: finish([{ attributes, mode: 0 }]), values, beyondReference: true };
  },
  'sparse accessors and accessors with no view'({ view, accessor, finish }) {
    const sparse = (at: ArrayBufferView, componentType: number, values: ArrayBufferView, count: number) => ({
      sparse: { count, indices: { bufferView: view(at), componentType }, values: { bufferView: view(values) } },
    });
    const base = { bufferView: view(f32(1, 2, 3, 99, 4, 5, 6, 99, 7, 8, 9), 16) };
    const attributes = {
      POSITION: accessor(F32, 'VEC3', 3, { ...base, ...sparse(u16(0, 2), U16, f32(-1, -2, -3, -7, -8, -9), 2) }),
      NORMAL: accessor(F32, 'VEC3', 3, base),
      COLOR_0: accessor(U8, 'VEC3', 3, { normalized: true, ...sparse(u8(1, 2), U8, u8(255, 0, 51, 0, 255, 0), 2) }),
      TEXCOORD_0: accessor(F32, 'VEC2', 3),
    };
    const indices = accessor(U16, 'SCALAR', 3, sparse(u32(0, 2), U32, u16(2, 1), 2));
    const values = {
      position: [-1, -2, -3, 4, 5, 6, -7, -8, -9],
      normal: POSITIONS,
      color0: [0, 0, 0, 1, 0, 0.2, 0, 1, 0],
      texcoord0: [0, 0, 0, 0, 0, 0],
    };
    return { document: finish([{ attributes, indices }]), values, indices: [2, 0, 1] };
  },
  instanced(file) {
    const attributes = {
      TRANSLATION: file.packed(f32(10, 20, 30, 40, 50, 60), F32, 'VEC3', 2),
      ROTATION: file.packed(i8(0, 0, 0, 127, -127, 0, 0, 0), I8, 'VEC4', 2, true),
      _ID: file.packed(u8(7, 8), U8, 'SCALAR', 2),
    };
    const document = file.finish([{ attributes: { POSITION: positions(file) } }], {
      ...requires('EXT_mesh_gpu_instancing'),
      nodes: [{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes } } }],
    });
    const values = {
      position: POSITIONS,
      instanceTranslation: [10, 20, 30, 40, 50, 60],
      instanceRotation: [0, 0, 0, 1, -1, 0, 0, 0],
      instanceCustomId: [7, 8],
    };
    return { document, values };
  },
  meshopt({ view, accessor, finish }) {
    const streams = [
      { data: f32(...POSITIONS), byteStride: 12, mode: 'ATTRIBUTES' },
      { data: u16(2, 0, 1), byteStride: 2, mode: 'INDICES' },
    ];
    for (const { data, byteStride, mode } of streams)
      view(MeshoptEncoder.encodeGltfBuffer(join(data), 3, byteStride, mode));
    const POSITION = accessor(F32, 'VEC3', 3, { bufferView: 0 });
    const indices = accessor(U16, 'SCALAR', 3, { bufferView: 1 });
    const { json, resources } = finish([{ attributes: { POSITION }, indices }], requires('EXT_meshopt_compression'));
    const bufferViews = streams.map(({ data, byteStride, mode }, at) => ({
      buffer: 1,
      byteOffset: at * 36,
      byteLength: data.byteLength,
      extensions: { EXT_meshopt_compression: { ...json.bufferViews[at], count: 3, byteStride, mode } },
    }));
    const buffers = [...json.buffers!, { byteLength: 42, extensions: { EXT_meshopt_compression: { fallback: true } } }];
    const document = { json: { ...json, bufferViews, buffers }, resources };
    return { document, values: { position: POSITIONS }, indices: [2, 0, 1] };
  },
};

export const SAMPLE_NAMES = Object.keys(BUILDERS);

/** A fresh copy, which a test may change. */
export const sample = (name: string): Sample => BUILDERS[name](createFile());
