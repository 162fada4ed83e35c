-- Interrupt handlers, and the time that they took from each CPU.
INCLUDE PERFETTO MODULE linux.irqs;
INCLUDE PERFETTO MODULE tracehound.system;

-- Each run of an interrupt handler. One with no end lost its exit event, and is left out.
CREATE PERFETTO TABLE th_irqs(
  id JOINID(slice.id), -- Its slice.
  ts TIMESTAMP,        -- When it began.
  dur DURATION,        -- How long it lasted.
  name STRING,         -- The interrupt's name.
  is_soft BOOL,        -- Whether it is a soft interrupt.
  cpu LONG             -- The CPU's number.
) AS
WITH tracks AS MATERIALIZED (SELECT id, cpu FROM cpu_track WHERE type IN ('cpu_irq', 'cpu_softirq'))
SELECT irq.id, irq.ts, irq.dur, irq.name, is_soft_irq AS is_soft, tracks.cpu
FROM linux_irqs AS irq
CROSS JOIN slice ON slice.id = irq.id
JOIN tracks ON tracks.id = slice.track_id
WHERE irq.dur >= 0;

-- The time that interrupts took from each CPU. A hard interrupt can arrive during a soft one; these spans do not overlap,
-- so that time counts once.
CREATE PERFETTO TABLE th_irq_time(
  id JOINID(th_irqs.id), -- The handler's run.
  cpu LONG,              -- The CPU's number.
  ts TIMESTAMP,          -- When it began.
  dur DURATION           -- How long it lasted.
) AS
SELECT id, cpu, max(ts, covered_until) AS ts, ts + dur - max(ts, covered_until) AS dur
FROM (
  SELECT *, coalesce(max(ts + dur) OVER (PARTITION BY cpu ORDER BY ts, dur DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING), ts) AS covered_until
  FROM th_irqs
)
WHERE ts + dur > max(ts, covered_until);
