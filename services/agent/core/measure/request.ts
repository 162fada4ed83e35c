import Type, { type Static } from 'typebox';

const text = (description: string) =>
  Type.Optional(Type.String({ minLength: 1, maxLength: 200, description }));
const number = (description: string) =>
  Type.Optional(Type.Number({ minimum: -1e12, maximum: 1e12, description }));
const timestamp = Type.Optional(
  Type.String({ pattern: '^\\d{1,19}$', description: 'Nanoseconds, as in a ts column.' }),
);
const strict = { additionalProperties: false };

const Filter = Type.Object(
  {
    process: text(
      'A name or a part of it, "app" for the app that the trace is about, or "all". Default: the app if it has any such rows, and else all. For cpu, state, log, sample, thread and process: all.',
    ),
    thread: text('A name or a part of it, or "main".'),
    kind: text(
      'slice: class_load. frame: janky, on_time, stuffed. cpu: switch, which counts idle turns too. state: running, runnable, sleeping, uninterruptible, io, blocked, off_cpu. binder: sync, oneway. lock: monitor. gc: young, full, explicit, blocking. log: fatal, error, warning, info, debug. launch: cold, warm, hot. scene: launch, frames, tap.',
    ),
    peer: text("A part of the name of a binder call's server, or of a lock's owner."),
    except: text(
      'Leaves out rows whose name, thread or process holds this text, or with "main" those of main threads.',
    ),
    cpu: Type.Optional(Type.Integer({ minimum: 0, maximum: 4096 })),
    core: Type.Optional(Type.Enum(['little', 'mid', 'big'], { type: 'string' })),
    over: number("Only rows whose value is above this, in the result's unit: ms, MB, MHz or mW."),
    under: number('Only rows whose value is below this.'),
  },
  strict,
);

const Aggregate = Type.Object(
  {
    fn: Type.Enum(['count', 'sum', 'avg', 'percentile', 'change', 'max', 'min', 'first', 'last'], {
      type: 'string',
      description:
        '`change` is from the first value to the last. Without `by`, the last four also list the rows themselves.',
    }),
    percentile: Type.Optional(Type.Number({ minimum: 0, maximum: 100, description: 'Default: 50.' })),
    by: Type.Optional(
      Type.Enum(['name', 'thread', 'process', 'kind', 'peer', 'cpu', 'core', 'detail'], {
        type: 'string',
        description:
          'Groups the rows, and ranks the groups by `fn`. The `detail` of a log line is its message.',
      }),
    ),
    ascending: Type.Optional(Type.Boolean({ description: 'Puts the least group first.' })),
    limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 50, description: 'Default: 5.' })),
  },
  strict,
);

const Window = Type.Object(
  {
    startMs: number("From the trace's start or, if negative, from its end."),
    endMs: number("From the trace's start."),
    startTs: timestamp,
    endTs: timestamp,
    during: text('"launch", or the name of a slice, whose longest instance is taken.'),
  },
  strict,
);

export const MeasureRequest = Type.Object({
  entity: Type.Enum(
    [
      'slice',
      'self_time',
      'frame',
      'cpu',
      'state',
      'binder',
      'lock',
      'gc',
      'counter',
      'power',
      'log',
      'heap',
      'object',
      'sample',
      'thread',
      'process',
      'launch',
      'scene',
      'device',
    ],
    {
      type: 'string',
      description:
        'self_time is slices less their children, cpu is time on a CPU, state is thread states, power is the rails, heap is the classes of a heap dump, object is its single objects, sample is the stack samples of a CPU profile, and scene is what the user did, by time lost.',
    },
  ),
  name: text(
    "Of a slice, counter, rail, class, lock, binder method or fact of the device; a frame's id; or words in a log line. A part, a slip or a lifecycle method such as onStart will do.",
  ),
  filter: Type.Optional(Filter),
  aggregate: Type.Optional(Aggregate),
  window: Type.Optional(Window),
});

export type MeasureRequest = Static<typeof MeasureRequest>;
export type Filter = Static<typeof Filter>;
export type Aggregate = Static<typeof Aggregate>;
export type Window = Static<typeof Window>;
export type EntityName = MeasureRequest['entity'];
export type Dimension = NonNullable<Aggregate['by']>;
