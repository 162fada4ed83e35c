-- The readings of each battery.
INCLUDE PERFETTO MODULE tracehound.system;

-- Each reading of a battery, in force until the next.
CREATE PERFETTO TABLE th_battery_readings(
  battery STRING, -- The battery's name. It is empty for a phone's only one.
  name STRING,    -- What was read, such as capacity_pct, charge_uah or current_ua.
  ts TIMESTAMP,   -- When it was read.
  dur DURATION,   -- The time until the next reading, or -1 for the last.
  value DOUBLE    -- The reading.
) AS
WITH
  tracks AS MATERIALIZED (
    SELECT id, coalesce(regexp_extract(name, '^batt\.(.+)\.\w+$'), '') AS battery, regexp_extract(name, '(\w+)$') AS name
    FROM counter_track WHERE name GLOB 'batt.*'
  )
SELECT battery, name, ts, dur, value FROM th_samples_of!(tracks) AS sample JOIN tracks ON tracks.id = track_id
-- Android's own reading is of all batteries together, so the kernel's named ones would count twice beside it.
WHERE battery = '' OR name NOT IN (SELECT name FROM tracks WHERE battery = '');
