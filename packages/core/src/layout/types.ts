import type { Format } from './formats.ts';

/** Whether a binding advances with each vertex or with instances. */
export type StepMode = 'vertex' | 'instance';

/** An attribute with its place spelled out. What is left out follows the attribute declared before it. */
export interface AttributeDescription {
  readonly format: Format;
  /** Bytes from the start of the element, up to 2047. It may overlap others or pass the stride. */
  readonly offset?: number;
  readonly location?: number;
}

/** The attributes that come from one buffer. */
export interface BindingDescription {
  /** `vertex` unless a divisor is given. */
  readonly stepMode?: StepMode;
  /** Instances that share an element: 1 by default, and 0 for a per-vertex binding. */
  readonly divisor?: number;
  /** Bytes between elements, up to 2048. With 0, everything reads element 0. */
  readonly stride?: number;
  /** A promise that every bind offset is a multiple of this: 4 by default. */
  readonly offsetAlignment?: 1 | 2 | 4;
  readonly attributes: Readonly<Record<string, Format | AttributeDescription>>;
}

/** What `defineLayout` takes. */
export interface LayoutDescription {
  readonly bindings: Readonly<Record<string, BindingDescription>>;
  /** Attributes with no buffer, in `float32`, `uint32` or `sint32` formats. A vertex array holds their values. */
  readonly constants?: Readonly<Record<string, Format | Omit<AttributeDescription, 'offset'>>>;
}

/** A constant attribute, resolved. */
export interface Constant {
  readonly name: string;
  readonly format: Format;
  readonly location: number;
}

/** An attribute, resolved. */
export interface Attribute extends Constant {
  readonly offset: number;
}

/** A binding, resolved, with its attributes in order of location. */
export interface Binding {
  readonly name: string;
  readonly stepMode: StepMode;
  readonly divisor: number;
  readonly stride: number;
  readonly offsetAlignment: 1 | 2 | 4;
  readonly attributes: readonly Attribute[];
}

declare const description: unique symbol;

/** A checked, immutable layout. `JSON.stringify` stores it, and `parseLayout` opens it. */
export interface Layout<D extends LayoutDescription = LayoutDescription> {
  /** The version of the JSON form. */
  readonly version: 1;
  readonly bindings: readonly Binding[];
  readonly constants: readonly Constant[];
  /** Equal for equal layouts. */
  readonly key: string;
  /** Carries names and formats for the type checker; absent at run time. */
  readonly [description]?: D;
}

/** The names of a layout's bindings. */
export type BindingName<D extends LayoutDescription> = keyof D['bindings'] & string;

/** The names of the attributes in binding `B`, or in every binding. */
export type AttributeName<D extends LayoutDescription, B extends BindingName<D> = BindingName<D>> = {
  [Name in B]: keyof D['bindings'][Name]['attributes'] & string;
}[B];

/** The names of a layout's constant attributes. */
export type ConstantName<D extends LayoutDescription> = keyof NonNullable<D['constants']> & string;
