// Plans as the JavaScript that a user would write by hand.
import type { Plan, Slot } from '@vertexkit/core';
import type { Pointer, WebGL2Plan } from '@vertexkit/webgl2';
import type { WebGPUPlan } from '@vertexkit/webgpu';

const GL_TYPES: Record<number, string> = {
  5120: 'BYTE',
  5121: 'UNSIGNED_BYTE',
  5122: 'SHORT',
  5123: 'UNSIGNED_SHORT',
  5124: 'INT',
  5125: 'UNSIGNED_INT',
  5126: 'FLOAT',
  5131: 'HALF_FLOAT',
  33640: 'UNSIGNED_INT_2_10_10_10_REV',
  36255: 'INT_2_10_10_10_REV',
};

function sourceOf({ source, binding }: Slot, index: number): string {
  if (source === 'binding') return `buffers.${binding}`;
  return source === 'repack' ? `repacked[${index}]` : 'constants';
}

function slotComment(slot: Slot, index: number): string {
  if (slot.source === 'repack') return `// Slot ${index}: the result of plan.repack(${index}, sources)`;
  if (slot.source === 'constants') return `// Slot ${index}: plan.constants, 16 bytes each`;
  return `// Slot ${index}: ${slot.binding}${slot.offset ? `, bound ${slot.offset} bytes further on` : ''}`;
}

const pulledComments = ({ pulled }: Plan, where: (index: number) => string) =>
  pulled.map((binding, index) => `// ${binding} is pulled from ${where(index)}.`);

export function webgpuCalls(plan: WebGPUPlan): string {
  const slots = plan.buffers.flatMap(({ arrayStride, stepMode, attributes }, index) => [
    `  ${slotComment(plan.slots[index], index)}`,
    '  {',
    `    arrayStride: ${arrayStride},`,
    `    stepMode: '${stepMode}',`,
    '    attributes: [',
    ...Array.from(
      attributes,
      ({ shaderLocation, offset, format }) =>
        `      { shaderLocation: ${shaderLocation}, offset: ${offset}, format: '${format}' },`,
    ),
    '    ],',
    '  },',
  ]);
  return [
    ...(slots.length ? ['const buffers = [', ...slots, '];'] : ['const buffers = [];']),
    ...pulledComments(plan, (index) => `@group(${plan.bindGroup?.index}) @binding(${index})`),
  ].join('\n');
}

function pointerCalls({ location, size, type, normalized, integer, stride, offset, divisor }: Pointer, base: number) {
  const shape = `${location}, ${size}, gl.${GL_TYPES[type]}`;
  return [
    `gl.enableVertexAttribArray(${location});`,
    integer
      ? `gl.vertexAttribIPointer(${shape}, ${stride}, ${base + offset});`
      : `gl.vertexAttribPointer(${shape}, ${normalized}, ${stride}, ${base + offset});`,
    ...(divisor ? [`gl.vertexAttribDivisor(${location}, ${divisor});`] : []),
  ];
}

export function webgl2Calls(plan: WebGL2Plan): string {
  const slots = plan.slots.map((slot, index) => {
    const pointers = plan.pointers.filter((pointer) => pointer.slot === index);
    if (slot.source === 'constants' || !pointers.length) return [];
    return [
      slotComment(slot, index),
      `gl.bindBuffer(gl.ARRAY_BUFFER, ${sourceOf(slot, index)});`,
      ...pointers.flatMap((pointer) => pointerCalls(pointer, slot.offset)),
    ];
  });
  const constants = plan.constants.map(({ name, format, location, value }) => {
    const call = format.startsWith('uint') ? 'I4ui' : format.startsWith('sint') ? 'I4i' : '4f';
    return `gl.vertexAttrib${call}(${location}, ${value.join(', ')}); // ${name}, before each draw`;
  });
  const pulled = pulledComments(plan, (index) => `a data texture on unit ${plan.textureUnits[index]}`);
  return [['const vao = gl.createVertexArray();', 'gl.bindVertexArray(vao);'], ...slots, constants, pulled]
    .filter((lines) => lines.length)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
