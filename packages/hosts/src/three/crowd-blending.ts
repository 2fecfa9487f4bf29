import { AdditiveBlending, type Material, MultiplyBlending, NoBlending, NormalBlending } from 'three';
import { refuseBlending } from '../crowd/blending.ts';

/** Refuses a material whose picture depends on the order of the members. */
export function checkBlending(material: Material | Material[], place: string): void {
  if (Array.isArray(material)) {
    for (let i = 0; i < material.length; i++) if (material[i]) checkBlending(material[i], place);
    return;
  }
  const { blending, transparent, depthWrite } = material;
  if (blending === NoBlending || (blending === NormalBlending && !transparent)) return;
  if (depthWrite || (blending !== AdditiveBlending && blending !== MultiplyBlending)) refuseBlending(place);
}
