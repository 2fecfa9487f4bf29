import { columnFormat, type Format, formatInfo } from '../layout/formats.ts';
import type { Binding } from '../layout/types.ts';
import type { Source } from './inputs.ts';
import type { BackendName, Capabilities, Route } from './types.ts';

/** How an API fetches vertices: all that the planner knows of a backend. */
export interface FetchRules {
  readonly backend: BackendName;
  /** Matches the formats that the API defines. */
  readonly formats: RegExp;
  /**
   * WebGPU's model: strides and bind offsets are whole words, attributes stay inside the stride, there are no
   * divisors, and constants take a slot.
   */
  readonly wordAligned: boolean;
  /** `maxPulledBindings` counts only the resources that the caller gave. */
  readonly capabilities: Capabilities;
}

/** Takes the lesser of each capability, so that a mask can only hide. */
export function maskCapabilities(found: Capabilities, mask: Partial<Capabilities> = {}): Capabilities {
  const masked = Object.entries(found).map(([name, value]: [string, unknown]) => {
    const limit: unknown = mask[name as keyof Capabilities] ?? value;
    return [name, Array.isArray(value) ? [...new Set(value.concat(limit))] : limit! < value! ? limit : value];
  });
  return Object.fromEntries(masked) as Capabilities;
}

export const fetches = (rules: FetchRules, format: Format): boolean =>
  rules.formats.test(format) && !rules.capabilities.missingFormats.includes(format);

/** The largest of 4, 2 and 1 that every element's address is a multiple of. */
export function alignmentOf({ stride, offsetAlignment }: Binding): number {
  const bits = stride | offsetAlignment;
  return bits & -bits;
}

/** Why the API cannot step through this binding, or ''. */
function bindingObstacle({ wordAligned, capabilities: { maxStride } }: FetchRules, binding: Binding): string {
  const { stride, divisor } = binding;
  if (stride > maxStride) return `stride ${stride} is above ${maxStride}`;
  if (wordAligned && alignmentOf(binding) < 4) return `elements are ${alignmentOf(binding)}-byte aligned, not 4`;
  return wordAligned && stride && divisor > 1 ? `there is no divisor ${divisor}` : '';
}

/** Why the API cannot fetch each column of this attribute as `format`, or ''. */
export function fetchObstacle(rules: FetchRules, { attribute, binding, info }: Source, format: Format): string {
  if (!fetches(rules, format)) return `there is no ${format} format`;
  const { bytes, componentBytes } = formatInfo(format);
  const alignment = rules.wordAligned ? Math.min(4, bytes) : componentBytes;
  const offsets = attribute.offset | (info.columns > 1 ? info.columnBytes : 0) | alignmentOf(binding!);
  if (offsets % alignment) return `it is not ${alignment}-byte aligned`;
  return rules.wordAligned && bytes > (binding!.stride || bytes) ? 'it is longer than the stride' : '';
}

/** Why this attribute cannot take `route`, or ''. */
export function routeObstacle(rules: FetchRules, source: Source, route: Route): string {
  if (route === 'repack') return '';
  if (route === 'pull') return rules.capabilities.maxPulledBindings ? '' : 'pull is not available';
  const { attribute, binding, info } = source;
  const obstacle = bindingObstacle(rules, binding!);
  if (obstacle || route === 'native')
    return obstacle || fetchObstacle(rules, source, columnFormat(attribute.format, info));
  const lanes = rules.capabilities.missingFormats.find((format) =>
    format.startsWith(`uint${alignmentOf(binding!) * 8}`),
  );
  return lanes ? `there is no ${lanes} format` : '';
}
