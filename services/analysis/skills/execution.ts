import type { DataEnvelope, Diagnostic, ExpandableData } from '../../../schemas/generated/skills.js';
import { CodedError, hasCode } from '../../platform/errors.js';
import type { Completion, ModelPrompt } from '../../platform/models/calls.js';
import { MODEL_ERRORS } from '../../platform/models/failures.js';
import type { Table } from '../engine/rpc.js';
import type { Allowance } from './allowance.js';
import type { Catalog } from './catalog.js';
import type { Skill, Step } from './definition.js';
import { displaySpecOf, toEnvelope, type Provenance, type StepOutput } from './envelope.js';
import { resolveInputs } from './inputs.js';
import { briefingFor, type Reply } from './model-steps.js';
import { rowsOf, toRows, toSections, type Row } from './rows.js';
import { applyRules, toFindingRow } from './rules.js';
import { Scope, withItem } from './scope.js';
import { isSkippedModelStep, skippedModelStep } from './skipped-steps.js';
import { renderSql, withFragments } from './sql-template.js';
import { holds, renderText, renderValue } from './template.js';

const DEFAULT_MAX_ITEMS = 100;
/** These fail one step. Any other error, such as a deadline, has ended the engine's session and so the run. */
const STEP_ERRORS = [
  'sql_error',
  'invalid_skill',
  'invalid_parameter',
  'skill_not_found',
  'unsupported_skill_type',
  ...MODEL_ERRORS,
] as const;

export interface Runtime extends Allowance {
  catalog: Catalog;
  provenance: Provenance;
  query(sql: string): Promise<Table>;
  replyTo: (question: ModelPrompt) => Reply;
}

const mapValues = (record: Row, change: (value: unknown) => unknown): Row =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));

/** One run of one Skill. A Skill that it calls gets an execution of its own. */
export class Execution {
  readonly scope: Scope;
  readonly envelopes: DataEnvelope[] = [];
  readonly diagnostics: Diagnostic[] = [];
  readonly failures: string[] = [];
  aiSummary?: string;
  readonly #evidenceIds = new Map<string, string>();
  #includes = '';
  #firstShown?: StepOutput;
  #last?: StepOutput;

  constructor(
    readonly skill: Skill,
    params: Row,
    readonly runtime: Runtime,
    caller?: Scope,
  ) {
    this.scope = new Scope(resolveInputs(skill, params), caller);
  }

  async run(): Promise<this> {
    try {
      await this.#meetPrerequisites();
    } catch (error) {
      this.#fail('prerequisites', error);
      return this;
    }
    for (const step of this.skill.steps) await this.#runStep(step);
    return this;
  }

  evidenceIdOf = (name: string): string | undefined => this.#evidenceIds.get(name);

  async #meetPrerequisites(): Promise<void> {
    const { modules = [], required_tables: tables = [] } = this.skill.prerequisites ?? {};
    for (const module of modules) {
      const include = `INCLUDE PERFETTO MODULE ${module};\n`;
      try {
        await this.runtime.query(include);
        this.#includes += include;
      } catch (error) {
        if (!hasCode(error, 'sql_error')) throw error;
        // A module that this engine lacks is dropped; the steps that need it fail by themselves.
        if (!/INCLUDE: (unknown module|Package)/.test(error.message)) this.#fail(module, error);
      }
    }
    for (const table of tables) await this.runtime.query(`SELECT 1 FROM ${table} LIMIT 0`);
  }

  #fail(id: string, error: unknown): void {
    if (!hasCode(error, ...STEP_ERRORS)) throw error;
    this.failures.push(error.message);
    this.diagnostics.push({
      id: `step_failed_${id}`,
      severity: 'warning',
      message: `Step ${id} failed: ${error.message}`,
    });
  }

  async #runStep(step: Step): Promise<StepOutput | undefined> {
    this.runtime.spendStep();
    let output: StepOutput | undefined;
    try {
      if (this.#holds(step.condition ?? true)) output = await this.#produce(step);
    } catch (error) {
      if (!step.optional || !hasCode(error, ...STEP_ERRORS)) this.#fail(step.id, error);
    }
    if (output) this.runtime.compute(() => this.#record(step, output));
    else if (step.optional) this.scope.save(step, []);
    return output;
  }

  #holds(condition: string | boolean): boolean {
    return condition === true || this.runtime.compute(() => holds(condition, this.scope.forConditions));
  }

  #record(step: Step, output: StepOutput): void {
    const { items, rows } = this.runtime.keep(output);
    this.scope.save(step, items ? items.map((entry, itemIndex) => ({ itemIndex, ...entry })) : rows);
    this.#last = output;
    if (rows.length === 0 && step.on_empty) {
      const message = renderText(step.on_empty, this.scope.forPlaceholders);
      this.diagnostics.push({ id: `${step.id}_empty`, severity: 'info', message });
    }
    const spec = displaySpecOf(step);
    if (!spec) return;
    const bound = spec.expandableBindSource && rowsOf(this.scope.forConditions(spec.expandableBindSource));
    const envelope = toEnvelope(
      { skillId: this.skill.name, step, spec },
      bound
        ? { ...output, items: rows.map((item, index) => ({ item, result: bound[index] ?? {} })) }
        : output,
      this.runtime.provenance,
      this.scope.forPlaceholders,
    );
    this.envelopes.push(this.runtime.keep(envelope));
    this.#firstShown ??= output;
    for (const name of [step.id, step.save_as ?? step.id])
      this.#evidenceIds.set(name, envelope.meta.evidenceRefId);
  }

  async #produce(step: Step): Promise<StepOutput | undefined> {
    const { compute } = this.runtime;
    switch (step.type) {
      case 'atomic': {
        const fragments = (step.sql_fragments ?? []).map((key) => this.runtime.catalog.fragment(key));
        const sql =
          this.#includes +
          compute(() => renderSql(withFragments(step.sql, fragments), this.scope.forPlaceholders));
        return { rows: toRows(await this.runtime.query(sql)), sql };
      }
      case 'skill': {
        const params = compute(() =>
          mapValues(step.params ?? {}, (value) => renderValue(value, this.scope.forPlaceholders)),
        );
        const child = await this.#call(step.skill, params);
        if (child.failures[0]) throw new CodedError('sql_error', `${step.skill}: ${child.failures[0]}`);
        this.diagnostics.push(...child.diagnostics.map((found) => ({ ...found, evidenceRefIds: undefined })));
        return child.#firstShown ?? child.#last ?? { rows: [] };
      }
      case 'iterator':
        return this.#iterate(step);
      case 'parallel': {
        // One engine instance runs one query at a time, so the steps take turns.
        const rows: Row[] = [];
        for (const child of step.steps)
          rows.push({ stepId: child.id, rowCount: (await this.#runStep(child))?.rows.length });
        return { rows };
      }
      case 'conditional': {
        const branch = step.branches.find(({ when }) => this.#holds(when));
        return branch && this.#runStep(branch.step);
      }
      case 'diagnostic':
        return this.#diagnose(step);
      case 'ai_decision': {
        const answer = this.#askModel(step);
        return answer && { rows: [{ decision: answer.text, model: answer.model }] };
      }
      case 'ai_summary': {
        const answer = this.#askModel(step);
        this.aiSummary = answer?.text ?? this.aiSummary;
        return answer && { rows: [{ summary: answer.text, model: answer.model }] };
      }
      case 'pipeline':
        throw new CodedError('unsupported_skill_type', 'Pipeline steps are not supported.');
    }
  }

  #diagnose(step: Step & { type: 'diagnostic' }): StepOutput {
    const { compute, keep } = this.runtime;
    const found = compute(() => applyRules(step, this.scope.forConditions, this.evidenceIdOf, keep));
    const answer = found.length === 0 && (step.ai_assist ?? step.fallback) && this.#askModel(step);
    if (answer) found.push({ id: `${step.id}_0`, severity: 'info', message: answer.text, source: 'ai' });
    this.diagnostics.push(...found);
    return { rows: found.map(toFindingRow) };
  }

  #askModel(step: Step): Completion | undefined {
    const { compute, replyTo } = this.runtime;
    const briefing = compute(() => briefingFor(step, this.scope));
    const reply = replyTo(briefing.question);
    if ('skipped' in reply) {
      this.diagnostics.push(skippedModelStep(step, reply.skipped));
      return undefined;
    }
    if (step.type === 'ai_decision') return reply;
    const { text, warning } = compute(() => briefing.check(reply.text));
    if (warning)
      this.diagnostics.push({ id: `${step.id}_unsupported`, severity: 'warning', message: warning });
    return { ...reply, text };
  }

  async #iterate(step: Step & { type: 'iterator' }): Promise<StepOutput> {
    const { forConditions, forPlaceholders } = this.scope;
    const { compute } = this.runtime;
    const source = forConditions(step.source);
    if (source === undefined)
      throw new CodedError('invalid_skill', `Its source "${step.source}" has no result.`);
    const rows = compute(() =>
      rowsOf(source).filter((row) => holds(step.filter ?? true, withItem(forConditions, row, true))),
    ).slice(0, step.max_items ?? DEFAULT_MAX_ITEMS);
    const items: ExpandableData = [];
    let failure: string | undefined;
    for (const item of rows) {
      const paramFor = (value: unknown): unknown =>
        typeof value === 'string' && Object.hasOwn(item, value)
          ? item[value]
          : renderValue(value, withItem(forPlaceholders, item));
      const params = compute(() => (step.item_params ? mapValues(step.item_params, paramFor) : item));
      const { envelopes, diagnostics, failures } = await this.#call(step.item_skill, { ...params, item });
      failure ??= failures[0];
      // A batch keeps only the run's own diagnostics, and must still tell what was left out.
      for (const skipped of diagnostics.filter(isSkippedModelStep))
        if (!this.diagnostics.some(({ id }) => id === skipped.id)) this.diagnostics.push(skipped);
      items.push({
        item,
        result: { success: failures.length === 0, sections: toSections(envelopes), diagnostics },
      });
    }
    if (failure && !step.optional)
      this.#fail(step.id, new CodedError('sql_error', `${step.item_skill}: ${failure}`));
    return { rows, items };
  }

  #call(skillId: string, params: Row): Promise<Execution> {
    return new Execution(this.runtime.catalog.get(skillId), params, this.runtime, this.scope).run();
  }
}
