import { messageOf } from '../../platform/errors.js';
import { allSteps, SkillSchema, StepSchema, type Skill, type Step, type Wording } from './definition.js';
import type { Row } from './rows.js';
import { inputsOf, ownInputs } from './shared-inputs.js';
import { checkCondition } from './template.js';
import { YamlFile, type Path } from './yaml-file.js';

const MAX_STEP_NESTING = 8;
const TYPES_WITHOUT_STEPS = ['pipeline_definition', 'comparison'];

const REQUIRED_KEYS: Partial<Record<Step['type'], string[]>> = {
  atomic: ['sql'],
  skill: ['skill'],
  iterator: ['source', 'item_skill'],
  parallel: ['steps'],
  conditional: ['conditions'],
  diagnostic: ['rules'],
  ai_decision: ['prompt'],
};

/** A Skill or a fragment as its author wrote it. */
export interface SourceFile {
  /** Such as `fragments/x.sql`. It is a fragment's key. */
  path: string;
  source: string;
  packId?: string;
}

export interface SkillFile extends SourceFile {
  skill: Skill;
  /** The YAML as plain data, with shared inputs written out. */
  definition: Row;
  /** The Skills and fragments that it names. */
  references: { kind: 'skill' | 'fragment'; name: string; line: number }[];
  /** Likely mistakes, which do not stop it from running. */
  warnings: string[];
}

/** Reads a `.skill.yaml` file. A refusal names the file and the line. */
export function parseSkill(file: SourceFile, shared = ownInputs): SkillFile {
  const yaml = new YamlFile(file.source, file.path);
  const references: SkillFile['references'] = [];
  const warnings: string[] = [];

  function noteReferences({ skill, item_skill, sql_fragments = [] }: Partial<Step>, path: Path): void {
    const note = (kind: 'skill' | 'fragment', name: string | undefined, ...keys: Path): void => {
      if (name !== undefined) references.push({ kind, name, line: yaml.lineOf([...path, ...keys]) });
    };
    note('skill', skill, 'skill');
    note('skill', item_skill, 'item_skill');
    sql_fragments.forEach((key, index) => note('fragment', key, 'sql_fragments', index));
  }

  function noteCondition(condition: string | boolean | undefined, ...path: Path): void {
    try {
      if (typeof condition === 'string') checkCondition(condition);
    } catch (error) {
      warnings.push(yaml.describe(path, `is no expression, and so never holds: ${messageOf(error)}`));
    }
  }

  function noteWording(wording: Wording | undefined, ...path: Path): void {
    for (const one of [wording ?? []].flat().filter((part) => typeof part !== 'string')) {
      noteCondition(one.when, ...path);
      noteWording(one.plus, ...path);
    }
  }

  function toStep(value: unknown, path: Path, depth: number): Step {
    if (depth > MAX_STEP_NESTING)
      throw yaml.problemAt(path, `is nested more than ${MAX_STEP_NESTING} steps deep`);
    const step = yaml.checked(StepSchema, value, path);
    const { steps, conditions, else: otherwise, type = step.sql ? 'atomic' : 'skill', ...fields } = step;
    const missing = REQUIRED_KEYS[type]?.find((key) => !(key in step));
    if (missing) throw yaml.problemAt(path, `is of type ${type}, which needs "${missing}"`);
    noteReferences(fields, path);
    for (const key of ['condition', 'filter', 'spot_from'] as const) noteCondition(step[key], ...path, key);
    step.rules?.forEach((rule, index) => {
      for (const key of ['condition', 'minor_if', 'lost_ms', 'spot_from'] as const)
        noteCondition(rule[key], ...path, 'rules', index, key);
      noteWording([rule.diagnosis, ...(rule.suggestions ?? [])].flat(), ...path, 'rules', index);
    });
    conditions?.forEach(({ when }, index) => noteCondition(when, ...path, 'conditions', index, 'when'));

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

  const written = yaml.checked(SkillSchema, yaml.content, []);
  const inputs = written.inputs?.flatMap((entry, index) => inputsOf(entry, ['inputs', index], yaml, shared));
  const definition = { ...written, inputs };
  noteWording(written.summary, 'summary');
  written.metrics?.forEach(({ missing }, index) => noteWording(missing, 'metrics', index, 'missing'));
  const { sql, sql_fragments, display = definition.output?.display ?? true } = definition;
  if (sql) noteReferences({ sql_fragments }, []);
  const steps: Step[] = sql
    ? [{ id: 'root', type: 'atomic', name: definition.meta.display_name, sql, sql_fragments, display }]
    : (definition.steps ?? []).map((step, index) => toStep(step, ['steps', index], 1));
  const skill = { ...definition, version: String(definition.version), steps };
  checkWhole(skill, yaml);
  return { ...file, skill, definition, references, warnings: [...warnings, ...idleMetrics(skill, yaml)] };
}

function checkWhole({ type, steps, triggers }: Skill, yaml: YamlFile): void {
  if (steps.length === 0 && !TYPES_WITHOUT_STEPS.includes(type))
    throw yaml.problemAt([], 'needs "sql" or "steps"');
  const ids = new Set<string>();
  const repeated = steps.findIndex(({ id }) => ids.size === ids.add(id).size);
  if (repeated >= 0) throw yaml.problemAt(['steps', repeated, 'id'], 'repeats the id of an earlier step');
  triggers?.patterns?.forEach((pattern, index) => {
    try {
      RegExp(pattern);
    } catch (error) {
      throw yaml.problemAt(['triggers', 'patterns', index], `cannot be used: ${messageOf(error)}`);
    }
  });
}

function idleMetrics({ steps, metrics = [] }: Skill, yaml: YamlFile): string[] {
  const names = new Set(allSteps(steps).flatMap(({ id, save_as }) => [id, save_as]));
  return metrics.flatMap(({ from }, index) =>
    names.has(from.slice(0, from.lastIndexOf('.')))
      ? []
      : [yaml.describe(['metrics', index, 'from'], 'names no step, so the metric will have no value')],
  );
}
