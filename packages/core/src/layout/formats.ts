import { show, times } from '../checks.ts';
import { fail } from '../errors.ts';

type Width = '' | 'x2' | 'x3' | 'x4';
type Side = 2 | 3 | 4;
type IntegerKind = 'uint' | 'sint' | 'unorm' | 'snorm' | 'uscaled' | 'sscaled';

/** WebGPU's vertex format names, extended to all that OpenGL 4.4 can fetch. */
export type Format =
  | `${IntegerKind}${8 | 16 | 32}${Width}`
  | `${'float16' | 'float32' | 'float64' | 'fixed32'}${Width}`
  | `float64${Width}-split`
  | `${'unorm' | 'snorm' | 'uscaled' | 'sscaled'}10-10-10-2`
  | `${'unorm8x4' | 'unorm10-10-10-2' | 'snorm10-10-10-2'}-bgra`
  | 'ufloat11-11-10'
  | `mat${Side}x${Side}${'h' | 'f' | 'd' | 'd-split'}`;

/** The type of a value in a shader, by its WGSL name. */
export type ShaderType = 'f32' | 'u32' | 'i32' | `vec${Side}${'f' | 'u' | 'i'}` | `mat${Side}x${Side}f`;

/** How stored bits become a number. */
export type FormatKind = IntegerKind | 'float' | 'ufloat' | 'fixed';

/** The facts of a format. A vector is a matrix of one column. */
export interface FormatInfo {
  readonly kind: FormatKind;
  /** Whether stored integers are two's complement. */
  readonly signed: boolean;
  /** What the shader receives: floats, unsigned or signed integers. */
  readonly base: 'f' | 'u' | 'i';
  readonly columns: number;
  /** Components in one column. */
  readonly components: number;
  /** Where each component of a column lies, in the shader's order. */
  readonly fields: readonly { readonly bitOffset: number; readonly bits: number }[];
  /** Bytes of one component, or of the word that holds packed ones. */
  readonly componentBytes: number;
  readonly columnBytes: number;
  readonly bytes: number;
  /** Whether the components share one 32-bit word. */
  readonly packed: boolean;
  readonly bgra: boolean;
  /** Whether a double arrives as a high and a low `f32`. */
  readonly split: boolean;
  readonly locations: number;
}

export const FORMAT_NAME =
  /^(([us](int|norm|scaled)(8|16|32)|float(16|32|64)|fixed32)(x[234])?|float64(x[234])?-split|[us](norm|scaled)10-10-10-2|(unorm8x4|[us]norm10-10-10-2)-bgra|ufloat11-11-10|mat[234]x[234]([hfd]|d-split))$/;

export function checkFormat(place: string, format: Format): Format {
  if (typeof format === 'string' && FORMAT_NAME.test(format)) return format;
  return fail('unknown-format', place, `${show(format)} is no format; use one like float32x3, unorm8x4 or mat4x4f.`);
}

/** Looks up a format. */
export function formatInfo(format: Format): FormatInfo {
  checkFormat('format', format);
  const matrix = /^mat(.)x(.)(.)/.exec(format);
  const column = matrix ? `float${16 << 'hfd'.indexOf(matrix[3])}x${matrix[2]}` : format;
  const kind = /\D+/.exec(column)![0] as FormatKind;
  const numbers = column.match(/\d+/g)!.map(Number);
  const packed = numbers.length > 2;
  const widths = packed ? numbers : times(numbers[1] ?? 1, () => numbers[0]);
  let bitOffset = 0;
  const fields = widths.map((bits) => ({ bitOffset: (bitOffset += bits) - bits, bits }));
  const bgra = format.endsWith('bgra');
  if (bgra) [fields[0], fields[2]] = [fields[2], fields[0]];
  const columns = matrix ? +matrix[1] : 1;
  const split = format.endsWith('split');
  const columnBytes = bitOffset / 8;
  return {
    kind,
    signed: kind[0] === 's' || kind === 'fixed',
    base: kind === 'uint' ? 'u' : kind === 'sint' ? 'i' : 'f',
    columns,
    components: fields.length,
    fields,
    componentBytes: packed ? 4 : numbers[0] / 8,
    columnBytes,
    bytes: columns * columnBytes,
    packed,
    bgra,
    split,
    locations: split ? columns * 2 : columns,
  };
}

export const vectorFormat = (kind: string, bits: number, components: number): Format =>
  `${kind}${bits}${components > 1 ? `x${components}` : ''}` as Format;

/** The format of one column of a matrix; any other format is its own column. */
export const columnFormat = (format: Format, info: FormatInfo): Format =>
  info.columns > 1 ? vectorFormat('float', info.componentBytes * 8, info.components) : format;

export type Shape = Pick<FormatInfo, 'base' | 'columns' | 'components'>;

export const shaderType = ({ base, columns, components }: Shape): ShaderType =>
  (columns > 1
    ? `mat${columns}x${components}f`
    : components > 1
      ? `vec${components}${base}`
      : `${base}32`) as ShaderType;

export function shapeOf(type: ShaderType, place: string): Shape {
  const parts = typeof type === 'string' && /^(?:([fui])32|vec([234])([fui])|mat([234])x([234])f)$/.exec(type);
  if (!parts) fail('invalid-argument', place, `${show(type)} is no shader type; use one like f32, vec4u or mat4x4f.`);
  const base = (parts[1] ?? parts[3] ?? 'f') as Shape['base'];
  return { base, columns: +(parts[4] ?? 1), components: +(parts[2] ?? parts[5] ?? 1) };
}

/** The 32-bit format that holds a column of this shape. */
export const plainFormat = ({ base, components }: Omit<Shape, 'columns'>): Format =>
  vectorFormat({ f: 'float', u: 'uint', i: 'sint' }[base], 32, components);
