import { VertexKitError } from '../errors.ts';
import { Coverage } from '../resource/coverage.ts';
import type { ResourceImpl } from '../resource/resource.ts';

/** The bytes of a `gpu` buffer or a stream that only the GPU has, and those that went with a device. */
export class GpuBytes {
  readonly present = new Coverage();
  readonly lost = new Coverage();

  fill(start: number, end: number): void {
    this.present.add(start, end);
    if (!this.lost.isEmpty) this.lost.set(start, end, false);
  }

  /** Follows a write that never reached the GPU. */
  miss(start: number, end: number): void {
    this.lost.set(start, end, true);
  }

  losePresent(): void {
    this.lost.addAll(this.present);
    this.present.clear();
  }

  forget(start: number, end: number): void {
    this.present.set(start, end, false);
    this.lost.set(start, end, false);
  }

  clear(): void {
    this.present.clear();
    this.lost.clear();
  }

  /** Comes before the GPU reads a range. A loss is reported once, however often its zeros are read. */
  reportLoss({ device, label }: ResourceImpl, start: number, end: number): void {
    if (!this.lost.overlaps(start, end) || device.lost) return;
    this.lost.clear();
    const problem =
      'lost its contents with the device, and was read before it was filled again. Fill it in onRestored.';
    device.report(new VertexKitError('device-lost', label, problem));
  }
}
