// The form that says what a replay leaves out.
import type {
  ReplayCategory,
  ReplayListedRecord,
  ReplayRequest,
  ReplaySession,
} from '../../schemas/generated/replay/replay.js';
import { html, type Content } from '../../services/analysis/html/html.js';
import { table } from '../../services/analysis/html/page.js';
import { distinct } from '../../services/platform/collections.js';
import { parsedOrText } from '../../services/platform/nesting.js';
import { button, checkbox, hidden, select } from '../kit/controls.js';
import type { Form } from '../kit/forms.js';
import { byteSize } from '../kit/parts.js';
import type { View } from '../kit/view.js';

const CATEGORIES: Record<ReplayCategory, string> = {
  messages: 'questions, findings, verdicts and conclusions',
  tools: 'Skill and SQL calls, with their tables',
  configuration: "the run's input, rules and versions",
  files: 'the HTML report',
  runtime: 'progress, timing and errors',
};

export interface Listed {
  records: ReplayListedRecord[];
  nextCursor?: string;
}

/** Not yet checked. One `record` may name several, with spaces between. */
export function requestIn(run: string, { fields, text }: Form): object {
  const session = parsedOrText(text('session') ?? '');
  const [harness, session_id] = Array.isArray(session) ? (session as unknown[]) : [];
  return {
    run,
    scope: text('session') ? 'session' : 'whole_run',
    harness,
    session_id,
    exclude_categories: fields.getAll('category'),
    exclude_records: fields.getAll('record').flatMap((ids) => ids.match(/\S+/g) ?? []),
  };
}

function recordTable({ records }: Listed, excluded: string[]): Content {
  const rows = records.map(({ id, kind, label, category, excerpt, bytes }) => [
    checkbox(html`${label} <span class="muted">${kind}</span>`, {
      name: 'record',
      value: id,
      checked: excluded.includes(id),
    }),
    category,
    excerpt,
    byteSize(bytes),
  ]);
  return html`<div class="tall records">${table(['Leave out', 'Category', 'Begins with', 'Size'], rows, 3)}</div>`;
}

export const sessionValue = ({ harness, session_id }: Partial<ReplaySession>): string | undefined =>
  harness && session_id && JSON.stringify([harness, session_id]);

/** A session is offered once a record of it has been listed. */
function sessionChoice(chosen: ReplayRequest, records: ReplayListedRecord[]): Content {
  const options = distinct([chosen, ...records].map(sessionValue)).map((value): [string, string] => [
    value,
    `only ${(JSON.parse(value) as string[]).join(' ')}`,
  ]);
  return (
    options.length > 0 &&
    select('Export', { name: 'session', value: sessionValue(chosen) }, [['', 'the whole run'], ...options])
  );
}

/** Records come a page at a time, and those that were ticked on another page ride along. */
export function choiceForm(view: View, chosen: ReplayRequest, listed?: Listed): Content {
  const { run, exclude_categories: categories = [], exclude_records: excluded = [] } = chosen;
  const records = listed?.records ?? [];
  const elsewhere = excluded.filter((id) => !records.some((record) => record.id === id));
  const listing = (text: string, cursor = ''): Content =>
    button(text, 'plain', {
      formaction: view.to(['runs', run, 'replay', 'records']),
      name: 'cursor',
      value: cursor,
    });
  return view.form({ action: view.to(['runs', run, 'replay']) }, [
    html`<fieldset><legend>Leave out</legend>${Object.entries(CATEGORIES).map(([value, words]) =>
      checkbox(html`${value} <span class="muted">${words}</span>`, {
        name: 'category',
        value,
        checked: categories.some((one) => one === value),
      }),
    )}</fieldset>`,
    sessionChoice(chosen, records),
    elsewhere.map((id) => hidden('record', id)),
    elsewhere.length > 0 &&
      html`<p>Also left out: ${elsewhere.length} of the records${listed && ' on other pages'}.</p>`,
    listed && recordTable(listed, excluded),
    html`<p class="muted">What rests on a record goes with it. Nothing is sent before you have seen the preview.</p>
      <div class="row">${[
        button('Prepare the preview'),
        !listed && listing('Choose single records'),
        listed?.nextCursor && listing('Next records', listed.nextCursor),
        listed && !listed.nextCursor && elsewhere.length > 0 && listing('First records'),
      ]}</div>`,
  ]);
}
