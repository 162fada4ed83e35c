import type { BenchmarkVerdict } from '../schemas/generated/gates/gates.js';
import type { DataEnvelope } from '../schemas/generated/skills.js';
import { isKept, type ArchivedRecord, type Gap, type KeptRecord } from '../services/replay/core/format.js';
import { element, fold, muted, type Child } from './dom.js';
import { prose } from './prose.js';
import type { Replay } from './replay.js';
import { evidenceView, toneOf, verdictView } from './tables.js';
import { citationLink, longText, structured, type Citation } from './text.js';
import { isChinese, say } from './words.js';

/** A longer body of a tool or an event starts folded. */
const SHORT_BODY = 600;
const ORDINARY = ['proposed', 'returned'];
/** Their labels are roles, which we have words for. */
const SPOKEN = ['message', 'conclusion'];

export const formatTime = (time: string): string =>
  new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: 'medium', timeStyle: 'medium' });

export const badge = (status: string): HTMLElement =>
  element('span', { className: `badge ${toneOf(status)}` }, say(status));

function bodyOf(replay: Replay, record: KeptRecord, cited?: Citation): Child {
  const { kind, body, media_type, category } = record;
  if (kind === 'evidence') {
    const envelope = JSON.parse(body) as DataEnvelope;
    return fold(
      say('Rows: {0}', envelope.data.rows.length),
      () => evidenceView(envelope, cited),
      cited !== undefined,
    );
  }
  if (kind === 'verdict') return verdictView(JSON.parse(body) as BenchmarkVerdict);
  if (media_type === 'text/html') {
    // With every restriction: no script, no origin and no navigation.
    const frame = element('iframe', { title: record.label });
    frame.setAttribute('sandbox', '');
    return fold(say('Open the report'), () => Object.assign(frame, { srcdoc: body }), true);
  }
  if (category === 'messages' && media_type === 'text/plain') return prose(replay, body);
  const view = (): Child => (media_type === 'application/json' ? structured(body) : longText('code', body));
  return body.length > SHORT_BODY
    ? fold([say('Details'), element('span', { className: 'excerpt' }, body.slice(0, 200))], view)
    : view();
}

/** A conclusion links each claim where it stands. Other findings list what they rest on. */
function supportOf(replay: Replay, { kind, rests_on = [] }: KeptRecord): Child {
  const ids = kind === 'finding' || kind === 'verdict' ? rests_on.filter((key) => key.startsWith('ev_')) : [];
  const links = ids.map((evidenceId, index) => citationLink(replay, { evidenceId }, String(index + 1)));
  return ids.length > 0 && muted(say('Evidence'), ' ', links);
}

function rawOf({ lines }: Replay, { raw_ref = '', raw_withheld }: KeptRecord): Child {
  if (raw_withheld) return muted(say('The original line is withheld: it holds an excluded record too.'));
  const line = lines.get(raw_ref);
  return (
    line !== undefined &&
    element(
      'div',
      { className: 'raw' },
      fold(say('Original log line'), () => longText('code', line)),
    )
  );
}

function headOf(record: KeptRecord): HTMLElement {
  const { kind, label, status, superseded, redacted, recorded_at, agent_id } = record;
  const marks = [
    !ORDINARY.includes(status ?? '') && status,
    superseded && 'earlier revision',
    redacted && 'secrets redacted',
  ];
  return element(
    'header',
    {},
    element('span', { className: 'kind' }, say(kind)),
    element('b', {}, SPOKEN.includes(kind) ? say(label) : label),
    marks.map((mark) => typeof mark === 'string' && badge(mark)),
    element(
      'span',
      { className: 'when' },
      [agent_id, recorded_at && formatTime(recorded_at)].filter(Boolean).join(' · '),
    ),
  );
}

/** A body that is not what its kind promises is shown as text. */
function safeBodyOf(replay: Replay, record: KeptRecord, cited?: Citation): Child {
  try {
    return bodyOf(replay, record, cited);
  } catch {
    return longText('code', record.body);
  }
}

export const card = (replay: Replay, record: KeptRecord, cited?: Citation): HTMLElement =>
  element(
    'div',
    { className: `record is-${record.kind}${record.label === 'user' ? ' by-user' : ''}` },
    headOf(record),
    safeBodyOf(replay, record, cited),
    record.status === 'unsupported' && muted(say('Some numbers here do not match their evidence.')),
    supportOf(replay, record),
    rawOf(replay, record),
  );

/** One label for neighbours that were all left out. */
export function gap(gaps: Gap[]): HTMLElement {
  const counts = new Map<string, number>();
  for (const { kind } of gaps) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  const list = (items: Iterable<string>): string => [...items].join(isChinese ? '、' : ', ');
  const kinds = list([...counts].map(([kind, count]) => (count > 1 ? `${say(kind)} × ${count}` : say(kind))));
  return element(
    'p',
    { className: 'gap' },
    say('Left out: {0} ({1})', kinds, list(new Set(gaps.map(({ reason }) => say(reason))))),
  );
}

/** Joins neighbouring gaps, and the parts of a conclusion. */
export function blocksOf(records: ArchivedRecord[]): (KeptRecord | Gap[])[] {
  const blocks: (KeptRecord | Gap[])[] = [];
  for (const record of records) {
    const last = blocks.at(-1);
    if (!isKept(record)) {
      if (Array.isArray(last)) last.push(record);
      else blocks.push([record]);
    } else if (
      last &&
      !Array.isArray(last) &&
      [last, record].every(({ kind }) => kind === 'conclusion') &&
      last.status === record.status
    ) {
      blocks[blocks.length - 1] = { ...last, body: `${last.body}\n${record.body}` };
    } else blocks.push(record);
  }
  return blocks;
}
