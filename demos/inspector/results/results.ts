// Everything that is shown of a valid layout.
import { type Layout, VertexKitError } from '@vertexkit/core';
import { BACKEND_TITLES } from '../../shared/format.ts';
import type { Model } from '../data/models.ts';
import { createSampleData } from '../data/sample-data.ts';
import { byId, counted, element, fill, hueStyle } from '../dom.ts';
import { locate, type Problem } from '../editor/check.ts';
import { type Draft, rowsOf } from '../editor/draft.ts';
import { createPreview } from '../gpu/preview.ts';
import { codeListings } from './code.ts';
import { bindingDiagram } from './diagram.ts';
import { BACKENDS, compileBoth } from './plans.ts';
import { routeTable } from './routes.ts';

function dataSource(model: Model | undefined, fits: boolean): string {
  if (!model) return 'Sample data, written in this layout.';
  if (!fits) return `Sample data, written in this layout. Choose a primitive to see the bytes of ${model.fileName}.`;
  const { mesh, leftOut } = model;
  const names = `${leftOut.slice(0, 4).join(', ')}${leftOut.length > 4 ? ', …' : ''}`;
  const rest = leftOut.length ? ` A layout has no room for ${counted(leftOut.length, 'more attribute')}: ${names}` : '';
  return `The bytes of ${model.fileName}, drawn as a ${mesh.topology}.${rest}`;
}

/** Gives a function that shows a layout, and returns the problems of compiling it. */
export function createResults(): (layout: Layout, draft: Draft, model: Model | undefined) => Problem[] {
  const showPreview = createPreview();
  return (layout, draft, model) => {
    const names = rowsOf(draft).map(({ name }) => name.trim());
    const palette = (name: string) => hueStyle(names.indexOf(name));
    const options = { routes: draft.routes, instanceFetch: draft.instanceFetch };
    const plans = compileBoth(layout, options);
    const diagrams = layout.bindings.map((binding) => bindingDiagram(binding, palette));
    fill(byId('diagrams'), ...diagrams, !diagrams.length && element('p', {}, 'Add a binding to see its bytes.'));
    fill(byId('routes'), routeTable(layout, plans, palette));
    fill(byId('listings'), ...codeListings(plans));

    const mesh = model?.mesh.layout.key === layout.key ? model.mesh : undefined;
    fill(byId('data-source'), dataSource(model, !!mesh));
    showPreview({ createMesh: () => mesh ?? createSampleData(layout), options, palette });

    return BACKENDS.flatMap((backend) => {
      const plan = plans[backend];
      if (!(plan instanceof VertexKitError)) return [];
      const problem = locate(draft, plan);
      const field = problem.field === 'name' ? 'format' : problem.field;
      return { ...problem, field, message: `on ${BACKEND_TITLES[backend]}, ${problem.message}` };
    });
  };
}
