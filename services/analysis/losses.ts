// Which of a recording's losses bear on a Skill, by the tables that its queries come down to.
import type { SqlPackage } from './engine/calls.js';
import type { Session } from './engine/session.js';
import { LOSSES } from './quality.js';
import { sqlLibrary } from './sql/library.js';

/** Data sources with losses of their own: the engine's names for those, and for the tables that the source fills. */
const SOURCES = [
  {
    name: 'linux.perf',
    losses: /^(perf|simpleperf)_/,
    tables: /(^|_)(perf|cpu_profile|profiler|spe|etm)_|flamegraph/,
  },
  { name: 'android.heapprofd', losses: /^heapprofd_/, tables: /heap_profile|flamegraph/ },
  { name: 'android.java_hprof', losses: /^heap_graph_/, tables: /heap_graph|flamegraph/ },
  {
    name: 'linux.ftrace',
    losses: /^ftrace_|^misplaced_end_event$/,
    tables: /(?<!frame_timeline_)slice|counter|sched|thread_state|ftrace|flow|instant|^(raw|args)$/,
  },
];

const CONFIG = "SELECT group_concat(str_value) FROM metadata WHERE name = 'trace_config_pbtxt'";

/** The data sources that write into one of the tracing service's buffers. */
const writersOf = (buffer: number, config: string): string[] =>
  config
    .split(/^data_sources\b/m)
    .slice(1)
    .filter((source) => Number(/\btarget_buffer: (\d+)/.exec(source)?.[1] ?? 0) === buffer)
    .map((source) => /\bname: "(.*)"/.exec(source)?.[1] ?? '');

/** The names of the losses that took nothing from what the queries read. One of an unknown source bears on everything. */
export async function unrelatedLosses(
  session: Session,
  queries: string[],
  own: SqlPackage,
): Promise<string[]> {
  const { rows } = await session.query(`SELECT name, idx, (${CONFIG}) FROM stats WHERE ${LOSSES}`);
  if (rows.length === 0) return [];
  // Ranking the apps changes no figure, so what it reads does not count.
  const measuring = queries.map((sql) => sql.replaceAll('th_app_rank', ''));
  const read = (await sqlLibrary(own)).engineNamesBehind(measuring);
  const unread = SOURCES.filter(({ tables }) => !read.some((name) => tables.test(name)));
  const bearing = rows.filter(([stat, index, config]) => {
    if (!String(stat).startsWith('traced_buf_'))
      return !unread.some(({ losses }) => losses.test(String(stat)));
    const writers = writersOf(Number(index), String(config));
    return writers.length === 0 || !writers.every((writer) => unread.some(({ name }) => name === writer));
  });
  return rows.map(([stat]) => String(stat)).filter((stat) => !bearing.some(([other]) => other === stat));
}
