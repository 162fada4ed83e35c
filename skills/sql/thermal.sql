-- Temperatures, and the limits that the kernel put on CPU frequency.
INCLUDE PERFETTO MODULE tracehound.system;

-- Each reading of each thermal zone, in force until the next.
CREATE PERFETTO TABLE th_temperatures(
  zone STRING,    -- The zone's name.
  ts TIMESTAMP,   -- When it was read.
  dur DURATION,   -- The time until the next reading, or -1 for the last.
  celsius DOUBLE, -- The temperature.
  kind STRING,    -- skin, battery or chip.
  hot_c LONG      -- Where Android devices typically begin to throttle. Vendors set their own trip points.
) AS
WITH
  zones AS MATERIALIZED (
    SELECT id, extract_arg(dimension_arg_set_id, 'thermal_zone') AS zone, iif(type = 'thermal_temperature', 1000.0, 1.0) AS per_degree
    FROM counter_track WHERE type IN ('thermal_temperature', 'thermal_temperature_sys', 'acpm_thermal_temperature')
  ),
  readings AS (
    SELECT zone, ts, dur, value / per_degree AS celsius,
      CASE WHEN zone LIKE '%skin%' THEN 'skin' WHEN zone LIKE '%batt%' THEN 'battery' ELSE 'chip' END AS kind
    FROM th_samples_of!(zones) AS sample
    JOIN zones ON zones.id = sample.track_id
    -- Some vendors publish charge levels, voltages and currents as thermal zones.
    WHERE lower(zone) != 'soc' AND zone NOT LIKE '%vbat%' AND zone NOT LIKE '%ibat%' AND zone NOT LIKE '%bcl%'
  )
SELECT *, CASE kind WHEN 'skin' THEN 43 WHEN 'battery' THEN 45 ELSE 90 END AS hot_c
FROM readings
-- A sensor that is switched off reads far outside this.
WHERE celsius BETWEEN -35 AND 150;

-- Each limit that the kernel put on CPU frequency.
CREATE PERFETTO TABLE th_frequency_limits(
  id JOINID(counter.id), -- The sample that set it.
  cpu LONG,              -- The first CPU of the cluster, on which the kernel reports the limit.
  ts TIMESTAMP,          -- When it began.
  dur DURATION,          -- The time until the next limit, or -1 for the last.
  limit_khz DOUBLE,      -- The limit.
  top_khz LONG,          -- The highest frequency known for that CPU.
  is_capped BOOL         -- Whether the limit is under 90% of that.
) AS
WITH
  limits AS MATERIALIZED (SELECT id, cpu FROM cpu_counter_track WHERE type = 'cpu_max_frequency_limit'),
  tops AS MATERIALIZED (
    SELECT limits.id, limits.cpu, max(
      coalesce((SELECT max(freq) FROM cpu_available_frequencies AS known WHERE known.cpu = limits.cpu), 0),
      (SELECT max(value) FROM cpu_counter_track AS track CROSS JOIN counter ON counter.track_id = track.id
        WHERE track.cpu = limits.cpu AND track.type IN ('cpu_frequency', 'cpu_max_frequency_limit'))
    ) AS top_khz
    FROM limits
  )
SELECT sample.id, cpu, ts, dur, value AS limit_khz, top_khz, value < 0.9 * top_khz AS is_capped
FROM th_samples_of!(limits) AS sample
JOIN tops ON tops.id = sample.track_id;
