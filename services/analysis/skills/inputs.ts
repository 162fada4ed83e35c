import { CodedError } from '../../platform/errors.js';
import { isNestedBeyond } from '../../platform/nesting.js';
import { allSteps, type Input, type Skill } from './definition.js';
import { narrowInteger } from './operations.js';
import { isRow, type Row } from './rows.js';

const MAX_NESTING = 16;
const MAX_JSON_LENGTH = 1_000_000;

const invalid = (message: string): CodedError => new CodedError('invalid_parameter', message);

function integer(value: unknown): number | string | undefined {
  if (typeof value === 'number') return Number.isSafeInteger(value) ? value : undefined;
  if (typeof value !== 'string' || !/^-?\d{1,19}$/.test(value.trim())) return undefined;
  const wide = BigInt(value);
  return BigInt.asIntN(64, wide) === wide ? narrowInteger(wide) : undefined;
}

function number(value: unknown): number | undefined {
  const parsed = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return typeof parsed === 'number' && Number.isFinite(parsed) ? parsed : undefined;
}

const BOOLEANS: Record<string, boolean> = { true: true, 1: true, false: false, 0: false };
const scalarText = (value: unknown): string | undefined =>
  typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
    ? String(value)
    : undefined;
const NANOSECONDS = 'a whole number of nanoseconds (as a string, if it is beyond 2^53)';

const TYPES: Record<Input['type'], { expected: string; coerce: (value: unknown) => unknown }> = {
  string: { expected: 'text', coerce: scalarText },
  number: { expected: 'a number', coerce: number },
  integer: { expected: 'a whole number', coerce: integer },
  timestamp: { expected: NANOSECONDS, coerce: integer },
  duration: { expected: NANOSECONDS, coerce: integer },
  boolean: {
    expected: 'true or false',
    coerce: (value) =>
      Object.entries(BOOLEANS).find(([word]) => word === scalarText(value)?.toLowerCase())?.[1],
  },
  array: { expected: 'a list', coerce: (value) => (Array.isArray(value) ? value : undefined) },
  object: { expected: 'an object', coerce: (value) => (isRow(value) ? value : undefined) },
};

export const undeclaredIn = ({ inputs = [] }: Skill, params: Row): string[] =>
  Object.keys(params).filter(
    (name) => params[name] !== undefined && !inputs.some((input) => input.name === name),
  );

/** For parameters that come from outside. */
export function checkParams(skill: Skill, params: Row): void {
  if (isNestedBeyond(params, MAX_NESTING))
    throw invalid(`Parameters may be nested ${MAX_NESTING} deep at most.`);
  const json = JSON.stringify(params);
  if (json.length > MAX_JSON_LENGTH)
    throw invalid(`Parameters may take ${MAX_JSON_LENGTH} characters of JSON at most.`);
  if (json.replaceAll('\\\\', '').includes('\\u0000')) throw invalid('A parameter contains a NUL character.');
  // Placeholders look at parameters first, so one could pose as a step's result.
  const stepNames = allSteps(skill.steps).flatMap(({ id, save_as }) => [id, save_as]);
  const impostor = undeclaredIn(skill, params).find((name) => stepNames.includes(name));
  if (impostor) throw invalid(`"${impostor}" is one of the Skill's steps, and cannot be a parameter.`);
}

/** Applies defaults and coerces the declared inputs. Undeclared parameters pass as they are. */
export function resolveInputs(skill: Skill, params: Row): Row {
  const declared = (skill.inputs ?? []).map((input): [string, unknown] => {
    const given = Object.hasOwn(params, input.name) ? params[input.name] : undefined;
    const value = (given === '' ? undefined : given) ?? input.default;
    if (value === undefined || value === '') {
      if (input.required && given !== '') throw invalid(`${skill.name} needs the parameter "${input.name}".`);
      return [input.name, undefined];
    }
    const { expected, coerce } = TYPES[input.type];
    const coerced = coerce(value);
    if (coerced === undefined) throw invalid(`The parameter "${input.name}" must be ${expected}.`);
    if (input.enum && !input.enum.includes(coerced)) {
      throw invalid(`The parameter "${input.name}" must be one of ${input.enum.join(', ')}.`);
    }
    return [input.name, coerced];
  });
  return { ...params, ...Object.fromEntries(declared) };
}
