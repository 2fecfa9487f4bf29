import { type BatchState, bindsAlike } from '@vertexkit/core/backend';
import { BUFFER_CALL, GROUP_CALL, POINT } from './bind-probe.ts';
import type { Encoder } from './encode-draws.ts';

type Call =
  | [method: typeof GROUP_CALL, index: number, group: GPUBindGroup | null, ...offsets: number[]]
  | [method: typeof BUFFER_CALL, slot: number, buffer: GPUBuffer | null, offset?: number, size?: number];

/** The calls at each bind point. What stands before the first point is not the probe's. */
function callsOf(log: readonly unknown[]): Call[][] {
  const points: unknown[][][] = [];
  for (const value of log) {
    if (value === POINT) points.push([]);
    else if (value === GROUP_CALL || value === BUFFER_CALL) points.at(-1)!.push([value]);
    else points.at(-1)?.at(-1)!.push(value);
  }
  return points as Call[][];
}

function make(encoder: Encoder, call: Call): void {
  if (call[0] === BUFFER_CALL) encoder.setVertexBuffer(call[1], call[2], call[3], call[4]);
  else encoder.setBindGroup(call[1], call[2], call.slice(3) as number[]);
}

/**
 * Gives a chunk's bundles the calls that a `BindProbe` logged for it. Asking the host again could get other answers, as
 * from one that takes new room for its uniforms at each call, and the bundles would then not be what the log says.
 */
export class BindPlayer {
  readonly #points: Iterator<Call[], undefined>;
  /** The last call for each group and slot, since a host may skip what it has already set. */
  readonly #inEffect = new Map<string, Call>();
  #encoder: Encoder | undefined;
  #batch: BatchState | undefined;

  constructor(log: readonly unknown[]) {
    this.#points = callsOf(log).values();
  }

  /** Takes the batches in order, and may get one again with a new encoder. */
  bind(encoder: Encoder, batch: BatchState): void {
    const isNextPoint = !this.#batch || !bindsAlike(batch, this.#batch);
    const calls = isNextPoint ? this.#points.next().value! : [];
    for (const call of calls) this.#inEffect.set(`${call[0]} ${call[1]}`, call);
    for (const call of encoder === this.#encoder ? calls : this.#inEffect.values()) make(encoder, call);
    this.#encoder = encoder;
    this.#batch = batch;
  }
}
