import type { WorkEvent } from '../../analysis/records/work-log.js';
import type { DataEnvelope } from '../../../schemas/generated/skills.js';
import { Evidence } from '../../analysis/evidence/citations.js';
import type { Analysed } from '../../analysis/skills/present.js';
import type { Row } from '../../analysis/skills/rows.js';
import type { Sources } from '../../knowledge/core/index.js';
import { distinct } from '../../platform/collections.js';
import { CodedError } from '../../platform/errors.js';
import { comparisonEnvelope, statementsEnvelope } from './derived-tables.js';
import { measure, TraceNames, type Measurement, type MeasureRequest } from './measure/index.js';
import { PrivateText } from './private-text.js';
import type { OpenTrace, Workbench } from './workbench.js';

/** Every row is stored and streamed, so a query that wants more must aggregate. */
const MAX_QUERY = { rows: 5000, length: 2_000_000 };

export type Side = 'current' | 'reference';
export type InquiryEvent = WorkEvent | ['thought', { thought: string }];
export type Emit = (...event: InquiryEvent) => void;

export interface SkillCall {
  side: Side;
  params: Row;
  analysed: Analysed;
  statements: DataEnvelope;
}

export interface Comparison {
  comparison: DataEnvelope;
  current: SkillCall;
  reference: SkillCall;
}

/** A place in a codebase or wiki. It has `text` only where that may reach a model. */
export interface Place {
  filePath?: string;
  line?: number;
  symbol?: string;
  text?: string;
}

/** What tools can do to a trace, and the evidence that they have gathered. */
export class Fieldwork {
  readonly evidence = new Evidence();
  readonly skillCalls: SkillCall[] = [];
  readonly comparisons: Comparison[] = [];
  readonly measurements: Measurement[] = [];
  readonly places: Place[] = [];
  readonly privateText = new PrivateText(
    (text) =>
      this.evidence.holds(text) ||
      this.placeNames.some((known) => known.includes(text)) ||
      // A wiki speaks of `thread_state` too, and a query must still be able to.
      (this.#skillText ??= JSON.stringify(this.workbench.catalog.all())).includes(text),
  );
  sqlCount = 0;
  #skillText?: string;
  readonly #names: Partial<Record<Side, TraceNames>> = {};
  protected calls = 0;

  constructor(
    readonly workbench: Workbench,
    readonly signal: AbortSignal,
    readonly emit: Emit = () => undefined,
  ) {}

  get placeNames(): string[] {
    return this.places.map(({ filePath, line, symbol }) => `${filePath}:${line} ${symbol ?? ''}`);
  }

  async runSkill(skillId: string, params: Row = {}, side: Side = 'current'): Promise<SkillCall> {
    return this.adopt({
      side,
      params,
      analysed: await this.#trace(side).runSkill(skillId, params, this.signal),
    });
  }

  /** Takes a Skill's result as evidence. `loggedAs` is the task under which the run's log already has its tables. */
  adopt(result: Omit<SkillCall, 'statements'>, loggedAs?: string): SkillCall {
    const call = { ...result, statements: statementsEnvelope(result.analysed) };
    this.skillCalls.push(call);
    if (loggedAs) this.evidence.add(this.#placed(call.side, call.analysed.envelopes));
    this.#keep(call.side, [...call.analysed.envelopes, call.statements], loggedAs);
    return call;
  }

  /** Takes the result of a Skill that another tool ran. It is logged as a call of its own, by which a replay runs it again. */
  adoptAsCall(params: Row, analysed: Analysed): SkillCall {
    const taskId = `task-${++this.calls}`;
    const args = { skillId: analysed.skillId, params };
    this.emit('agent_task_dispatched', {
      taskId,
      toolName: 'invoke_skill',
      args,
      message: 'Calling invoke_skill',
    });
    const call = this.adopt({ side: 'current', params, analysed });
    this.emit('agent_response', { taskId, result: JSON.stringify({ success: analysed.success }) });
    return call;
  }

  async runSql(sql: string, side: Side = 'current'): Promise<DataEnvelope> {
    this.sqlCount++;
    const envelope = await this.#trace(side).runSql(sql, this.signal);
    const { rows } = envelope.data;
    if (rows.length > MAX_QUERY.rows || JSON.stringify(rows).length > MAX_QUERY.length) {
      throw new CodedError(
        'result_too_large',
        `A query may give ${MAX_QUERY.rows} rows and 2 MB. Aggregate, or add a LIMIT.`,
      );
    }
    this.#keep(side, [envelope]);
    return envelope;
  }

  names(side: Side = 'current'): TraceNames {
    const trace = this.#trace(side);
    return (this.#names[side] ??= new TraceNames(
      async (sql) => (await trace.runSql(sql, this.signal, true)).data.rows,
    ));
  }

  async measure(request: MeasureRequest, side: Side = 'current'): Promise<Measurement> {
    const runSql = (sql: string): Promise<DataEnvelope> => this.#trace(side).runSql(sql, this.signal, true);
    const result = await measure(request, { names: this.names(side), runSql });
    this.measurements.push(result);
    if (result.outcome === 'not_found') this.#keep(side, [result.nearest]);
    if (result.outcome === 'measured') {
      this.sqlCount++;
      this.#keep(side, distinct([result.summary, result.rows]));
    }
    return result;
  }

  async compare(skillId: string, params: Row = {}): Promise<Comparison> {
    const [current, reference] = await Promise.all([
      this.runSkill(skillId, params),
      this.runSkill(skillId, params, 'reference'),
    ]);
    const compared = {
      current,
      reference,
      comparison: comparisonEnvelope(current.analysed, reference.analysed),
    };
    this.comparisons.push(compared);
    this.#keep('current', [compared.comparison]);
    return compared;
  }

  async lookUp(find: (sources: Sources) => Promise<Place[]>): Promise<Place[]> {
    const places = this.workbench.sources ? await find(this.workbench.sources) : [];
    for (const { text = '', ...place } of places) {
      this.privateText.add(text);
      this.places.push(place);
    }
    return places;
  }

  #trace(side: Side): OpenTrace {
    const trace = this.workbench[side];
    if (trace) return trace;
    throw new CodedError('invalid_parameter', `This run has no ${side} trace.`);
  }

  #placed(traceSide: Side, envelopes: DataEnvelope[]): DataEnvelope[] {
    const traceId = this.#trace(traceSide).id;
    return envelopes.map((one) => ({ ...one, meta: { ...one.meta, traceId, traceSide } }));
  }

  #keep(side: Side, envelopes: DataEnvelope[], taskId = `task-${this.calls}`): void {
    const fresh = this.#placed(side, envelopes).filter(({ meta }) => !this.evidence.get(meta.evidenceRefId));
    this.evidence.add(fresh);
    if (fresh.length > 0) this.emit('data', { taskId, envelope: fresh });
  }
}
