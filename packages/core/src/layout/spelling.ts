import type { AttributeDescription, BindingDescription, LayoutDescription } from './types.ts';

type Values<T> = T extends object ? T[keyof T] : never;

type StrayKeys<T, Known> = T extends object ? Exclude<keyof T, keyof Known> : never;

type StrayOptions<D extends LayoutDescription> =
  | StrayKeys<D, LayoutDescription>
  | StrayKeys<Values<D['bindings']>, BindingDescription>
  | StrayKeys<Values<D['bindings'][keyof D['bindings']]['attributes']>, AttributeDescription>
  | StrayKeys<Values<D['constants']>, Omit<AttributeDescription, 'offset'>>;

/** `D`, unless it has an unknown option: the type checker names those only against a type that it did not infer. */
export type Spelt<D extends LayoutDescription> = [StrayOptions<D>] extends [never] ? D : LayoutDescription;
