import type { DataEnvelope, Figure } from '../../../schemas/generated/skills.js';
import type { Cell } from '../engine/rpc.js';
import { formatNumber, formatValue } from '../format.js';
import { toRows } from '../skills/rows.js';
import { sum } from '../statistics.js';
import { bars, frameChart, legend } from './charts.js';
import { linkedTable, linksOf, type SpotLink } from './evidence-tables.js';
import type { Content } from './html.js';
import { asItIs, section, type Say, type Tone } from './page.js';

const MAX_BARS = 12;
const MAX_TIMELINE_ROWS = 24;
const MAX_LATE_FRAMES = 8;
const WAITS = /_wait$|^(io|uninterruptible|binder|lock|gc|sleep|gpu_fence)$/;
const NOT_THE_APP = /^(idle|launch_delay|present|unknown)$/;

type Rows = Record<string, Cell>[];

/** A table of several launches is drawn for the first, which the metrics are of. */
const firstLaunch = (rows: Rows): Rows => rows.filter((row) => row.startup_id === rows[0]?.startup_id);

export interface Part {
  label: string;
  ms: number;
  sharePct: number;
  tone: Tone;
}

function partsOf(rows: Rows): Part[] {
  const toneOf = (cause: string): Tone =>
    WAITS.test(cause) ? 'wait' : NOT_THE_APP.test(cause) ? 'idle' : 'main';
  return firstLaunch(rows)
    .map((row) => ({
      label: String(row.part),
      ms: Number(row.ttid_ms ?? row.dur_ms),
      sharePct: Number(row.share_pct),
      tone: toneOf(String(row.cause)),
    }))
    .filter(({ ms }) => ms > 0);
}

function breakdown(rows: Rows, say: Say): Content {
  const parts = partsOf(rows);
  const rest = parts.splice(MAX_BARS);
  if (rest.length > 0) {
    parts.push({
      label: `${rest.length} smaller parts`,
      ms: sum(rest.map(({ ms }) => ms)),
      sharePct: sum(rest.map(({ sharePct }) => sharePct)),
      tone: 'idle',
    });
  }
  const key: [Tone, string][] = [
    ['main', 'working'],
    ['wait', 'waiting'],
    ['idle', 'the system, idle or other'],
  ];
  return [
    bars(
      parts.map(({ label, ms, sharePct, tone }) => ({
        label: say(label),
        size: ms,
        tone,
        text: `${formatValue(ms, 'ms')} · ${sharePct.toFixed(0)}%`,
      })),
    ),
    legend(key, say),
  ];
}

function timeline(rows: Rows, say: Say): Content {
  const all = firstLaunch(rows);
  const longest = new Set(
    all.toSorted((a, b) => Number(b.dur_ms) - Number(a.dur_ms)).slice(0, MAX_TIMELINE_ROWS),
  );
  const toBar = ({ name, thread, offset_ms, dur_ms }: Rows[number]) => ({
    label: String(name),
    start: Number(offset_ms),
    size: Number(dur_ms),
    text: formatValue(Number(dur_ms), 'ms'),
    tone: thread === 'RenderThread' ? ('second' as const) : ('main' as const),
  });
  const key: [Tone, string][] = [
    ['main', 'main thread'],
    ['second', 'render thread'],
  ];
  return [bars(all.filter((row) => longest.has(row)).map(toBar), 'ms'), legend(key, say)];
}

function toneOfBlame(blame: Cell | undefined): Tone {
  if (blame == null) return 'main';
  if (blame === 'app') return 'bad';
  return blame === 'compositor' || blame === 'dropped' ? 'second' : 'wait';
}

function frames(rows: Rows, say: Say): Content {
  const key: [Tone, string][] = [
    ['main', 'on time'],
    ['bad', 'missed by the app'],
    ['second', 'compositor or dropped'],
    ['wait', 'only delayed, or unclassified'],
    ['good', 'deadline'],
  ];
  return [
    frameChart(
      rows.map(({ offset_ms, dur_ms, budget_ms, blame }) => ({
        ms: Number(dur_ms),
        budgetMs: budget_ms == null ? undefined : Number(budget_ms),
        tone: toneOfBlame(blame),
        tooltip: `${formatNumber(Number(dur_ms))} ms, at ${formatNumber(Number(offset_ms) / 1000)} s`,
      })),
    ),
    legend(key, say),
  ];
}

const lateFrames = (rows: Rows, say: Say, links: Content[]): Content =>
  linkedTable(
    ['Frame', 'At (s)', 'Late by (ms)', 'Took (ms)', 'Reason', 'Largest part', 'In'].map(say),
    rows
      .slice(0, MAX_LATE_FRAMES)
      .map((row) => [
        row.frame_id?.toString(),
        row.at_s,
        row.overrun_ms,
        row.dur_ms,
        row.reason_code,
        row.largest_part && say(String(row.largest_part)),
        row.slice,
      ]),
    links,
  );

/** Each kind, with the columns that it needs. They are drawn in this order. */
const FIGURES: {
  kind: Figure['kind'];
  columns: string[];
  draw: (rows: Rows, say: Say, links: Content[]) => Content;
}[] = [
  { kind: 'timeline', columns: ['name', 'offset_ms', 'dur_ms'], draw: timeline },
  { kind: 'breakdown', columns: ['part', 'share_pct', 'dur_ms'], draw: breakdown },
  { kind: 'frames', columns: ['offset_ms', 'dur_ms', 'budget_ms'], draw: frames },
  { kind: 'late_frames', columns: ['overrun_ms', 'reason_code'], draw: lateFrames },
];

/** A table that chose no figure, such as a query's or a stored one, gets any whose columns it has, uncaptioned. */
const drawable = (envelopes: DataEnvelope[]) =>
  FIGURES.flatMap(({ kind, columns, draw }) =>
    envelopes
      .filter(({ display }) => (display.figure?.kind ?? kind) === kind)
      .filter(({ data }) => data.rows.length > 0 && columns.every((name) => data.columns.includes(name)))
      .map((envelope) => ({ kind, draw, envelope, rows: toRows(envelope.data) })),
  );

export const figures = (envelopes: DataEnvelope[], link?: SpotLink, say: Say = asItIs): Content =>
  drawable(envelopes).map(({ draw, envelope, rows }) => {
    const links = linksOf(envelope, [...rows.slice(0, MAX_LATE_FRAMES).keys()], link);
    return section(envelope.display.title, draw(rows, say, links), envelope.display.figure?.caption);
  });

export const breakdownOf = (envelopes: DataEnvelope[]): Part[] =>
  drawable(envelopes).flatMap(({ kind, rows }) => (kind === 'breakdown' ? partsOf(rows) : []));
