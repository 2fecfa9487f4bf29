// The declarations of a module. They may come in any order, so each is translated when it is first needed.
import { hasAttribute, readAttributes, STAGE_ATTRIBUTES } from './attributes.ts';
import { Body, type Entity } from './body.ts';
import { typeOf } from './expressions.ts';
import { type DeclaredFunction, declareFunction } from './functions.ts';
import { type Output, stemOf } from './output.ts';
import { regroup } from './precedence.ts';
import { invalid, NO_LINE, Refusal, unsupported } from './refusal.ts';
import { checkAssertion, initialValue } from './simple-statements.ts';
import { type Declaration, declaredName, parse, type Syntax } from './syntax.ts';
import { refuseSpace } from './type-names.ts';
import { isHandle, storable, type Struct, structOf, type Type, VERTEX_INPUT } from './types.ts';
import { declareUniform, externalUniform } from './uniforms.ts';
import { concrete, constant, exactly, type Value } from './values.ts';

/** What a shader is translated with. */
export interface Surroundings {
  /** WGSL for what generated GLSL declares under the same names. A function with a body is translated like any other. */
  readonly prelude: string;
  /** The values of `override`s, by name or by `@id`. */
  readonly constants: Readonly<Record<string, number | boolean>>;
  /** The option that declares resources, if the shader may not declare its own. */
  readonly resourcesOption?: string;
}

const PENDING = 'pending';

export class Module {
  readonly out: Output;
  readonly #surroundings: Surroundings;
  readonly #declarations = new Map<string, Declaration>();
  readonly #external: ReadonlySet<Syntax>;
  readonly #entities = new Map<Declaration, Entity | Refusal | typeof PENDING>();
  readonly #overrideKeys = new Set<string>();
  readonly #newBody = (): Body => new Body(this.out, (name) => this.lookUp(name));

  /** Checks all of `nodes`. What WebGL2 lacks is refused only when an entry point needs it. */
  constructor(out: Output, nodes: readonly Syntax[], surroundings: Surroundings) {
    this.out = out;
    this.#surroundings = surroundings;
    this.#external = new Set(regroup(parse(surroundings.prelude)));
    for (const node of this.#external) out.taken.add(this.#add(node as Declaration));
    const isDeclaration = (node: Syntax): node is Declaration => 'name' in node;
    nodes.forEach((node, index) => {
      out.at = node.start;
      if (isDeclaration(node)) this.#add(node);
      else if (node.kind === 'directive') checkDirective(node, nodes[index - 1]);
      else if (node.kind !== 'assert') invalid(`WGSL has no ${node.kind}.`);
    });
    for (const node of nodes) {
      out.depth = 0;
      try {
        if (node.kind === 'assert') checkAssertion(this.#newBody(), node);
        else if (isDeclaration(node)) this.#resolve(node);
      } catch (error) {
        if (!(error instanceof Refusal && error.onlyIfUsed)) throw error;
      }
    }
    out.depth = 0;
    const unknown = Object.keys(surroundings.constants).find((key) => !this.#overrideKeys.has(key));
    if (unknown !== undefined) invalid(`constants has "${unknown}", but the shader has no such override.`, NO_LINE);
  }

  lookUp(name: string): Entity | undefined {
    const node = this.#declarations.get(name);
    return node && this.#resolve(node);
  }

  /** The names of the entry points of one stage. */
  entryPoints(stage: string): string[] {
    const isEntry = (node: Declaration) => node.kind === 'fn' && hasAttribute(node, stage);
    return [...this.#declarations.values()].filter(isEntry).map(declaredName);
  }

  function(name: string): DeclaredFunction | undefined {
    const entity = this.lookUp(name);
    return entity && 'callable' in entity ? (entity.callable as DeclaredFunction) : undefined;
  }

  #add(node: Declaration): string {
    const name = declaredName(node);
    const earlier = this.#declarations.get(name);
    if (earlier) invalid(`"${name}" is declared ${this.#external.has(earlier) ? 'for you already' : 'twice'}.`);
    this.#declarations.set(name, node);
    return name;
  }

  #resolve(node: Declaration): Entity {
    const { out } = this;
    const known = this.#entities.get(node);
    if (known === PENDING) invalid(`"${declaredName(node)}" depends on itself, which WGSL does not allow.`);
    if (known instanceof Refusal) throw known;
    if (known) return known;
    const { at } = out;
    this.#entities.set(node, PENDING);
    try {
      out.enter();
      out.at = node.start;
      const entity = this.#translate(node, this.#external.has(node));
      this.#entities.set(node, entity);
      out.depth--;
      out.at = at;
      return entity;
    } catch (error) {
      if (error instanceof Refusal) {
        error.at = this.#external.has(node) ? at : (error.at ?? out.at);
        this.#entities.set(node, error);
      }
      throw error;
    }
  }

  #translate(node: Declaration, isExternal: boolean): Entity {
    if (node.kind === 'fn')
      return { callable: declareFunction(this.#newBody, node, isExternal && !node.body.body.length) };
    const body = this.#newBody();
    const allowed = node.kind === 'gvar' ? ['group', 'binding'] : node.kind === 'override' ? ['id'] : [];
    const { id, group, binding } = readAttributes(body, node.attributes, allowed).numbers;
    this.out.at = node.start;
    switch (node.kind) {
      case 'alias':
        return { type: typeOf(body, node.typeRef) };
      case 'struct':
        return { type: declareStruct(body, node, isExternal) };
      case 'const':
        return { value: initialValue(body, node) };
      case 'override':
        return { value: this.#override(body, node, String(id ?? declaredName(node))) };
      case 'gvar': {
        const space = node.template?.[0]?.name;
        if (space === 'storage' || space === 'workgroup' || space === 'immediate') refuseSpace(space);
        if (space === 'private') return { value: declarePrivate(body, node) };
        const slot = group === undefined || binding === undefined ? undefined : { group, binding };
        return { value: this.#resource(body, node, slot) };
      }
    }
  }

  #override(body: Body, node: Syntax<'override'>, key: string): Value {
    const { constants } = this.#surroundings;
    if (this.#overrideKeys.has(key)) invalid(`two overrides have @id(${key}).`);
    this.#overrideKeys.add(key);
    const given = Object.hasOwn(constants, key) ? Number(constants[key]) : undefined;
    // A value that is given needs no default, which may depend on overrides that have none.
    const initial = initialValue(body, given !== undefined && node.name.typeRef ? { ...node, init: undefined } : node);
    const { type, lanes } = concrete(initial);
    if (type.kind !== 'scalar' || !lanes)
      invalid('an override is one number or bool that is known before the shader runs.');
    if (given === undefined) {
      if (node.init) return { ...initial, isOverride: true };
      throw new Refusal(
        'shader-error',
        `override "${key}" has no value. Give it one in \`constants\`.`,
        true,
        node.start,
      );
    }
    const isWhole = type.scalar === 'i32' || type.scalar === 'u32';
    return { ...(isWhole ? exactly(type, [BigInt(Math.trunc(given))]) : constant(type, [given])), isOverride: true };
  }

  #resource(body: Body, node: Syntax<'gvar'>, slot: { group: number; binding: number } | undefined): Value {
    const { out } = this;
    const name = declaredName(node);
    const space = node.template?.map((word) => word.name).join();
    const type = node.name.typeRef && typeOf(body, node.name.typeRef);
    out.at = node.start;
    if (!type || node.init || (isHandle(type) ? space : space !== 'uniform')) {
      invalid('outside a function, write var<private>, or declare a uniform, a texture or a sampler.');
    }
    const variable = { name, space: 'uniform', isShared: false };
    if (this.#external.has(node)) {
      return space
        ? { type, variable, ...externalUniform(out, name, type as Struct) }
        : { type, code: '', handle: { name } };
    }
    const { resourcesOption } = this.#surroundings;
    if (resourcesOption) {
      throw new Refusal('shader-error', `nothing sets "${name}". Declare it in \`${resourcesOption}\` instead.`, true);
    }
    if (!slot) invalid(`"${name}" needs @group and @binding.`);
    const bound = { name, slot };
    return space
      ? { type, variable, ...declareUniform(out, bound, storable(type)) }
      : { type, code: '', handle: bound };
  }
}

function checkDirective({ directive }: Syntax<'directive'>, previous: Syntax | undefined): void {
  if (previous && previous.kind !== 'directive') invalid('a directive must come before all declarations.');
  if (directive.kind !== 'enable') return;
  unsupported(`extension "${directive.extensions[0].name}"`, 'Take it out, or give glsl as well.');
}

function declareStruct(body: Body, node: Syntax<'struct'>, isExternal: boolean): Type {
  const name = declaredName(node);
  if (isExternal && name === VERTEX_INPUT.name) return VERTEX_INPUT;
  const names = new Set<string>();
  const members = node.members.map((member, index) => {
    const memberName = member.name.name;
    if (names.has(memberName)) invalid(`${name} has "${memberName}" twice.`, member.start);
    names.add(memberName);
    const attributes = readAttributes(body, member.attributes, [...STAGE_ATTRIBUTES, 'align', 'size']);
    const type = storable(typeOf(body, member.typeRef));
    return {
      name: memberName,
      glsl: isExternal ? memberName : `${stemOf(memberName)}_m${index}`,
      type,
      attributes,
      at: member.start,
    };
  });
  // GLSL has a uniform block where the prelude has a struct for one.
  return structOf(name, members, isExternal && !name.startsWith('vk_'));
}

function declarePrivate(body: Body, node: Syntax<'gvar'>): Value {
  const { out } = body;
  const name = declaredName(node);
  if (node.attributes?.length || node.template!.length > 1)
    invalid('var<private> takes no attribute and no access mode.');
  const initial = initialValue(body, node);
  if (!initial.lanes) invalid(`"${name}" needs a value that is known before the shader runs.`);
  const { type } = initial;
  const code = out.name(name);
  out.define(code, `${out.lineMark(node.start)}${out.type(type)} ${code} = ${out.code(initial)};`);
  return { type, code, variable: { name, space: 'private', isShared: true } };
}
