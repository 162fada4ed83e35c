// Every phrase that the built-in Skills can put in a sentence, read from their YAML and SQL. {0} stands for a value.
import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';

const FOLDER = new URL('../../skills/', import.meta.url);
const HOLE = '\0';
const PLACEHOLDER = /\$\{([^{}]*)\}/g;
const TOKEN = /--[^\n]*|\$\{[^{}]*\}|'(?:\$\{[^{}]*\}|''|[^'])*'|"[^"]*"|\|\||[\w.$]+!?|\S/g;
const FORMAT = /%[,.*\d]*[sdfg]/g;
/** What follows one of these is compared with the trace's text, and is not said. */
const COMPARES = /^(?:glob|like|in|=|is|when)$/i;
const READS_TEXT = /^(?:instr|extract_arg|str_split|regexp\w*)$/i;
const CONTINUES = /^(?:[\w.$]+!?|\$\{.*|[[\]])$/;
const KEYWORD = /^(?:select|as|when|then|else|from|where|and|or|union|returns)$/i;

/** The strings in SQL or in an expression, with those that `plus` joins as one. */
function stringsIn(code, plus) {
  const tokens = (code.match(TOKEN) ?? []).filter((token) => !token.startsWith('--'));
  const found = [];
  let at = 0;
  const isString = (token = '') => token[0] === "'" || (plus === '+' && token[0] === '"');

  function operand() {
    const token = tokens[at++];
    if (isString(token)) return token.slice(1, -1).replaceAll("''", "'").replaceAll(PLACEHOLDER, HOLE);
    if (token === '(') group(')', !/^(?:in|instr|extract_arg|str_split)$/i.test(tokens[at - 2]));
    else if (/^case$/i.test(token)) group('end', true);
    else if (!CONTINUES.test(token) || KEYWORD.test(token)) return '';
    while (tokens[at] === '(' || tokens[at] === '[' || (plus === '+' && tokens[at]?.[0] === '.')) {
      const next = tokens[at++];
      if (next[0] !== '.') group(next === '(' ? ')' : ']', !READS_TEXT.test(token) && !COMPARES.test(token));
    }
    return HOLE;
  }

  function group(end, isSaid) {
    while (at < tokens.length && tokens[at].toLowerCase() !== end) {
      const isCompared = COMPARES.test(tokens[at - 1]);
      let text = operand();
      while (tokens[at] === plus && ++at < tokens.length) text += operand();
      if (isSaid && !isCompared)
        found.push(text.replaceAll('%%', '\x01').replaceAll(FORMAT, HOLE).replaceAll('\x01', '%'));
    }
    at++;
  }

  group(undefined, true);
  return found;
}

/** Words, as against an identifier, a path or a pattern. */
const isProse = (text) => /[a-z]{2}/i.test(text) && /[ \0]/.test(text) && !/\*|^\S*[_/.:]\S*[^.]$/.test(text);
const inSql = (sql) => stringsIn(sql, '||').filter(isProse);

function inWording(wording = []) {
  if (typeof wording !== 'string')
    return [wording]
      .flat()
      .flatMap((one) =>
        (typeof one === 'string' ? [one] : [one.text, ...(one.plus ?? [])]).flatMap((part) =>
          inWording(part),
        ),
      );
  const inner = [...wording.matchAll(PLACEHOLDER)].flatMap(([, code]) => stringsIn(code, '+'));
  return [wording.replaceAll(PLACEHOLDER, HOLE), ...inner];
}

const stepsIn = (steps = []) =>
  steps.flatMap((step) => [
    step,
    ...stepsIn(step.steps),
    ...stepsIn(step.branches?.map((branch) => branch.step)),
  ]);

function inSkill(skill) {
  const steps = [skill, ...stepsIn(skill.steps)];
  const rules = steps.flatMap((step) => step.rules ?? []);
  return [
    ...[
      skill.summary,
      ...rules.flatMap(({ diagnosis, suggestions = [] }) => [diagnosis, ...suggestions]),
    ].flatMap((one) => inWording(one)),
    ...steps.flatMap(({ sql = '' }) => inSql(sql)),
  ];
}

function numbered(text) {
  let holes = 0;
  // A value before a capital is a sentence of its own.
  return text
    .trim()
    .replace(/^\0+ (?=[A-Z][a-z]+ )/, '')
    .replaceAll(/\0+/g, () => `{${holes++}}`);
}

/** Each phrase, with the first file that has it. */
export function skillPhrases() {
  const phrases = new Map();
  for (const path of readdirSync(FOLDER, { recursive: true }).sort()) {
    if (!/\.(?:skill\.yaml|sql)$/.test(path)) continue;
    const source = readFileSync(new URL(path, FOLDER), 'utf8');
    const texts = path.endsWith('.sql') ? inSql(source) : inSkill(parse(source));
    for (const phrase of texts.map(numbered))
      if (
        /[a-z]{2}/i.test(phrase.replaceAll(/\b(?:[mn]s|[KMG]B|[MG]?Hz|m[WJAV]h?)\b/g, '')) &&
        !phrases.has(phrase)
      )
        phrases.set(phrase, path);
  }
  return phrases;
}
