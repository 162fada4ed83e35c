import type Type from 'typebox';
import Value from 'typebox/value';
import { isNode, LineCounter, parseDocument } from 'yaml';
import { CodedError, messageOf } from '../../platform/errors.js';
import { SkillSchema, StepSchema, type Skill, type Step } from './definition.js';

const MAX_SOURCE_LENGTH = 1_000_000;
const MAX_STEP_NESTING = 8;
const TYPES_WITHOUT_STEPS = ['pipeline_definition', 'comparison'];

const REQUIRED_KEYS: Partial<Record<Step['type'], string[]>> = {
  atomic: ['sql'],
  skill: ['skill'],
  iterator: ['source', 'item_skill'],
  parallel: ['steps'],
  conditional: ['conditions'],
  diagnostic: ['rules'],
};

type Path = (string | number)[];

/** Reads a `.skill.yaml` file. A refusal names the file and the line. */
export function parseSkill(source: string, filename: string): Skill {
  const invalid = (problem: string): CodedError => new CodedError('invalid_skill', `${filename}: ${problem}`);
  if (source.length > MAX_SOURCE_LENGTH) throw invalid(`is longer than ${MAX_SOURCE_LENGTH} characters.`);
  const lineCounter = new LineCounter();
  const document = parseDocument(source, { lineCounter, merge: true });
  let content: unknown;
  try {
    if (document.errors[0]) throw document.errors[0];
    // An empty key, as in `inputs:`, means the same as no key.
    content = document.toJS({ reviver: (_key, value) => value ?? undefined });
  } catch (error) {
    throw invalid(messageOf(error));
  }

  function problemAt(path: Path, problem: string): CodedError {
    const node = document.getIn(path, true);
    const line = isNode(node) && node.range ? lineCounter.linePos(node.range[0]).line : 1;
    return invalid(`line ${line}: ${path.join('.') || 'the Skill'} ${problem}.`);
  }

  function checked<Schema extends Type.TSchema>(
    schema: Schema,
    value: unknown,
    path: Path,
  ): Type.Static<Schema> {
    if (Value.Check(schema, value)) return value;
    const [error] = Value.Errors(schema, value);
    throw problemAt(
      [...path, ...(error?.instancePath.split('/').slice(1) ?? [])],
      error?.message ?? 'is not valid',
    );
  }

  function toStep(value: unknown, path: Path, depth: number): Step {
    if (depth > MAX_STEP_NESTING) throw problemAt(path, `is nested more than ${MAX_STEP_NESTING} steps deep`);
    const step = checked(StepSchema, value, path);
    const { steps, conditions, else: otherwise, type = step.sql ? 'atomic' : 'skill', ...fields } = step;
    const missing = REQUIRED_KEYS[type]?.find((key) => !(key in step));
    if (missing) throw problemAt(path, `is of type ${type}, which needs "${missing}"`);

    const branch = (when: string | boolean, target: string | object, at: Path) => {
      const inline = typeof target === 'string' ? { skill: target } : target;
      return { when, step: toStep({ id: `${step.id}_branch`, ...inline }, [...path, ...at], depth + 1) };
    };
    return {
      ...fields,
      type,
      steps: steps?.map((child, index) => toStep(child, [...path, 'steps', index], depth + 1)),
      branches: conditions && [
        ...conditions.map(({ when, then }, index) => branch(when, then, ['conditions', index, 'then'])),
        ...(otherwise ? [branch(true, otherwise, ['else'])] : []),
      ],
    } as Step;
  }

  const skill = checked(SkillSchema, content, []);
  const { sql, sql_fragments, display = skill.output?.display ?? true } = skill;
  const steps: Step[] = sql
    ? [{ id: 'root', type: 'atomic', name: skill.meta.display_name, sql, sql_fragments, display }]
    : (skill.steps ?? []).map((step, index) => toStep(step, ['steps', index], 1));
  if (steps.length === 0 && !TYPES_WITHOUT_STEPS.includes(skill.type))
    throw problemAt([], 'needs "sql" or "steps"');
  const repeated = steps.findIndex((step, index) => steps.findIndex(({ id }) => id === step.id) < index);
  if (repeated >= 0) throw problemAt(['steps', repeated, 'id'], 'repeats the id of an earlier step');
  return { ...skill, version: String(skill.version), steps };
}
