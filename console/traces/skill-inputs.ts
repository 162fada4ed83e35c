// A Skill's inputs as the fields of a form, and back. The Skill's own runtime checks their values.
import { html, type Content } from '../../services/analysis/html/html.js';
import type { Catalog } from '../../services/analysis/skills/catalog.js';
import type { Input, Skill } from '../../services/analysis/skills/definition.js';
import { requiredInputs } from '../../services/analysis/skills/intent.js';
import type { Row } from '../../services/analysis/skills/rows.js';
import { parsedOrText } from '../../services/platform/nesting.js';
import { input, select } from '../kit/controls.js';

/** What was typed into the field of that name. */
export type Typed = (name: string) => string | undefined;

const FORMS: Partial<Record<Input['type'], string>> = {
  timestamp: 'In nanoseconds.',
  duration: 'In nanoseconds.',
  array: 'A JSON list.',
  object: 'A JSON object.',
};

/** An input may have any name, also that of one of the form's own fields. */
export const fieldOf = ({ name }: Input): string => `in.${name}`;

const asText = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

const withCode = (text: string): Content =>
  text && text.split('`').map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));

/** Those that can run on a trace, by name. */
export const runnableIn = (catalog: Catalog): Skill[] =>
  catalog
    .all()
    .filter(({ steps }) => steps.length > 0)
    .sort((a, b) => a.meta.display_name.localeCompare(b.meta.display_name));

export const paramsOf = ({ inputs = [] }: Skill, typed: Typed): Row =>
  Object.fromEntries(
    inputs.flatMap((one) => {
      const text = typed(fieldOf(one));
      if (text === undefined) return [];
      return [[one.name, one.type === 'array' || one.type === 'object' ? parsedOrText(text) : text]];
    }),
  );

export const lacksInputs = (skill: Skill, params: Row): boolean =>
  requiredInputs(skill).some((name) => !Object.hasOwn(params, name));

export function inputFields(skill: Skill, typed: Typed): Content {
  const fields = (skill.inputs ?? []).map((one) => {
    const required = requiredInputs(skill).includes(one.name);
    const label = required ? `${one.name} (required)` : one.name;
    const given = { name: fieldOf(one), value: typed(fieldOf(one)), required };
    const usual = one.default === undefined ? undefined : asText(one.default);
    const form = /nanoseconds|JSON/.test(one.description ?? '') ? undefined : FORMS[one.type];
    const hint = withCode([one.description, form].filter(Boolean).join(' '));
    const choices = one.enum?.map(asText) ?? (one.type === 'boolean' && ['true', 'false']);
    return choices
      ? select(label, given, [['', usual ? `${usual} (default)` : 'not set'], ...choices], hint)
      : input(label, { ...given, placeholder: usual }, hint);
  });
  return fields.length > 0 && html`<div class="inputs">${fields}</div>`;
}
