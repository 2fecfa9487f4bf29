// 10,000 or 1,000,000 instances, of which a compute pass keeps about 1,200 for one indirect draw.
import type { Entry, Scene } from '../types.ts';
import { createField, type Field, withStaleCamera } from '../workloads/field.ts';

const backend = 'webgpu';

function loader(culledOn: 'gpu' | 'cpu', prepare = (field: Field) => field): Entry<Field>['load'] {
  return async () => {
    const { culling } = await import('../contenders/vertexkit-culling.ts');
    return (field) => culling(prepare(field), culledOn);
  };
}

export const scene: Scene<Field> = {
  warmUpFrames: 100,
  dryFrames: false,
  createWorkload: createField,
  entries: [
    { name: 'vertexkit', backend, load: loader('gpu') },
    { name: 'vertexkit-control', backend, load: loader('gpu') },
    { name: 'vertexkit-100x', backend, scale: 100, load: loader('gpu') },
    { name: 'cpu-loop', backend, load: loader('cpu') },
    { name: 'cpu-loop-100x', backend, scale: 100, load: loader('cpu') },
    { name: 'broken', backend, broken: true, load: loader('gpu', withStaleCamera) },
  ],
  // A difference under 25% is noise.
  targets: [{ backend, contender: 'vertexkit-100x', figure: 'cpuMs', against: 'vertexkit', limit: 1.25 }],
};
