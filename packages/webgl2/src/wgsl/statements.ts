// Blocks, branches and loops.
import type { Body } from './body.ts';
import { integerOf, valueOf } from './expressions.ts';
import { invalid } from './refusal.ts';
import { assign, callForEffects, checkAssertion, declare, step } from './simple-statements.ts';
import { declaredName, type Expression, type Statement, type Syntax } from './syntax.ts';
import { BOOL, commonType, concreteType, isInteger, type Type, VOID } from './types.ts';
import { convert, type Value } from './values.ts';

/** The ways in which a statement can end, as bits. */
export const NEXT = 1;
const RETURN = 2;
const BREAK = 4;
const CONTINUE = 8;

/** A longer switch becomes several. Mesa nests the clauses of one, and its software renderer ignores levels past 80. */
const CLAUSES_IN_SWITCH = 32;

/** Each stage defines this function. */
export const DISCARD = 'vk_discard';

/** Where a statement stands. */
interface Context {
  readonly body: Body;
  readonly result: Type;
  /** The ways out that it may take. */
  readonly allowed: number;
}

/** Translates the statements of a function, and gives the ways in which they can end. */
export const translateStatements = (body: Body, nodes: readonly Statement[], result: Type): number =>
  sequence({ body, result, allowed: RETURN }, nodes);

/** `skipped` gets the names that are declared after a `continue`. */
function sequence(context: Context, nodes: readonly Statement[], skipped?: string[]): number {
  const { body } = context;
  let ends = NEXT;
  for (const node of nodes) {
    body.lines.push(body.out.lineMark(node.start));
    const nodeEnds = statement(context, node);
    if (ends & CONTINUE && 'name' in node) skipped?.push(declaredName(node));
    if (ends & NEXT) ends = (ends & ~NEXT) | nodeEnds;
  }
  return ends;
}

/** Runs `action` in a scope of its own, whose declarations go to `hoisted` if that is given. */
function nested<T>(body: Body, action: () => T, hoisted?: string[]): T {
  const outer = body.hoisted;
  body.hoisted = hoisted;
  const result = body.inScope(action);
  body.hoisted = outer;
  return result;
}

function block(context: Context, nodes: readonly Statement[]): number {
  const { body } = context;
  body.lines.push('{');
  const ends = nested(body, () => sequence(context, nodes));
  body.lines.push('}');
  return ends;
}

const condition = (body: Body, node: Expression): string => body.out.code(convert(valueOf(body, node), BOOL));

function statement(context: Context, node: Statement): number {
  const { out } = context.body;
  out.at = node.start;
  out.enter();
  const stray = node.attributes?.find(({ attribute }) => attribute.kind !== '@diagnostic');
  if (stray) invalid('a statement takes no attribute but @diagnostic.');
  const ends = statementKind(context, node) ?? NEXT;
  out.depth--;
  return ends;
}

function statementKind(context: Context, node: Statement): number | void {
  const { body, result, allowed } = context;
  const leave = (way: number, code: string) => {
    if (!(allowed & way)) invalid(`${node.kind} is not allowed here.`, node.start);
    body.lines.push(code);
    return way;
  };
  switch (node.kind) {
    case 'const':
    case 'let':
    case 'var':
      return declare(body, node);
    case 'assign':
      return assign(body, node);
    case 'increment':
    case 'decrement':
      return step(body, node);
    case 'call':
      return callForEffects(body, node);
    case 'assert':
      return checkAssertion(body, node);
    case 'discard':
      body.uses.discard ??= node.start;
      return void body.lines.push(`${DISCARD}();`);
    case 'return':
      if (node.value) return leave(RETURN, `return ${body.out.code(convert(valueOf(body, node.value), result))};`);
      return result === VOID ? leave(RETURN, 'return;') : invalid(`this function must return ${result.name}.`);
    case 'break':
      return node.condition ? invalid('break if must end a continuing block.') : leave(BREAK, 'break;');
    case 'continue':
      return leave(CONTINUE, 'continue;');
    case 'continuing':
      return invalid('a continuing block must end a loop.');
    case 'block':
      return block(context, node.body);
    case 'if':
      return branch(context, node);
    case 'switch':
      return choose(context, node);
    case 'loop':
      return loop(context, node);
    case 'for':
    case 'while':
      return nested(body, () => countedLoop(context, node));
  }
}

function branch(context: Context, node: Syntax<'if'>): number {
  const { body } = context;
  const test = condition(body, node.condition);
  body.lines.push(`if (${test})`);
  const ends = block(context, node.body.body);
  if (!node.else) return ends | NEXT;
  body.lines.push('else');
  return ends | block(context, node.else.kind === 'if' ? [node.else] : node.else.body);
}

/** A switch's selector, and the labels of each clause, in their common type. */
function readSwitch(body: Body, node: Syntax<'switch'>): { selector: Value; labels: string[][] } {
  const { out } = body;
  const given = valueOf(body, node.selector);
  const cases = node.clauses.map(({ selectors }) => selectors.map((one) => one !== 'default' && integerOf(body, one)));
  const common = commonType([given, ...cases.flat()].flatMap((value) => (value ? value.type : [])));
  if (common?.kind !== 'scalar' || !isInteger(common.scalar)) {
    invalid('a switch and its cases need one integer type.', node.start);
  }
  const type = concreteType(common);
  out.at = node.start;
  const selector = convert(given, type);
  const seen = new Set<string>();
  const labelOf = (value: Value | false) => {
    const label = value ? `case ${out.code(convert(value, type))}` : 'default';
    if (seen.has(label)) invalid(`this switch has ${label} twice.`);
    seen.add(label);
    return label;
  };
  const labels = cases.map((values, index) => {
    out.at = node.clauses[index].start;
    return values.map(labelOf);
  });
  if (!seen.has('default')) invalid('a switch needs a default.', node.start);
  out.at = node.start;
  return { selector, labels };
}

function choose(context: Context, node: Syntax<'switch'>): number {
  const { body } = context;
  const { out } = body;
  const { selector, labels } = readSwitch(body, node);
  // A clause may change what the selector read, before a later part looks at it.
  const chosen = out.code(labels.length > CLAUSES_IN_SWITCH ? body.store(selector) : selector);
  let ends = 0;
  for (let first = 0; first < labels.length; first += CLAUSES_IN_SWITCH) {
    const end = Math.min(first + CLAUSES_IN_SWITCH, labels.length);
    const hasDefault = labels.slice(first, end).flat().includes('default');
    const others = hasDefault ? [...labels.slice(0, first), ...labels.slice(end)].flat() : [];
    body.lines.push(`switch (${chosen}) {`);
    if (others.length) body.lines.push(`${others.join(': ')}: break;`);
    for (let index = first; index < end; index++) {
      const clause = node.clauses[index];
      out.at = clause.start;
      for (const label of labels[index]) body.lines.push(`${label}:`);
      ends |= block({ ...context, allowed: context.allowed | BREAK }, clause.body.body);
      body.lines.push('break;');
    }
    body.lines.push('}');
  }
  return ends & BREAK ? (ends & ~BREAK) | NEXT : ends;
}

const insideLoop = (context: Context): Context => ({ ...context, allowed: context.allowed | BREAK | CONTINUE });

/**
 * Adds a loop in which `between` runs after each turn, also after a `continue`. It counts its turns, for a test at the
 * top: where `break` is the only way out, SwiftShader gives those who left early the values of later turns.
 */
function repeat(body: Body, turn: string, between: string, ends: number): void {
  const count = body.out.name('turns');
  const inside = between && ends & CONTINUE ? `if (${count} != 0u) { ${between} } ${turn}` : `${turn} ${between}`;
  body.lines.push(`for (uint ${count} = 0u; ${count} != 0xffffffffu; ${count}++) { ${inside} }`);
}

function afterLoop(ends: number, { start }: Statement): number {
  if (!(ends & (BREAK | RETURN))) invalid('this loop never ends.', start);
  return (ends & RETURN) | (ends & BREAK ? NEXT : 0);
}

function loop(context: Context, node: Syntax<'loop'>): number {
  const { body } = context;
  const last = node.body.body.at(-1);
  const continuing = last?.kind === 'continuing' ? last : undefined;
  // The continuing block can read the body's variables, though its GLSL may come first.
  const hoisted = continuing && [];
  const translate = () => {
    const statements = continuing ? node.body.body.slice(0, -1) : node.body.body;
    const skipped: string[] = [];
    const [turn, ends] = body.capture(() => sequence(insideLoop(context), statements, skipped));
    for (const name of skipped) body.skipped.add(body.lookUp(name)!);
    const [between, breaks] = body.capture(() => continuing && nested(body, () => continueLoop(context, continuing)));
    body.lines.push(hoisted?.join(' ') ?? '');
    repeat(body, turn, between, ends);
    return breaks && ends & (NEXT | CONTINUE) ? ends | BREAK : ends;
  };
  return afterLoop(nested(body, translate, hoisted), node);
}

/** Gives whether the block ends with `break if`. */
function continueLoop(context: Context, node: Syntax<'continuing'>): boolean {
  const { body } = context;
  const last = node.body.body.at(-1);
  const breakIf = last?.kind === 'break' ? last.condition : undefined;
  sequence({ ...context, allowed: 0 }, breakIf ? node.body.body.slice(0, -1) : node.body.body);
  if (!breakIf) return false;
  const test = condition(body, breakIf);
  body.lines.push(`if (${test}) break;`);
  return true;
}

function countedLoop(context: Context, node: Syntax<'for' | 'while'>): number {
  const { body } = context;
  const { init, update } = node.kind === 'for' ? node : { init: undefined, update: undefined };
  if (init) statement(context, init);
  const [before, test] = body.capture(() => (node.condition ? condition(body, node.condition) : 'true'));
  const [between] = body.capture(() => update && statement(context, update));
  const [turn, ends] = body.capture(() => block(insideLoop(context), node.body.body));
  // Drivers unroll the plain form best. It has room for one statement between turns.
  const isShort = between.indexOf(';') === between.length - 1 && !/^\S+ \w+ =/.test(between);
  if (isShort && !before && test !== 'true') body.lines.push(`for (; ${test}; ${between.slice(0, -1)}) ${turn}`);
  else repeat(body, `${before} if (!${test}) break; ${turn}`, between, ends);
  return afterLoop(node.condition ? ends | BREAK : ends, node);
}
