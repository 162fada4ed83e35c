import Type from 'typebox';
import { Figure } from '../../../schemas/generated/skills.js';

const { Optional: Maybe, String: Text, Boolean: Flag, Array: List, Object: Fields } = Type;
const Texts = List(Text());
const Values = Type.Record(Text(), Type.Unknown());
/** YAML turns `condition: true` into a boolean. */
const Condition = Type.Union([Text(), Flag()]);
const Id = Text({ pattern: '^[A-Za-z_][\\w.-]{0,127}$' });
const Fragments = List(Text(), { maxItems: 32 });
const Prompt = Text({ maxLength: 20_000 });
const Keywords = List(Text({ maxLength: 100 }), { maxItems: 200 });

export const SEVERITIES = ['critical', 'warning', 'info'] as const;

// Unknown keys are allowed throughout, so that Skills written for other versions still load.

const Clause = Fields({ from: Maybe(Text()), when: Maybe(Condition), text: Text() });
const Case = Fields({
  ...Clause.properties,
  plus: Maybe(List(Type.Union([Text(), Clause]), { maxItems: 20 })),
});
/** A template, or cases of which the first that applies gives the text. */
const Wording = Type.Union([Text(), Case, List(Type.Union([Text(), Case]), { maxItems: 20 })]);
export type Wording = Type.Static<typeof Wording>;

const ColumnSpec = Fields({
  name: Text(),
  label: Maybe(Text()),
  type: Maybe(Text()),
  unit: Maybe(Text()),
  format: Maybe(Text()),
  hidden: Maybe(Flag()),
});

const DisplaySpec = Fields({
  show: Maybe(Flag()),
  title: Maybe(Text()),
  layer: Maybe(Text()),
  level: Maybe(Text()),
  format: Maybe(Text()),
  columns: Maybe(List(Type.Union([Text(), ColumnSpec]), { maxItems: 200 })),
  hidden_columns: Maybe(Texts),
  highlight: Maybe(List(Values)),
  metadataFields: Maybe(Texts),
  expandableBindSource: Maybe(Text()),
  collapsible: Maybe(Flag()),
  defaultCollapsed: Maybe(Flag()),
  figure: Maybe(Figure),
});
export type DisplaySpec = Type.Static<typeof DisplaySpec>;
const Display = Type.Union([Flag(), DisplaySpec]);

const Rule = Fields({
  id: Maybe(Id),
  for_each: Maybe(Text()),
  condition: Condition,
  diagnosis: Wording,
  confidence: Maybe(Type.Union([Type.Number(), Type.Enum(['high', 'medium', 'low'])])),
  severity: Maybe(Type.Enum(SEVERITIES)),
  /** Where this holds, the finding is only `info`. */
  minor_if: Maybe(Condition),
  /** An expression: the time that the finding cost, by which those of one severity are ordered. */
  lost_ms: Maybe(Text()),
  /** An expression: the row that says where in the trace the finding is, if its own row does not. */
  spot_from: Maybe(Text()),
  suggestions: Maybe(List(Wording, { maxItems: 50 })),
  evidence_fields: Maybe(Texts),
});
export type Rule = Type.Static<typeof Rule>;

const Synthesis = Fields({
  fields: Maybe(List(Fields({ key: Text(), label: Maybe(Text()) }))),
  insights: Maybe(List(Fields({ condition: Maybe(Condition), template: Text() }))),
});

/** A step's keys, whatever its type. Nested steps are checked one level at a time. */
export const StepSchema = Fields({
  id: Id,
  type: Maybe(
    Type.Enum([
      'atomic',
      'skill',
      'iterator',
      'parallel',
      'conditional',
      'diagnostic',
      'ai_decision',
      'ai_summary',
      'pipeline',
    ]),
  ),
  name: Maybe(Text()),
  description: Maybe(Text()),
  condition: Maybe(Condition),
  optional: Maybe(Flag()),
  save_as: Maybe(Text()),
  display: Maybe(Display),
  synthesize: Maybe(Type.Union([Flag(), Synthesis])),
  sql: Maybe(Text()),
  sql_fragments: Maybe(Fragments),
  on_empty: Maybe(Text()),
  skill: Maybe(Text()),
  params: Maybe(Values),
  source: Maybe(Text()),
  item_skill: Maybe(Text()),
  item_params: Maybe(Values),
  filter: Maybe(Text()),
  max_items: Maybe(Type.Integer({ minimum: 0 })),
  inputs: Maybe(Texts),
  rules: Maybe(List(Rule)),
  spot_from: Maybe(Text()),
  prompt: Maybe(Prompt),
  ai_assist: Maybe(Flag()),
  fallback: Maybe(Fields({ prompt: Maybe(Prompt) })),
  steps: Maybe(List(Values)),
  conditions: Maybe(List(Fields({ when: Condition, then: Type.Union([Text(), Values]) }))),
  else: Maybe(Type.Union([Text(), Values])),
});

export type StepFields = Omit<Type.Static<typeof StepSchema>, 'steps' | 'conditions' | 'else'>;

export type Step = StepFields &
  (
    | { type: 'atomic'; sql: string }
    | { type: 'skill'; skill: string }
    | { type: 'iterator'; source: string; item_skill: string }
    | { type: 'parallel'; steps: Step[] }
    /** An `else` has become a last branch that is always taken. */
    | { type: 'conditional'; branches: { when: string | boolean; step: Step }[] }
    | { type: 'diagnostic'; rules: Rule[] }
    | { type: 'ai_decision' | 'ai_summary' | 'pipeline' }
  );

export const Input = Fields({
  name: Text(),
  type: Type.Enum(['string', 'number', 'integer', 'boolean', 'timestamp', 'duration', 'array', 'object']),
  required: Maybe(Flag()),
  default: Maybe(Type.Unknown()),
  enum: Maybe(List(Type.Unknown())),
  description: Maybe(Text()),
});
export type Input = Type.Static<typeof Input>;

const Metric = Fields({
  key: Text(),
  label: Text(),
  unit: Text(),
  direction: Maybe(Type.Enum(['lower_is_better', 'higher_is_better', 'neutral'])),
  /** `<step>.<column>`, read from the step's first row. */
  from: Text({ pattern: '^.+\\.[^.]+$' }),
  /** Why the value is absent, when it is. */
  missing: Maybe(Wording),
});

/** When the built-in analyst runs this Skill unasked, and which others after it. */
const Analyst = Fields({
  closer_look: Maybe(Id),
  if_found: Maybe(Type.Record(Text(), Id, { maxProperties: 5 })),
  instead: Maybe(Id),
  part_of: Maybe(Id),
  survey: Maybe(Type.Record(Text(), Type.Number())),
});

export const ROLES = ['main', 'side', 'last_resort', 'suggested'] as const;
const Facts = List(Text({ maxLength: 300 }), { maxItems: 20 });

/** When this Skill runs on a trace that comes with no question. */
const OverviewRule = Fields({
  when: Maybe(Facts),
  unless: Maybe(Facts),
  role: Maybe(Type.Enum(ROLES)),
  order: Maybe(Type.Number()),
});
export type OverviewRule = Type.Static<typeof OverviewRule>;

export const SkillSchema = Fields({
  name: Id,
  version: Type.Union([Text(), Type.Number()]),
  type: Type.Enum([
    'atomic',
    'composite',
    'deep',
    'iterator',
    'diagnostic',
    'conditional',
    'ai_decision',
    'ai_summary',
    'pipeline',
    'pipeline_definition',
    'comparison',
  ]),
  category: Maybe(Text()),
  meta: Fields({ display_name: Text(), description: Text(), tags: Maybe(Texts) }),
  triggers: Maybe(
    Fields({
      keywords: Maybe(Type.Union([Keywords, Type.Record(Text(), Keywords, { maxProperties: 8 })])),
      patterns: Maybe(List(Text({ maxLength: 500 }), { maxItems: 50 })),
    }),
  ),
  prerequisites: Maybe(
    Fields({
      modules: Maybe(List(Text({ pattern: '^[\\w.*]+$' }))),
      required_tables: Maybe(List(Text({ pattern: '^\\w+$' }))),
    }),
  ),
  inputs: Maybe(List(Type.Unknown())),
  analyst: Maybe(Analyst),
  auto_run: Maybe(OverviewRule),
  /** Names for its metrics and findings, by key and by rule id, and its sentences, by their English. */
  translations: Maybe(Fields({ zh: Maybe(Type.Record(Text(), Text({ maxLength: 1000 }))) })),
  thresholds: Maybe(Type.Unknown()),
  output: Maybe(Fields({ display: Maybe(Display) })),
  summary: Maybe(Wording),
  subject: Maybe(Type.Record(Text(), Text())),
  metrics: Maybe(List(Metric, { maxItems: 500 })),
  sql: Maybe(Text()),
  sql_fragments: Maybe(Fragments),
  display: Maybe(Display),
  steps: Maybe(List(Values)),
});

/** An atomic Skill's `sql` has become its one step, `root`. */
export type Skill = Omit<Type.Static<typeof SkillSchema>, 'steps' | 'version' | 'inputs'> & {
  version: string;
  inputs?: Input[];
  steps: Step[];
};

export const keywordsOf = ({ triggers }: Skill): string[] =>
  Object.values<string | string[]>(triggers?.keywords ?? []).flat();

/** Steps and all those nested in them, in the order they are written. */
export function allSteps(steps: Step[]): Step[] {
  return steps.flatMap((step) => {
    if (step.type === 'parallel') return [step, ...allSteps(step.steps)];
    if (step.type === 'conditional') return [step, ...allSteps(step.branches.map((branch) => branch.step))];
    return [step];
  });
}
