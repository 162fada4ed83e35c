import type { Wording } from './definition.js';
import { evaluate, parseExpression, type Lookup } from './expression.js';
import { MAX_TEXT_LENGTH } from './operations.js';
import { rowsOf } from './rows.js';

export const PLACEHOLDER = /\$\{([^{}]*)\}/g;
const WHOLE_PLACEHOLDER = /^\$\{([^{}]*)\}$/;
const PATH_AND_DEFAULT = /^\s*([A-Za-z_][\w.[\]]*)\s*(?:\|(?!\|)(.*))?$/s;
/**
 * Placeholders, strings, and the three SQL spellings that conditions may use. A string that is never closed
 * matches too: failing on it would try every way to read its placeholders.
 */
const CONDITION_TOKEN =
  /\$\{[^{}]*\}|'(?:\$\{[^{}]*\}|\\.|[^'\\])*('?)|"(?:\$\{[^{}]*\}|\\.|[^"\\])*("?)|\b(?:AND|OR)\b|(?<![=!<>])=(?![=>])/gi;
const SQL_SPELLINGS: Record<string, string> = { AND: '&&', OR: '||', '=': '==' };

/** The inside of `${path}` or `${path|default}`, or undefined if it is some other expression. */
export function readPath(inner: string, lookup: Lookup): { value: unknown; fallback?: string } | undefined {
  const [, path, fallback] = PATH_AND_DEFAULT.exec(inner) ?? [];
  if (!path) return undefined;
  const [name = '', ...keys] = path.split(/[.[\]]+/).filter(Boolean);
  const step = (value: unknown, key: string): unknown =>
    value != null && Object.hasOwn(value, key) ? (value as Record<string, unknown>)[key] : undefined;
  return { value: keys.reduce(step, lookup(name)), fallback: fallback?.trim() };
}

function parseDefault(text: string): unknown {
  const words: Record<string, unknown> = { true: true, false: false, null: null };
  if (Object.hasOwn(words, text)) return words[text];
  return /^-?\d{1,15}(\.\d+)?$/.test(text) ? Number(text) : text.replace(/^(['"])(.*)\1$/, '$2');
}

function attempt(source: string, lookup: Lookup): unknown {
  try {
    return evaluate(source, lookup);
  } catch {
    // In the Skill format an expression that fails has no value, and so counts as false.
    return undefined;
  }
}

function placeholderValue(inner: string, lookup: Lookup): unknown {
  const path = readPath(inner, lookup);
  if (!path) return attempt(inner, lookup);
  return path.fallback === undefined ? path.value : (path.value ?? parseDefault(path.fallback));
}

const printScalar = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? String(value) : '';

export const print = (value: unknown): string =>
  Array.isArray(value) ? value.map(printScalar).join(', ') : printScalar(value);

/** What the placeholders add is cut off at the longest text that an expression may make. */
export function renderText(template: string, lookup: Lookup): string {
  let room = MAX_TEXT_LENGTH;
  return template.replaceAll(PLACEHOLDER, (_match, inner: string) => {
    const text = print(placeholderValue(inner, lookup)).slice(0, room);
    room -= text.length;
    return text;
  });
}

/** A string that is one placeholder keeps its value's type. */
export function renderValue(template: unknown, lookup: Lookup): unknown {
  if (typeof template !== 'string') return template;
  const inner = WHOLE_PLACEHOLDER.exec(template)?.[1];
  return inner === undefined ? renderText(template, lookup) : placeholderValue(inner, lookup);
}

/** Placeholders are bound as variables, never pasted in, so no value can become part of the condition. */
function toExpression(condition: string): { source: string; variables: Map<string, string> } {
  const variables = new Map<string, string>();
  const source = condition.replaceAll(CONDITION_TOKEN, (token, single?: string, double?: string) => {
    if ((single ?? double) === '') return token;
    if (!token.includes('${')) return SQL_SPELLINGS[token.toUpperCase()] ?? token;
    const name = `$${variables.size}`;
    variables.set(name, token);
    return ` ${name} `;
  });
  return { source, variables };
}

/** Throws if a condition cannot be read. */
export const checkCondition = (condition: string): void =>
  void parseExpression(toExpression(condition).source);

/** The value of an expression that is written as a condition is. */
export function calculate(expression: string, lookup: Lookup): unknown {
  const { source, variables } = toExpression(expression);
  const valueOf = (token: string): unknown =>
    token.startsWith('$') ? renderValue(token, lookup) : renderText(token.slice(1, -1), lookup);
  const bound = new Map([...variables].map(([name, token]) => [name, valueOf(token)]));
  return attempt(source, (name) => (bound.has(name) ? bound.get(name) : lookup(name)));
}

export const holds = (condition: string | boolean, lookup: Lookup): boolean =>
  typeof condition === 'boolean' ? condition : Boolean(calculate(condition, lookup));

/** The text of the first case that applies. One with `from` needs a row of that step, which it reads as `row`. */
export function renderWording(wording: Wording, outer: Lookup): string {
  for (const one of [wording].flat()) {
    if (typeof one === 'string') return renderText(one, outer);
    const lookup = (one.from === undefined ? [outer('row')] : rowsOf(outer(one.from)))
      .map((row) => (name: string) => (name === 'row' ? row : outer(name)))
      .find((candidate) => holds(one.when ?? true, candidate));
    if (lookup) return [one.text, ...(one.plus ?? [])].map((part) => renderWording(part, lookup)).join('');
  }
  return '';
}
