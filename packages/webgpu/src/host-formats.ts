import { checkObject, fail } from '@vertexkit/core/backend';
import type { BundleFormat } from './bundle-cache.ts';

type Formats = GPURenderBundleEncoderDescriptor;

const KEYS = ['colorFormats', 'depthStencilFormat', 'sampleCount', 'depthReadOnly', 'stencilReadOnly', 'label'];

interface HostFormat extends BundleFormat {
  readonly descriptor: Formats & { readonly colorFormats: readonly unknown[] };
  readonly mirrored: boolean;
}

function isSame({ descriptor: known }: HostFormat, given: Formats, colors: readonly unknown[]): boolean {
  if (colors.length !== known.colorFormats.length) return false;
  for (let at = 0; at < colors.length; at++) if ((colors[at] ?? null) !== known.colorFormats[at]) return false;
  const { depthStencilFormat, sampleCount = 1, depthReadOnly = false, stencilReadOnly = false } = given;
  const isSameAccess = depthReadOnly === known.depthReadOnly && stencilReadOnly === known.stencilReadOnly;
  return depthStencilFormat === known.depthStencilFormat && sampleCount === known.sampleCount && isSameAccess;
}

/** The formats that a host's passes have had. They are few, and comparing their fields makes no garbage as a key would. */
export class HostFormats {
  readonly #gpu: GPUDevice;
  readonly #known: HostFormat[] = [];

  constructor(gpu: GPUDevice) {
    this.#gpu = gpu;
  }

  find(place: string, given: Formats, mirrored: boolean): BundleFormat {
    const { colorFormats } = checkObject(place, given, KEYS);
    if (!Array.isArray(colorFormats)) fail('invalid-argument', `${place}.colorFormats`, 'give an array.');
    for (let at = 0; at < this.#known.length; at++) {
      const known = this.#known[at];
      if (known.mirrored === mirrored && isSame(known, given, colorFormats)) return known;
    }
    return this.#add(place, given, mirrored);
  }

  #add(place: string, given: Formats, mirrored: boolean): BundleFormat {
    const { depthStencilFormat, sampleCount = 1, depthReadOnly = false, stencilReadOnly = false, label } = given;
    const colorFormats = Array.from(given.colorFormats, (format) => format ?? null);
    const descriptor = { colorFormats, depthStencilFormat, sampleCount, depthReadOnly, stencilReadOnly, label };
    try {
      // A list is first bundled in its second frame, which is too late to hear of a misspelt format.
      this.#gpu.createRenderBundleEncoder(descriptor);
    } catch (error) {
      fail('invalid-argument', place, (error as Error).message);
    }
    const format = { key: String(this.#known.length), descriptor, mirrored };
    this.#known.push(format);
    return format;
  }
}
