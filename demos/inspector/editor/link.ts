// A draft as a URL fragment. Every release opens the links of earlier ones: to change what a link holds, write a new
// version and keep the reader of the old. docs/inspector.md specifies the format.
import { type Draft, MAX_FIELD_LENGTH, MAX_ROWS, ROUTES, rowsOf } from './draft.ts';

const VERSION = 1;
const MAX_BYTES = 1 << 19;

const transform = (bytes: BlobPart, ...steps: ReadableWritablePair<Uint8Array, never>[]) =>
  new Response(steps.reduce<ReadableStream>((stream, step) => stream.pipeThrough(step), new Blob([bytes]).stream()));

/** Gzip is there for its checksum as much as for its size: a link with a changed letter does not open as another. */
export async function writeLink(draft: Draft): Promise<string> {
  const packed = await transform(JSON.stringify(draft), new CompressionStream('gzip')).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''));
  return `#v${VERSION}.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

function expect(condition: unknown): asserts condition {
  if (!condition) throw new Error('The link does not hold a layout.');
}

async function unpack(base64url: string): Promise<unknown> {
  expect(base64url.length <= MAX_BYTES);
  const packed = Uint8Array.from(atob(base64url.replaceAll('-', '+').replaceAll('_', '/')), (c) => c.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      expect((size += chunk.length) <= MAX_BYTES);
      output.enqueue(chunk);
    },
  });
  return transform(packed, new DecompressionStream('gzip'), limit).json();
}

type Stored = Record<string, unknown>;

function text(value: unknown): string {
  expect(typeof value === 'string' && value.length <= MAX_FIELD_LENGTH);
  return value;
}

function oneOf<const T>(value: unknown, choices: readonly T[]): T {
  expect(choices.includes(value as T));
  return value as T;
}

function list(value: unknown): Stored[] {
  expect(Array.isArray(value) && value.length <= MAX_ROWS);
  return value as Stored[];
}

function readVersion1(stored: Stored): Draft {
  const constant = (row: Stored) => ({ name: text(row.name), format: text(row.format), location: text(row.location) });
  const draft: Draft = {
    bindings: list(stored.bindings).map((binding) => ({
      name: text(binding.name),
      stepMode: oneOf(binding.stepMode, ['vertex', 'instance']),
      divisor: text(binding.divisor),
      stride: text(binding.stride),
      offsetAlignment: oneOf(binding.offsetAlignment, ['', '1', '2']),
      attributes: list(binding.attributes).map((row) => ({ ...constant(row), offset: text(row.offset) })),
    })),
    constants: list(stored.constants).map(constant),
    routes: list(stored.routes).map((route) => oneOf(route, ROUTES)),
    instanceFetch: oneOf(stored.instanceFetch, ['attributes', 'pull']),
  };
  expect(rowsOf(draft).length <= MAX_ROWS);
  return draft;
}

/** Rejects with a message for the user. */
export async function readLink(fragment: string): Promise<Draft> {
  const [, version, payload] = /^#v(\d{1,6})\.(.*)$/.exec(fragment) ?? [];
  if (+version > VERSION) {
    throw new Error(
      `This link is of version ${version}, and this inspector reads up to version ${VERSION}. Open it in a newer release.`,
    );
  }
  try {
    expect(version === '1');
    return readVersion1((await unpack(payload)) as Stored);
  } catch (error) {
    throw new Error('This link is damaged: it was cut short or changed. Ask for the whole link again.', {
      cause: error,
    });
  }
}
