import Type, { type Static, type TObject } from 'typebox';
import { CodedError } from '../../platform/errors.js';
import type { Fieldwork } from './fieldwork.js';
import { MeasureRequest } from './measure/index.js';
import { page, presentMeasurement, presentSkill, ROWS } from './replies.js';
import { searchSchema } from './schema-search.js';
import { overview } from './trace-overview.js';
import type { Workbench } from './workbench.js';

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

const detail = Type.Optional(
  Type.Enum(['brief', 'full'], {
    type: 'string',
    description: 'full: the first rows of every table, with every column.',
  }),
);

export const TOOLS: Record<string, Tool> = {
  trace_overview: tool({
    description:
      'Runs the Skills that the trace calls for, and gives what each found, the worst first. Start here.',
    parameters: Type.Object({ package: Type.Optional(text(300, 'The app. Default: each Skill chooses.')) }),
    isOffered: hasTrace,
    run: (args, fieldwork) => overview(fieldwork, args.package),
  }),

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
      'Runs a Skill. Gives its findings, the first rows of its main tables, and the ids of the others. Prefer it to SQL.',
    parameters: Type.Object({ ...skill, side, detail }),
    isOffered: hasTrace,
    run: async ({ skillId, params, side, detail }, fieldwork) =>
      presentSkill(await fieldwork.runSkill(skillId, params, side), detail),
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
    description:
      "Finds tables and functions of Perfetto's standard library, with their columns. Tables with rows in the trace come first.",
    parameters: Type.Object({ query: text(500, 'A name, or a few words.') }),
    isOffered: hasTrace,
    run: async ({ query }, { workbench, signal }) => ({
      matches: await searchSchema(query, workbench.current, signal),
    }),
  }),

  compare_skill: tool({
    description:
      'Runs one Skill on the trace and on the reference trace, and gives the change in each metric.',
    parameters: Type.Object({ ...skill, detail }),
    isOffered: ({ reference }) => reference !== undefined,
    async run({ skillId, params, detail }, fieldwork) {
      const { comparison, current, reference } = await fieldwork.compare(skillId, params);
      return {
        comparison: page(comparison, ROWS.ofAQuery),
        current: presentSkill(current, detail),
        reference: presentSkill(reference, detail),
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
