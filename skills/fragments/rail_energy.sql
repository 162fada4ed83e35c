-- After requested_scope.sql: each power rail's energy in that range. Rails count microjoules since boot; energy is
-- taken to be spread evenly between two samples, and a counter that falls was reset.
rails AS MATERIALIZED (
  SELECT track_id AS id, coalesce(friendly_name, raw_power_rail_name, power_rail_name) AS rail,
    lower(power_rail_name || ' ' || coalesce(subsystem_name, '')) AS words
  FROM android_power_rails_metadata
),
rail_energy AS MATERIALIZED (
  SELECT rail,
    CASE
      WHEN words GLOB '*cpu*' THEN 'cpu'
      WHEN words GLOB '*gpu*' OR words GLOB '*g3d*' THEN 'gpu'
      WHEN words GLOB '*disp*' THEN 'display'
      WHEN words GLOB '*cam*' THEN 'camera'
      WHEN words GLOB '*modem*' OR words GLOB '*radio*' OR words GLOB '*mmwave*' OR words GLOB '*cellular*' THEN 'cellular'
      WHEN words GLOB '*wifi*' OR words GLOB '*wlan*' THEN 'wifi'
      WHEN words GLOB '*ddr*' OR words GLOB '*memory.interface*' THEN 'memory'
      WHEN words GLOB '*gps*' OR words GLOB '*gnss*' THEN 'location'
      ELSE 'other'
    END AS subsystem,
    sum((next_value - value) * part / dur) / 1e3 AS energy_mj,
    1e6 * sum((next_value - value) * part / dur) / sum(part) AS avg_mw,
    1e6 * max((next_value - value) / dur) AS peak_mw,
    sum(part) / 1e6 AS measured_ms
  FROM (SELECT sample.*, th_dur_between!(ts, dur, lo, hi) AS part FROM asked CROSS JOIN th_samples_of!(rails) AS sample)
  JOIN rails ON rails.id = track_id
  WHERE part > 0 AND next_value >= value
  GROUP BY track_id
)
