import { type UniformBlock, VertexKitError } from '@vertexkit/core';

/** The struct that holds a uniform block. */
export function declareBlock(name: string, { members }: UniformBlock): string {
  const fields = members.map(({ name, type, length }) => `${name}: ${length ? `array<${type}, ${length}>` : type}`);
  return `struct ${name} { ${fields.join(', ')} }\n`;
}

/** The first error in a module that starts with the user's `source`, or else one with `message`. */
export async function shaderErrorOf(
  module: GPUShaderModule,
  label: string,
  source: string,
  message: string,
): Promise<VertexKitError> {
  const { messages } = await module.getCompilationInfo();
  const first = messages.find(({ type }) => type === 'error');
  const isOwn = first?.lineNum && first.lineNum <= source.split('\n').length;
  const place = `${label}: wgsl${isOwn ? ` line ${first.lineNum}` : ''}`;
  return new VertexKitError('shader-error', place, first?.message ?? message);
}
