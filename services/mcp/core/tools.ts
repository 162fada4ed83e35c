// The tools that MCP offers: the agent's own, each given its trace, and those that only a coding agent needs.
import Type, { type Static, type TObject, type TProperties, type TSchema } from 'typebox';
import { GateRequest, type BenchmarkVerdict, type Gate } from '../../../schemas/generated/gates/gates.js';
import { Inquiry, TOOLS, type Tool, type Workbench } from '../../agent/core/index.js';
import { gatedMetrics } from '../../gates/core/index.js';
import { pick } from '../../platform/collections.js';
import { CodedError } from '../../platform/errors.js';
import type { QueryResult } from '../../queries/core/index.js';
import {
  BATCH_DESCRIPTION,
  batchParameters,
  briefBatch,
  type BatchOver,
  type BatchResult,
} from './batch-tool.js';
import { briefQuery, QUERY_DESCRIPTION, queryParameters, type QueryOver } from './query-tool.js';

const MAX_CAUSES = 8;

export type GateOver<Side> = Omit<GateRequest, 'baseline' | 'candidate'> & {
  baseline: Side;
  candidate: Side;
};
type Decision = Pick<Gate, 'verdict' | 'summary' | 'benchmarks'> & { reportUrl?: string; skipped?: object[] };

/** Where the traces are: in a workspace, or in files. */
export interface McpHost<
  Listing extends TObject = TObject,
  Side extends TSchema = TSchema,
  Many extends TObject = TObject,
> {
  /** How a caller names a trace, a part of the list, a side of a gate and many traces. */
  schemas: { trace: TSchema; listing: Listing; side: Side; many: Many };
  open(trace?: string, referenceTrace?: string): Promise<Workbench>;
  listTraces(listing: Static<Listing>): Promise<object>;
  runGate(request: GateOver<Static<Side>>): Promise<Decision>;
  runBatch(request: BatchOver<Static<Many>>, signal: AbortSignal): Promise<BatchResult>;
  runQuery(request: QueryOver<Static<Many>>, signal: AbortSignal): Promise<QueryResult>;
  /** Told of a failure that is not the caller's. */
  onFault(error: unknown): void;
}

export interface McpTool {
  description: string;
  parameters: TObject;
  isReadOnly: boolean;
  run(args: Record<string, unknown>, signal: AbortSignal): Promise<object>;
}

interface Arguments {
  trace?: string;
  referenceTrace?: string;
  skillId?: string;
  params?: Record<string, unknown>;
  sql?: string;
}

interface Adaptation {
  adds: TProperties;
  note?: string;
  prepare?(args: Arguments, inquiry: Inquiry): Promise<unknown>;
}

const strictly = (properties: TProperties): TObject =>
  Type.Object(properties, { additionalProperties: false });
const optional = (properties: TProperties, description: string): TProperties =>
  Object.fromEntries(
    Object.entries(properties).map(([name, one]) => [name, Type.Optional({ ...one, description })]),
  );
/** A call names its trace, so it has no use for `side`. */
const inputsOf = (tool?: Tool): TProperties =>
  Object.fromEntries(Object.entries(tool?.parameters.properties ?? {}).filter(([name]) => name !== 'side'));

/** The tools that need something other than one trace. */
const adaptations = (trace: TSchema): Record<string, Adaptation> => ({
  list_skills: { adds: {} },
  lookup_sql_schema: { adds: { trace: Type.Optional(trace) } },
  compare_skill: { adds: { trace, referenceTrace: trace } },
  // Nothing is kept between calls. A table's id follows from what made it, so making it again finds it.
  fetch_artifact: {
    adds: {
      trace,
      ...optional(
        pick({ ...inputsOf(TOOLS.invoke_skill), ...inputsOf(TOOLS.execute_sql) }, 'skillId', 'params', 'sql'),
        'As in the earlier call.',
      ),
    },
    note: "Repeat that call's trace, and its skillId and params or its sql.",
    prepare({ skillId, params, sql }, inquiry) {
      if (skillId) return inquiry.runSkill(skillId, params);
      if (sql) return inquiry.runSql(sql);
      throw new CodedError('invalid_parameter', 'Give the skillId or the sql that returned the table.');
    },
  },
});

function adapt(host: McpHost, tool: Tool, adaptation: Adaptation): McpTool {
  return {
    description: [tool.description, adaptation.note].join(' ').trim(),
    parameters: strictly({ ...adaptation.adds, ...inputsOf(tool) }),
    isReadOnly: true,
    async run({ trace, referenceTrace, ...args }: Arguments, signal) {
      const inquiry = new Inquiry(await host.open(trace, referenceTrace), signal);
      await adaptation.prepare?.(args, inquiry);
      return tool.run(args, inquiry);
    },
  };
}

/** Without each iteration's values, which would fill a model's context. */
const brief = (benchmark: BenchmarkVerdict): object => ({
  ...benchmark,
  metrics: gatedMetrics(benchmark).map(({ baseline, candidate, ...metric }) => ({
    ...metric,
    baseline: { n: baseline.n, median: baseline.median },
    candidate: { n: candidate.n, median: candidate.median },
  })),
  causes: benchmark.causes
    .slice(0, MAX_CAUSES)
    .map(({ baselineMs: _before, candidateMs: _after, evidenceRefIds: _ids, ...cause }) => cause),
});

export function mcpTools(host: McpHost): Map<string, McpTool> {
  const { trace, listing, side, many } = host.schemas;
  const special = adaptations(trace);
  return new Map<string, McpTool>([
    [
      'list_traces',
      {
        description: 'Lists the traces that the other tools can analyse.',
        parameters: strictly(listing.properties),
        isReadOnly: true,
        run: (args) => host.listTraces(args),
      },
    ],
    // Source text goes only to a model that the codebase's owner has allowed, and a client's model is unknown.
    ...Object.entries(TOOLS)
      .filter(([, { isPrivate }]) => !isPrivate)
      .map(([name, tool]) => [name, adapt(host, tool, special[name] ?? { adds: { trace } })] as const),
    [
      'run_batch',
      {
        description: BATCH_DESCRIPTION,
        parameters: batchParameters(many),
        isReadOnly: false,
        run: async (args, signal) => briefBatch(await host.runBatch(args as BatchOver<object>, signal)),
      },
    ],
    [
      'query_traces',
      {
        description: QUERY_DESCRIPTION,
        parameters: queryParameters(many),
        isReadOnly: false,
        run: async (args, signal) => briefQuery(await host.runQuery(args as QueryOver<object>, signal)),
      },
    ],
    [
      'run_gate',
      {
        description:
          'Decides from several iterations a side whether a candidate build is slower than its baseline, and names the slices that changed. The verdict is pass, fail or inconclusive.',
        parameters: strictly({ ...GateRequest.properties, baseline: side, candidate: side }),
        isReadOnly: false,
        async run(args) {
          const { verdict, summary, benchmarks, reportUrl, skipped } = await host.runGate(
            args as GateOver<unknown>,
          );
          return { verdict, summary, benchmarks: benchmarks.map(brief), reportUrl, skipped };
        },
      },
    ],
  ]);
}
