// Decides which columns are shared and which are converted, and which of them lie in one of the host's buffers.
import { type Format, formatInfo } from '@vertexkit/core';
import { fail } from '@vertexkit/core/backend';
import type { Column } from './columns.ts';
import { convertedFormat, obstacleOf, paddedBytes, rulesOf } from './obstacles.ts';
import type { HostLimits } from './types.ts';

/** A column as the host reads it. */
export interface Placement {
  readonly column: Column;
  readonly format: Format;
  readonly offset: number;
  /** Why it is converted, if it is. */
  readonly reason: string | undefined;
}

/** One of the host's buffers. */
export interface Group {
  readonly shared: boolean;
  readonly divisor: number;
  stride: number;
  readonly placements: Placement[];
}

/** The columns to convert, each with its reason. */
type Reasons = ReadonlyMap<Column, string>;

/** How converted columns share buffers: by binding, across bindings, or across bindings in 32-bit formats. */
type Merging = 'none' | 'bindings' | 'types';

/** The same for all formats that one kind of typed array holds. */
function typeOf(format: Format): string {
  const { kind, signed, componentBytes } = formatInfo(format);
  return `${kind === 'float' ? 'f' : signed ? 'i' : 'u'}${componentBytes}`;
}

function groupsOf(limits: HostLimits, columns: readonly Column[], reasons: Reasons, merging: Merging): Group[] {
  const { hasDivisors, capabilities } = rulesOf(limits);
  const keepsDivisors = hasDivisors && !limits.oneBufferPerStepMode;
  const groups: Group[] = [];
  const open = new Map<string, Group>();
  for (const column of columns) {
    const { binding } = column.source;
    const reason = reasons.get(column);
    const shared = reason === undefined;
    const format = shared ? column.format : convertedFormat(limits, column, merging === 'types');
    const divisor = shared || keepsDivisors ? binding.divisor : Math.min(binding.divisor, 1);
    const apart = shared || merging === 'none';
    const key = [shared, divisor, apart ? binding.name : '', limits.oneTypePerBuffer ? typeOf(format) : ''].join();

    let group = open.get(key);
    if (!group || (!shared && group.stride + paddedBytes(format) > capabilities.maxStride)) {
      group = { shared, divisor, stride: shared ? binding.stride : 0, placements: [] };
      groups.push(group);
      open.set(key, group);
    }
    group.placements.push({ column, format, offset: shared ? column.offset : group.stride, reason });
    if (!shared) group.stride += paddedBytes(format);
  }
  return groups;
}

function withReason(reasons: Reasons, columns: readonly Column[], reason: string): Reasons {
  return new Map([...columns.map((column) => [column, reason] as const), ...reasons]);
}

/** For a host with one buffer for each step mode: where there would be more, all their columns are converted. */
function joinStepModes(limits: HostLimits, columns: readonly Column[], reasons: Reasons): Group[] {
  return (['vertex', 'instance'] as const).flatMap((stepMode) => {
    const stepping = columns.filter(({ source }) => source.binding.stepMode === stepMode);
    const apart = groupsOf(limits, stepping, reasons, 'none');
    if (apart.length <= 1) return apart;
    const reason = `${limits.host} needs all per-${stepMode} attributes in one buffer`;
    const joined = groupsOf(limits, stepping, withReason(reasons, stepping, reason), 'bindings');
    const { maxStride } = rulesOf(limits).capabilities;
    if (joined.length > 1) fail('no-route', 'layout', `${reason}, in ${maxStride} bytes. Use fewer or smaller ones.`);
    return joined;
  });
}

/** Converts the smallest bindings into common buffers, until the API has a slot for each buffer. */
function fitSlots(limits: HostLimits, columns: readonly Column[], needed: Reasons): Group[] {
  const { maxSlots } = rulesOf(limits).capabilities;
  const reason = `there are only ${maxSlots} buffer slots`;
  const apart = groupsOf(limits, columns, needed, 'none');
  if (apart.length <= maxSlots) return apart;

  const largestFirst = [...new Set(columns.map(({ source }) => source))].sort(
    (a, b) => b.bytes.length - a.bytes.length,
  );
  for (const merging of ['bindings', 'types'] as const) {
    const groupsMoving = (moved: readonly Column[]) =>
      groupsOf(limits, columns, withReason(needed, moved, reason), merging);
    let moved = columns;
    if (groupsMoving(moved).length > maxSlots) continue;
    for (const source of largestFirst) {
      const fewer = moved.filter((column) => column.source !== source);
      if (groupsMoving(fewer).length <= maxSlots) moved = fewer;
    }
    return groupsMoving(moved);
  }
  return fail('no-route', 'layout', `${reason} in ${limits.host}. Use fewer attributes.`);
}

export function arrange(limits: HostLimits, columns: readonly Column[]): Group[] {
  const reasons = new Map<Column, string>();
  for (const column of columns) {
    const obstacle = obstacleOf(limits, column, columns);
    if (obstacle) reasons.set(column, obstacle);
  }
  return (limits.oneBufferPerStepMode ? joinStepModes : fitSlots)(limits, columns, reasons);
}
