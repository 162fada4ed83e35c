// All that an expression can do to a value. Nothing here reaches a prototype or calls code found in data.

export const MAX_TEXT_LENGTH = 100_000;

type Primitive = string | number | boolean | null | undefined;
export type Callback = (...args: unknown[]) => unknown;

export function primitive(value: unknown): Primitive {
  if (typeof value === 'object' && value !== null) throw new TypeError('Expected a number or text');
  return value as Primitive;
}

export function property(target: unknown, key: unknown): unknown {
  if (target === null || target === undefined) throw new TypeError('Nothing to read from');
  const name = String(primitive(key));
  return Object.hasOwn(Object(target) as object, name)
    ? (target as Record<string, unknown>)[name]
    : undefined;
}

/** Integers beyond 2^53, which timestamps can be, travel as decimal strings. */
const isWideInteger = (value: Primitive): boolean =>
  typeof value === 'string' && /^-?\d{16,20}$/.test(value) && !Number.isSafeInteger(Number(value));

export const narrowInteger = (value: bigint): number | string =>
  Number.isSafeInteger(Number(value)) ? Number(value) : value.toString();

// The operands are typed as numbers for the compiler; they behave as JavaScript's do for any primitive.
const OPERATORS: Record<string, (a: number, b: number) => unknown> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '==': (a, b) => a == b,
  '!=': (a, b) => a != b,
};

export function binary(operator: string, left: unknown, right: unknown): unknown {
  const comparesIdentity = [left, right].some((value) => typeof value === 'object' && value !== null);
  if (operator === '===' || (operator === '==' && comparesIdentity)) return left === right;
  if (operator === '!==' || (operator === '!=' && comparesIdentity)) return left !== right;
  const apply = OPERATORS[operator];
  if (!apply) throw new TypeError(`${operator} is not allowed`);
  const operands = [primitive(left), primitive(right)];
  const exact =
    operator !== '/' &&
    operands.some(isWideInteger) &&
    operands.every((value) => isWideInteger(value) || Number.isInteger(value));
  const [a, b] = (exact ? operands.map((value) => BigInt(value ?? 0)) : operands) as [number, number];
  const result = apply(a, b);
  if (typeof result === 'string' && result.length > MAX_TEXT_LENGTH) throw new RangeError('Text too long');
  return typeof result === 'bigint' ? narrowInteger(result) : result;
}

const numeric =
  (apply: (...numbers: number[]) => number): Callback =>
  (...args) =>
    apply(...args.map((value) => Number(primitive(value))));

export const FUNCTIONS = new Map<string, Callback>([
  ['Boolean', Boolean],
  ['Number', (value) => Number(primitive(value))],
  ['String', (value) => String(primitive(value))],
  ['Array.isArray', Array.isArray],
  ...(['abs', 'ceil', 'floor', 'max', 'min', 'round'] as const).map((name): [string, Callback] => [
    `Math.${name}`,
    numeric(Math[name].bind(Math)),
  ]),
]);

/** Array methods whose first argument is a function. */
export const ITERATING_METHODS = new Set(['every', 'filter', 'find', 'findIndex', 'map', 'reduce', 'some']);
const PLAIN_METHODS: Record<string, string[]> = {
  array: ['includes', 'indexOf', 'slice'],
  string: ['endsWith', 'includes', 'indexOf', 'slice', 'startsWith', 'toLowerCase', 'toUpperCase', 'trim'],
  number: ['toFixed'],
};

export function callMethod(target: unknown, name: string, args: unknown[]): unknown {
  const kind = Array.isArray(target) ? 'array' : typeof target;
  const iterates = kind === 'array' && ITERATING_METHODS.has(name);
  if (!iterates && !PLAIN_METHODS[kind]?.includes(name)) throw new TypeError(`${name} is not allowed`);
  const method = (target as Record<string, Callback>)[name] as Callback;
  return method.apply(target, iterates ? args : args.map(primitive));
}
