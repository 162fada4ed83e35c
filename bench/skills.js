import { readData } from '../test/support/real-data.js';
import { distinctCopy, median, report, timed } from './measure.js';

const ROUNDS = 3;
const TRACE = 'traces/ms-android12-cpu-sched-stack.pftrace';

export async function skills({ url, client }) {
  console.log(
    `Each Skill on a fresh instance of the 39-second trace, against the upload that loads it; the median of ${ROUNDS}`,
  );
  const content = readData(TRACE);
  const { skills: listed } = await (await fetch(`${url}/api/skills`)).json();

  /** The upload leaves the trace loaded, with none of the Skill's tables built. */
  async function onFreshInstance(work) {
    let traceId;
    const load = await timed(async () => (traceId = await client.upload(distinctCopy(content))));
    let result;
    const time = await timed(async () => (result = await work(traceId)));
    await fetch(`${url}/api/traces/${traceId}`, { method: 'DELETE' });
    return { load, time, result };
  }

  // This also warms the engine up.
  const { result: busiest } = await onFreshInstance((traceId) =>
    client.post('/api/perfetto-sql/sql', {
      traceId,
      sql: `SELECT utid, trace_start(), trace_end() FROM sched JOIN thread USING (utid)
            WHERE NOT is_idle GROUP BY utid ORDER BY count() DESC LIMIT 1`,
    }),
  );
  const [[utid, start_ts, end_ts]] = busiest.rows;
  // These two would otherwise refuse, or have nothing to follow.
  const params = { trace_section: { section: '%' }, critical_path: { utid, start_ts, end_ts } };

  const loads = [];
  const times = new Map();
  for (const { id } of listed.filter(({ type }) => !['pipeline_definition', 'comparison'].includes(type))) {
    const own = [];
    for (let round = 0; round < ROUNDS; round++) {
      const { load, time } = await onFreshInstance((traceId) =>
        client.post(`/api/skills/execute/${id}`, { traceId, params: params[id] }),
      );
      loads.push(load);
      own.push(time);
    }
    times.set(id, median(own));
  }

  const load = median(loads);
  report('load', load, 'ms');
  for (const [id, time] of [...times].sort(([, a], [, b]) => b - a))
    report(`${id}, ${time.toFixed(0)} ms`, time / load, 'times', { atMost: 3 });
}
