// Hosts have only vectors, so a matrix becomes one attribute for each column, and a split double two.
import { type Format, formatInfo } from '@vertexkit/core';
import {
  checkObject,
  checkShaderName,
  columnFormat,
  fail,
  fieldOf,
  variantOf,
  vectorFormat,
} from '@vertexkit/core/backend';
import type { StoredData } from './sources.ts';
import type { HostLimits, Role } from './types.ts';

/** One of the host's attributes, where it lies in the caller's bytes. */
export interface Column {
  readonly name: string;
  readonly hostName: string;
  readonly role: Role | undefined;
  readonly source: StoredData;
  readonly format: Format;
  readonly offset: number;
  /** Whether it takes what a double has beyond its nearest `f32`. */
  readonly low: boolean;
}

/** The usual names of each role in layouts, those of the glTF reader included. */
const USUAL_NAMES: Readonly<Record<Role, readonly string[]>> = {
  position: ['position'],
  normal: ['normal'],
  tangent: ['tangent'],
  uv0: ['uv', 'uv0', 'texcoord', 'texcoord0'],
  uv1: ['uv1', 'texcoord1'],
  color: ['color', 'color0'],
  joints: ['joints', 'joints0'],
  weights: ['weights', 'weights0'],
};

const findRole = (fits: (role: Role) => boolean) => (Object.keys(USUAL_NAMES) as Role[]).find(fits);

function unnamedColumns(source: StoredData): Omit<Column, 'hostName' | 'role'>[] {
  return source.binding.attributes.flatMap(({ name, format, offset }) => {
    const { columns, columnBytes, split } = formatInfo(format);
    return (split ? [false, true] : [false]).flatMap((low) =>
      Array.from({ length: columns }, (_, column) => ({
        name: `${name}${low ? 'Low' : ''}${columns > 1 ? column : ''}`,
        source,
        format: variantOf(columnFormat(format), { split: false })!,
        offset: offset + column * columnBytes,
        low,
      })),
    );
  });
}

/** The format that reads the same bytes as floats. */
function asFloats(format: Format): Format {
  const { base, signed, componentBytes, components } = formatInfo(format);
  return base === 'f' ? format : vectorFormat(signed ? 'sscaled' : 'uscaled', componentBytes * 8, components);
}

function checkNames({ host }: HostLimits, columns: readonly Column[]): void {
  for (const column of columns) {
    const { name, hostName, role, source } = column;
    const place = `names.${name}`;
    if (columns.some((other) => other !== column && (other.hostName === hostName || other.name === name))) {
      fail('duplicate-name', place, `two attributes would be "${hostName}" in ${host}; rename one.`);
    }
    if (role === 'position' && source.binding.stepMode === 'instance') {
      fail('unsupported', place, `${host} takes "${hostName}" for each vertex's position; give it another name.`);
    }
  }
}

export function columnsOf(
  limits: HostLimits,
  sources: readonly StoredData[],
  names: Readonly<Record<string, string>> = {},
): Column[] {
  const unnamed = sources.flatMap(unnamedColumns);
  const known = unnamed.map(({ name }) => name);
  checkObject('names', names, known);
  const columns = unnamed.map((column) => {
    const { name, format } = column;
    const usualRole = findRole((role) => USUAL_NAMES[role].includes(name));
    const hostName = checkShaderName(
      `names.${name}`,
      fieldOf(names, name) ?? (usualRole ? limits.names[usualRole] : name),
    );
    const role = findRole((candidate) => limits.names[candidate] === hostName);
    return { ...column, hostName, role, format: role ? asFloats(format) : format };
  });
  checkNames(limits, columns);
  return columns;
}
