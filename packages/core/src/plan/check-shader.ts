import { fail } from '../errors.ts';
import { formatInfo, type Shape } from '../layout/formats.ts';
import type { Plan } from './types.ts';

/** A vertex input that reflection found in a shader. */
export interface ReflectedInput extends Pick<Shape, 'base' | 'columns'> {
  readonly name: string;
  readonly location: number;
}

const BASES = { f: 'floats', u: 'unsigned integers', i: 'signed integers' };

/** Reports, by name, a shader's input that the plan would leave empty or feed wrongly. */
export function checkShaderInputs(plan: Plan, inputs: readonly ReflectedInput[]): void {
  const fetches = [...plan.slots.flatMap((slot) => slot.fetches), ...plan.constants];
  for (const { name, location, base, columns } of inputs) {
    const place = `shader input ${name}`;
    const namesake = plan.inputs.find((input) => input.name === name)?.locations;
    if (namesake && !namesake.length) fail('missing-attribute', place, 'is only available through fetchVertex.');
    if (namesake && namesake[0] !== location) {
      fail('location-mismatch', place, `the shader has it at ${location}, the layout at ${namesake[0]}.`);
    }
    for (let at = location; at < location + columns; at++) {
      const format = fetches.find((fetch) => fetch.location === at)?.format;
      if (!format)
        fail('missing-attribute', place, `the plan has nothing at location ${at}. Add it or give a default.`);
      const given = formatInfo(format).base;
      if (given !== base) fail('type-mismatch', place, `reads ${BASES[base]}, but ${format} gives ${BASES[given]}.`);
    }
  }
}
