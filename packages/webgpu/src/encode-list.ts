import { CHUNK_BITS, type DrawListImpl, type Native } from '@vertexkit/core/backend';
import type { DrawEncoder } from './encode-draws.ts';
import { COPY_DST, VERTEX } from './flags.ts';

/** The attachments of a pass, and a key that is equal where they are. */
export interface BundleFormat {
  readonly key: string;
  readonly descriptor: GPURenderBundleEncoderDescriptor;
}

class NativeList implements Native {
  constants: GPUBuffer | undefined;
  /** The frame that last drew from `constants`. */
  drawnIn = -1;
  /** For each kind of pass, a bundle for each chunk of rows, so that a change costs one chunk. */
  readonly bundles: { key: string; chunks: (GPURenderBundle | undefined)[] }[] = [];

  free(): void {
    this.constants?.destroy();
  }
}

function withConstants(gpu: GPUDevice, list: DrawListImpl): NativeList {
  const { device, constants, constantsLength, label } = list;
  let native = (list.native ??= new NativeList()) as NativeList;
  if (constantsLength && (list.constantsChanged || !native.constants)) {
    // A write would also reach the draws that wait in the open pass.
    if (native.drawnIn === device.frame || !(native.constants?.size === constants.byteLength)) {
      device.retire(native);
      list.native = native = new NativeList();
      native.constants = gpu.createBuffer({ label, size: constants.byteLength, usage: VERTEX | COPY_DST });
    }
    gpu.queue.writeBuffer(native.constants!, 0, constants, 0, constantsLength);
    device.tally.apiCalls++;
    device.tally.bytesUploaded += constantsLength * 4;
  }
  native.drawnIn = device.frame;
  return native;
}

/** Encodes a prepared list. If most of it is as before and the pass's format is known, it replays bundles. */
export function encodeList(
  gpu: GPUDevice,
  draws: DrawEncoder,
  list: DrawListImpl,
  pass: GPURenderPassEncoder,
  format?: BundleFormat,
): void {
  const { constants, bundles } = withConstants(gpu, list);
  const { length } = list.commands;
  const chunkCount = (length + (1 << CHUNK_BITS) - 1) >> CHUNK_BITS;
  let changed = 0;
  for (let chunk = 0; list.changed && chunk < chunkCount; chunk++) {
    if (!list.changedChunks[chunk]) continue;
    changed++;
    for (let kind = 0; kind < bundles.length; kind++) bundles[kind].chunks[chunk] = undefined;
  }
  if (!format || changed * 2 >= chunkCount) draws.encode(pass, list, 0, length, constants);
  else {
    let kind = 0;
    while (kind < bundles.length && bundles[kind].key !== format.key) kind++;
    const { chunks } = (bundles[kind] ??= { key: format.key, chunks: [] });
    chunks.length = chunkCount;
    for (let chunk = 0; chunk < chunkCount; chunk++) {
      if (chunks[chunk]) continue;
      const encoder = gpu.createRenderBundleEncoder(format.descriptor);
      draws.encode(encoder, list, chunk << CHUNK_BITS, (chunk + 1) << CHUNK_BITS, constants);
      chunks[chunk] = encoder.finish({ label: list.label });
    }
    pass.executeBundles(chunks as GPURenderBundle[]);
    list.device.tally.apiCalls++;
  }
  list.markEncoded();
}
