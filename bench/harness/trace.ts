// Reads CPU time from a DevTools trace. Wall time is of no use on shared cores.

export const TRACE_CATEGORIES = ['devtools.timeline', 'disabled-by-default-devtools.timeline'];

/** Times are in microseconds. `tts` and `tdur` count only while the thread runs. */
interface TraceEvent {
  readonly name: string;
  readonly pid: number;
  readonly ts: number;
  readonly tts?: number;
  readonly tdur?: number;
  readonly args?: { readonly data?: { readonly message?: string; readonly renderer_pid?: number } };
}

export interface TracedFrame {
  readonly dry: boolean;
  /** The page's main thread, in the timed part. */
  readonly cpuMs: number;
  /** The GPU process's main thread on the page's behalf, until the frame was drained. */
  readonly gpuThreadMs: number;
}

const messageOf = (event: TraceEvent) => event.args?.data?.message;

export function parseTrace(trace: Buffer): TraceEvent[] {
  const { traceEvents } = JSON.parse(trace.toString()) as { traceEvents: TraceEvent[] };
  return traceEvents.filter(({ name }) => name === 'TimeStamp' || name === 'GPUTask').sort((a, b) => a.ts - b.ts);
}

/** The frames of the process that signed the trace with this name. */
export function framesOf(events: readonly TraceEvent[], name: string): TracedFrame[] {
  const pid = events.find((event) => messageOf(event) === name)?.pid;
  const stamps = events.filter((event) => event.name === 'TimeStamp' && event.pid === pid);
  const gpuTasks = events.filter((event) => event.name === 'GPUTask' && event.args?.data?.renderer_pid === pid);
  return stamps.flatMap((submitted, index) => {
    if (messageOf(submitted) !== 'submitted') return [];
    const [start, drained] = [stamps[index - 1], stamps[index + 1]];
    if (start.tts === undefined || submitted.tts === undefined) throw new Error('The trace has no thread CPU times.');
    const tasks = gpuTasks.filter(({ ts }) => ts >= start.ts && ts <= drained.ts);
    return {
      dry: messageOf(start) === 'dry',
      cpuMs: (submitted.tts - start.tts) / 1000,
      gpuThreadMs: tasks.reduce((sum, task) => sum + (task.tdur ?? 0), 0) / 1000,
    };
  });
}
