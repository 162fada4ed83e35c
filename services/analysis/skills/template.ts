import { evaluate, type Lookup } from './expression.js';

export const PLACEHOLDER = /\$\{([^{}]*)\}/g;
const WHOLE_PLACEHOLDER = /^\$\{([^{}]*)\}$/;
const PATH_AND_DEFAULT = /^\s*([A-Za-z_][\w.[\]]*)\s*(?:\|(?!\|)(.*))?$/s;
/** Placeholders, strings, and the three SQL spellings that conditions may use. */
const CONDITION_TOKEN =
  /\$\{[^{}]*\}|'(?:\$\{[^{}]*\}|\\.|[^'\\])*'|"(?:\$\{[^{}]*\}|\\.|[^"\\])*"|\b(?:AND|OR)\b|(?<![=!<>])=(?![=>])/gi;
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

export const renderText = (template: string, lookup: Lookup): string =>
  template.replaceAll(PLACEHOLDER, (_match, inner: string) => print(placeholderValue(inner, lookup)));

/** A string that is one placeholder keeps its value's type. */
export function renderValue(template: unknown, lookup: Lookup): unknown {
  if (typeof template !== 'string') return template;
  const inner = WHOLE_PLACEHOLDER.exec(template)?.[1];
  return inner === undefined ? renderText(template, lookup) : placeholderValue(inner, lookup);
}

/** Placeholders are bound as variables, never pasted in, so no value can become part of the condition. */
export function holds(condition: string | boolean, lookup: Lookup): boolean {
  if (typeof condition === 'boolean') return condition;
  const bound = new Map<string, unknown>();
  const source = condition.replaceAll(CONDITION_TOKEN, (token) => {
    if (!token.includes('${')) return SQL_SPELLINGS[token.toUpperCase()] ?? token;
    const name = `$${bound.size}`;
    bound.set(
      name,
      token.startsWith('$') ? renderValue(token, lookup) : renderText(token.slice(1, -1), lookup),
    );
    return ` ${name} `;
  });
  return Boolean(attempt(source, (name) => (bound.has(name) ? bound.get(name) : lookup(name))));
}
