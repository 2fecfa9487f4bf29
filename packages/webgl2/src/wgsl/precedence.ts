// Groups chains of binary operators as WGSL's grammar does. The parser takes `a && b + c < d` for `(a && b + c) < d`,
// and accepts mixes that need brackets, such as `a || b && c`.
import { invalid } from './refusal.ts';
import { type AnyNode, childrenOf, type Expression, type Syntax } from './syntax.ts';

type Binary = Syntax<'binary-expression'>;
type Operator = Binary['operator'];

/** From the loosest to the tightest. */
const LEVELS = [
  ['&&', '||'],
  ['&', '|', '^'],
  ['<', '<=', '>', '>=', '==', '!='],
  ['<<', '>>'],
  ['+', '-'],
  ['*', '/', '%'],
];
const [LOGICAL, BITWISE, COMPARISON, SHIFT] = LEVELS.keys();

const levelOf = ({ value }: Operator): number => LEVELS.findIndex((level) => level.includes(value));

/** Whether `inner`, which binds at least as tightly, may give an operand of `outer` without brackets. */
function mayNest(outer: Operator, inner: Operator): boolean {
  const [level, innerLevel] = [levelOf(outer), levelOf(inner)];
  if (level !== innerLevel) return level !== BITWISE && level !== SHIFT && innerLevel !== BITWISE;
  if (level === LOGICAL || level === BITWISE) return outer.value === inner.value;
  return level !== COMPARISON && level !== SHIFT;
}

function join(left: Expression, operator: Operator, right: Expression): Binary {
  for (const side of [left, right]) {
    if (side.kind !== 'binary-expression' || mayNest(operator, side.operator)) continue;
    invalid(`mixing ${side.operator.value} with ${operator.value} needs brackets.`, operator.span[0]);
  }
  return { kind: 'binary-expression', operator, left, right, start: left.start, end: right.end };
}

/** In the order of the source. It does not recurse, since a chain may be longer than the call stack is deep. */
function flatten(chain: Binary): { operands: Expression[]; operators: Operator[] } {
  const operands: Expression[] = [];
  const operators: Operator[] = [];
  const waiting: Binary[] = [];
  for (let node: Expression = chain; ; ) {
    for (; node.kind === 'binary-expression'; node = node.left) waiting.push(node);
    operands.push(node);
    const next = waiting.pop();
    if (!next) return { operands, operators };
    operators.push(next.operator);
    node = next.right;
  }
}

/** Changes `chain` in place, and gives its operands. */
function regroupChain(chain: Binary): Expression[] {
  const { operands, operators } = flatten(chain);
  const waiting: { left: Expression; operator: Operator }[] = [];
  operands.forEach((operand, at) => {
    const next = operators.at(at);
    let grouped = operand;
    while (waiting.length && (!next || levelOf(waiting.at(-1)!.operator) >= levelOf(next))) {
      const { left, operator } = waiting.pop()!;
      grouped = join(left, operator, grouped);
    }
    if (next) waiting.push({ left: grouped, operator: next });
    else Object.assign(chain, grouped);
  });
  return operands;
}

/** Changes every chain under `nodes` in place, and gives them back. */
export function regroup(nodes: Syntax[]): Syntax[] {
  // Reversed, so that the earliest fault is the one reported.
  const waiting: AnyNode[] = nodes.toReversed();
  while (waiting.length) {
    const node = waiting.pop()!;
    const children = node.kind === 'binary-expression' ? regroupChain(node) : childrenOf(node);
    for (const child of children.toReversed()) waiting.push(child);
  }
  return nodes;
}
