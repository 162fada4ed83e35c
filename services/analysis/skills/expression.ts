import { parseExpressionAt, type AnyNode, type CallExpression } from 'acorn';
import { LRUCache } from 'lru-cache';
import {
  binary,
  callMethod,
  FUNCTIONS,
  ITERATING_METHODS,
  primitive,
  property,
  type Callback,
} from './operations.js';

const MAX_SOURCE_LENGTH = 10_000;
/** Functions exist only as arguments, so nothing recurses; this bounds loops nested over large results. */
const MAX_OPERATIONS = 2_000_000;
const CHARACTERS_PER_OPERATION = 16;
const MAX_RESULT_NESTING = 32;
/** What `a?.b.c` gives, inside the chain, once `a` has proved absent. */
const CHAIN_BROKEN = Symbol('chain broken');

export type Lookup = (name: string) => unknown;

export function parseExpression(source: string): AnyNode {
  if (source.length > MAX_SOURCE_LENGTH) throw new RangeError('Expression too long');
  const node = parseExpressionAt(source, 0, { ecmaVersion: 2022, preserveParens: true });
  if (!/^[\s;]*$/.test(source.slice(node.end))) throw new SyntaxError('Text after the expression');
  return node;
}

/** A rule's condition is evaluated for each row. */
const parsed = new LRUCache<string, AnyNode>({
  maxSize: 200_000,
  sizeCalculation: (_node, source) => source.length,
  memoMethod: parseExpression,
});

const costOf = (value: unknown): number =>
  1 + (typeof value === 'string' ? Math.floor(value.length / CHARACTERS_PER_OPERATION) : 0);

/** Interprets a side-effect-free subset of JavaScript. Throws on anything else. */
export function evaluate(source: string, outerLookup: Lookup): unknown {
  let operationsLeft = MAX_OPERATIONS;
  const spend = (operations: number): void => {
    operationsLeft -= operations;
    if (operationsLeft < 0) throw new RangeError('Expression too costly');
  };

  function callback(node: AnyNode, lookup: Lookup): Callback {
    if (node.type === 'Identifier' && node.name === 'Boolean') return Boolean;
    if (node.type !== 'ArrowFunctionExpression') throw new TypeError('Expected an arrow function');
    const names = node.params.map((param) => (param.type === 'Identifier' ? param.name : undefined));
    return (...args) =>
      visit(node.body, (name) => (names.includes(name) ? args[names.indexOf(name)] : lookup(name)));
  }

  function call({ callee, arguments: args }: CallExpression, lookup: Lookup): unknown {
    const values = (nodes: AnyNode[]): unknown[] => nodes.map((node) => visit(node, lookup));
    const builtIn = FUNCTIONS.get(dottedName(callee));
    if (builtIn) return builtIn(...values(args));
    if (callee.type !== 'MemberExpression' || callee.computed) throw new TypeError('Not a known function');
    const target = visit(callee.object, lookup);
    if (target === CHAIN_BROKEN || (callee.optional && target == null)) return CHAIN_BROKEN;
    if (Array.isArray(target) || typeof target === 'string') spend(target.length);
    const name = dottedName(callee.property);
    const [first, ...rest] = args;
    const iterates = first && ITERATING_METHODS.has(name);
    return callMethod(target, name, iterates ? [callback(first, lookup), ...values(rest)] : values(args));
  }

  /** A list can hold another many times over, and so be cheap to build and endless to write out. */
  function weigh(value: unknown, depth: number): void {
    if (depth > MAX_RESULT_NESTING) throw new RangeError('Result nested too deep');
    spend(costOf(value));
    if (typeof value === 'object' && value !== null)
      for (const part of Object.values(value)) weigh(part, depth + 1);
  }

  function visit(node: AnyNode, lookup: Lookup): unknown {
    const value = valueOf(node, lookup);
    spend(costOf(value));
    return value;
  }

  function valueOf(node: AnyNode, lookup: Lookup): unknown {
    switch (node.type) {
      case 'Literal':
        if (node.regex || node.bigint) break;
        return node.value;
      case 'Identifier':
        return node.name === 'undefined' ? undefined : lookup(node.name);
      case 'ParenthesizedExpression':
        return visit(node.expression, lookup);
      case 'ArrayExpression':
        return node.elements.map((element) => element && visit(element, lookup));
      case 'ChainExpression': {
        const value = visit(node.expression, lookup);
        return value === CHAIN_BROKEN ? undefined : value;
      }
      case 'MemberExpression': {
        const target = visit(node.object, lookup);
        if (target === CHAIN_BROKEN || (node.optional && target == null)) return CHAIN_BROKEN;
        return property(target, node.computed ? visit(node.property, lookup) : dottedName(node.property));
      }
      case 'CallExpression':
        return call(node, lookup);
      case 'UnaryExpression': {
        const value = visit(node.argument, lookup);
        if (node.operator === '!') return !value;
        if (node.operator === 'typeof') return typeof value;
        if (node.operator === '-') return -Number(primitive(value));
        if (node.operator === '+') return Number(primitive(value));
        break;
      }
      case 'BinaryExpression':
        return binary(node.operator, visit(node.left, lookup), visit(node.right, lookup));
      case 'LogicalExpression': {
        const left = visit(node.left, lookup);
        const decided = { '&&': !left, '||': Boolean(left), '??': left != null }[node.operator];
        return decided ? left : visit(node.right, lookup);
      }
      case 'ConditionalExpression':
        return visit(visit(node.test, lookup) ? node.consequent : node.alternate, lookup);
    }
    throw new TypeError(`${node.type} is not allowed`);
  }

  const result = visit(parsed.memo(source), outerLookup);
  weigh(result, 0);
  return result;
}

/** `a` or `a.b`, or nothing for any other node. */
function dottedName(node: AnyNode): string {
  if (node.type === 'Identifier') return node.name;
  const isPlain = node.type === 'MemberExpression' && !node.computed && node.object.type === 'Identifier';
  return isPlain ? `${dottedName(node.object)}.${dottedName(node.property)}` : '';
}
