import Type, { type Static, type TObject } from 'typebox';
import type { DataEnvelope } from '../../../schemas/generated/skills.js';
import { sqlLibrary } from '../../analysis/sql/library.js';
import { CodedError } from '../../platform/errors.js';
import type { Fieldwork, SkillCall } from './fieldwork.js';
import { MeasureRequest, type Measurement } from './measure/index.js';
import type { Workbench } from './workbench.js';

const ROWS = { ofASkill: 6, ofAQuery: 50, ofAPage: 100 };
const MAX_CELL_LENGTH = 400;
/** A table with wide rows gets fewer of them. */
const MAX_PAGE_LENGTH = 20_000;

export interface Tool<Parameters extends TObject = TObject> {
  description: string;
  parameters: Parameters;
  isOffered(workbench: Workbench): boolean;
  /** Its arguments and result may hold source text, so only their hashes are logged. */
  isPrivate?: true;
  run(args: Static<Parameters>, fieldwork: Fieldwork): Promise<object> | object;
}

const tool = <Parameters extends TObject>(definition: Tool<Parameters>): Tool => definition;
const hasTrace = ({ current }: Workbench): boolean => current !== undefined;

const text = (maxLength: number, description: string) =>
  Type.String({ minLength: 1, maxLength, description });
const side = Type.Optional(
  Type.Enum(['current', 'reference'], { type: 'string', description: 'Which trace. Default: current.' }),
);
const skill = {
  skillId: text(200, 'As list_skills gives it.'),
  params: Type.Optional(
    Type.Unsafe<Record<string, unknown>>({
      type: 'object',
      description: "The Skill's inputs. Timestamps are strings of nanoseconds.",
    }),
  ),
};

/** Rows by their index, which a citation needs. */
function page({ meta, data, display }: DataEnvelope, limit: number, offset = 0): object {
  const rows: Record<number, unknown[]> = {};
  let length = 0;
  for (const [index, row] of data.rows.slice(offset, offset + limit).entries()) {
    const cells = row.map((cell) =>
      typeof cell === 'string' && cell.length > MAX_CELL_LENGTH ? `${cell.slice(0, MAX_CELL_LENGTH)}…` : cell,
    );
    length += JSON.stringify(cells).length;
    if (index > 0 && length > MAX_PAGE_LENGTH) break;
    rows[offset + index] = cells;
  }
  return {
    id: meta.evidenceRefId,
    title: display.title,
    rowCount: data.rows.length,
    columns: data.columns,
    rows,
  };
}

const presentSkill = ({ analysed, statements }: SkillCall): object => ({
  success: analysed.success,
  statements: page(statements, ROWS.ofAQuery),
  tables: analysed.envelopes
    .filter(({ data }) => data.rows.length > 0)
    .map((envelope) => page(envelope, ROWS.ofASkill)),
});

function presentMeasurement(result: Measurement): object {
  if (result.outcome === 'not_recorded')
    return { outcome: result.outcome, lacks: result.lacks, record: result.sources };
  if (result.outcome === 'not_found') {
    const nearest = result.nearest.data.rows.slice(1).flat();
    return { outcome: result.outcome, among: result.among, name: result.typed, nearest };
  }
  const { outcome, selection, summary, rows } = result;
  return {
    outcome,
    unit: selection.unit,
    names: selection.name?.names.slice(0, ROWS.ofASkill),
    summary: page(summary, 1),
    rows: rows && page(rows, ROWS.ofAQuery),
  };
}

export const TOOLS: Record<string, Tool> = {
  list_skills: tool({
    description: 'Lists the Skills: tested analyses of a trace. With skillId, gives the inputs of one.',
    parameters: Type.Object({ skillId: Type.Optional(skill.skillId) }),
    isOffered: hasTrace,
    run({ skillId }, { workbench: { catalog } }) {
      if (!skillId)
        return Object.fromEntries(catalog.all().map(({ name, meta }) => [name, meta.description]));
      const { meta, inputs = [] } = catalog.get(skillId);
      return { skillId, description: meta.description, inputs };
    },
  }),

  invoke_skill: tool({
    description:
      'Runs a Skill. Gives its findings and the first rows of each of its tables. Prefer it to SQL.',
    parameters: Type.Object({ ...skill, side }),
    isOffered: hasTrace,
    run: async ({ skillId, params, side }, fieldwork) =>
      presentSkill(await fieldwork.runSkill(skillId, params, side)),
  }),

  measure: tool({
    description:
      'Counts, sums or ranks slices, frames, CPU time, thread states, binder calls, locks, GCs, counters, logs or heap classes, and gives facts of the device. It finds the names for you, and lists the nearest on a miss. Prefer it to SQL for a narrow question.',
    parameters: Type.Object({ ...MeasureRequest.properties, side }),
    isOffered: hasTrace,
    run: async ({ side, ...request }, fieldwork) =>
      presentMeasurement(await fieldwork.measure(request, side)),
  }),

  execute_sql: tool({
    description:
      'Runs PerfettoSQL on the trace. Library modules are included for you. End column names in their unit, as in dur_ms.',
    parameters: Type.Object({ sql: text(20_000, 'One query, with a LIMIT or an aggregate.'), side }),
    isOffered: hasTrace,
    run: async ({ sql, side }, fieldwork) => page(await fieldwork.runSql(sql, side), ROWS.ofAQuery),
  }),

  fetch_artifact: tool({
    description: 'Gives further rows of a table that an earlier call returned.',
    parameters: Type.Object({
      id: text(100, "The table's id."),
      offset: Type.Optional(Type.Integer({ minimum: 0 })),
      limit: Type.Optional(Type.Integer({ minimum: 1, maximum: ROWS.ofAPage })),
    }),
    isOffered: hasTrace,
    run({ id, offset, limit = ROWS.ofAQuery }, { evidence }) {
      const envelope = evidence.get(id);
      if (envelope) return page(envelope, limit, offset);
      throw new CodedError('invalid_parameter', 'No call has returned a table with that id.');
    },
  }),

  lookup_sql_schema: tool({
    description: "Finds tables and functions of Perfetto's standard library, with their columns.",
    parameters: Type.Object({ query: text(500, 'A name, or a few words.') }),
    isOffered: hasTrace,
    run: async ({ query }) => ({ matches: (await sqlLibrary()).search({ q: query, limit: 5 }) }),
  }),

  compare_skill: tool({
    description:
      'Runs one Skill on the trace and on the reference trace, and gives the change in each metric.',
    parameters: Type.Object(skill),
    isOffered: ({ reference }) => reference !== undefined,
    async run({ skillId, params }, fieldwork) {
      const { comparison, current, reference } = await fieldwork.compare(skillId, params);
      return {
        comparison: page(comparison, ROWS.ofAQuery),
        current: presentSkill(current),
        reference: presentSkill(reference),
      };
    },
  }),

  resolve_symbol: tool({
    description: "Finds the file and line of a slice's name or a stack frame in the selected codebases.",
    parameters: Type.Object({ name: text(1000, 'Exactly as the trace has it.') }),
    isOffered: ({ sources }) => sources !== undefined,
    isPrivate: true,
    run: async ({ name }, fieldwork) => ({
      places: await fieldwork.lookUp((sources) => sources.resolve(name)),
    }),
  }),

  search_sources: tool({
    description:
      'Searches the selected codebases, or the selected wiki. What it finds explains, and is not evidence.',
    parameters: Type.Object({
      query: text(1000, 'Words or a symbol.'),
      kind: Type.Enum(['source', 'wiki'], { type: 'string' }),
    }),
    isOffered: ({ sources }) => sources !== undefined,
    isPrivate: true,
    run: async ({ query, kind }, fieldwork) => ({
      places: await fieldwork.lookUp((sources) => sources.search(query, { kind })),
    }),
  }),
};
