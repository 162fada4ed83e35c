-- How fast the CPUs were going while a thread ran.
INCLUDE PERFETTO MODULE intervals.intersect;

-- Each CPU's frequency over time. A frequency stays in force until the next change, however long ago it was set.
CREATE PERFETTO TABLE th_cpu_frequency(
  id JOINID(counter.id), -- The sample that set it.
  cpu LONG,              -- The CPU's number.
  ts TIMESTAMP,          -- When it began.
  dur DURATION,          -- How long it lasted.
  khz DOUBLE,            -- The frequency.
  max_khz DOUBLE         -- The highest seen on that CPU, which may be below what it can do.
) AS
SELECT
  counter.id,
  cpu,
  ts,
  coalesce(lead(ts) OVER (PARTITION BY cpu ORDER BY ts), trace_end()) - ts AS dur,
  value AS khz,
  max(value) OVER (PARTITION BY cpu) AS max_khz
FROM cpu_counter_track
CROSS JOIN counter ON counter.track_id = cpu_counter_track.id
WHERE cpu_counter_track.type = 'cpu_frequency'
ORDER BY counter.id;

-- How fast the CPUs were going while each group of segments ran.
CREATE PERFETTO MACRO th_cpu_speed(
  segments TableOrSubquery -- Rows of (group_id, cpu, ts, dur) in which a thread was running.
)
-- Rows of (group_id, avg_freq_mhz, top_freq_pct, big_core_pct): the time-weighted frequency, that as a share of each CPU's
-- top frequency, and the share of time on cores faster than the slowest.
RETURNS TableOrSubquery AS (
  WITH
    _running AS MATERIALIZED (SELECT group_id AS id, cpu, ts, dur FROM $segments WHERE cpu IS NOT NULL),
    -- Phones number their little cores first. If a later one seems slower, it was only idle, and the sizes are unknown.
    _cores AS MATERIALIZED (
      SELECT min(max_khz) AS slowest, max(max_khz) AS fastest, (SELECT max_khz FROM th_cpu_frequency ORDER BY cpu) AS of_first FROM th_cpu_frequency
    )
  SELECT
    id_0 AS group_id,
    sum(khz * cut.dur) / sum(cut.dur) / 1e3 AS avg_freq_mhz,
    100.0 * sum(khz / max_khz * cut.dur) / sum(cut.dur) AS top_freq_pct,
    iif(fastest > slowest AND of_first = slowest, 100.0 * sum(iif(max_khz > slowest, cut.dur, 0)) / sum(cut.dur), NULL) AS big_core_pct
  FROM _interval_intersect!((_running, th_cpu_frequency), (cpu)) AS cut
  CROSS JOIN th_cpu_frequency ON th_cpu_frequency.id = id_1
  CROSS JOIN _cores
  GROUP BY id_0
);
