import type { AnswerBody } from '../../../schemas/generated/agent/results.js';
import { CITATION, Evidence, type Citation } from '../../analysis/evidence/citations.js';
import { UNSUPPORTED } from '../../analysis/evidence/claims.js';
import { counted } from '../../analysis/format.js';
import { evidence } from '../../analysis/html/evidence-tables.js';
import { figures } from '../../analysis/html/figures.js';
import { html, type Content } from '../../analysis/html/html.js';
import { list, note, page, section, table, toned } from '../../analysis/html/page.js';

const MARKS = Object.values(UNSUPPORTED);
const INLINE = new RegExp(
  String.raw`\\(.)|${CITATION.source}|\*\*([^*]+)\*\*|\x60([^\x60]+)\x60|\[[^[\]]{1,12}]`,
  'g',
);

/** The little of Markdown that an answer uses. All else stays text. */
function render(markdown: string, numberOf: (citation: Citation) => number): Content {
  function inline(text: string): Content {
    const parts: Content[] = [];
    let copied = 0;
    for (const match of text.matchAll(INLINE)) {
      const [found, escaped, evidenceRefId, row, column = '', bold, code] = match;
      const { index } = match;
      const cited = evidenceRefId && numberOf({ evidenceRefId, rowIndex: Number(row), column });
      const styled = [
        cited && html`<sup><a href="#cell-${cited}">[${cited}]</a></sup>`,
        bold && html`<b>${inline(bold)}</b>`,
        code && html`<code>${code}</code>`,
        MARKS.includes(found) && toned('bad', found),
      ].find(Boolean);
      parts.push(text.slice(copied, index), styled ?? escaped ?? found);
      copied = index + found.length;
    }
    return [parts, text.slice(copied)];
  }

  return markdown.split('\n').map((line) => {
    const [, indent, marker = '', text = ''] = /^( *)(#{1,6} |[-*] )?(.*)$/s.exec(line) ?? [];
    if (marker.startsWith('#')) return html`<h2>${inline(text)}</h2>`;
    if (!marker) return text && html`<p>${inline(text)}</p>`;
    return indent
      ? html`<div class="muted" style="margin-left: 1.5em">${list([inline(text)])}</div>`
      : list([inline(text)]);
  });
}

export interface AnswerView extends Pick<
  AnswerBody,
  'conclusion' | 'resultContract' | 'claimVerificationResult'
> {
  query: string;
  traceLabel: string;
  /** Absent when the built-in analyst answered. */
  model?: string;
}

export function answerPage({
  query,
  traceLabel,
  model,
  conclusion,
  resultContract,
  claimVerificationResult: checked,
}: AnswerView): string {
  const tables = new Evidence(resultContract.dataEnvelopes);
  const cited = new Map<string, Citation>();
  const text = render(conclusion, (citation) => {
    const key = JSON.stringify(citation);
    return [...cited.set(key, citation).keys()].indexOf(key) + 1;
  });
  const cells = [...cited.values()].map((citation, index) => {
    const cell = tables.cell(citation);
    const value = cell ? String(cell.value ?? 'null') : toned('bad', 'no such cell');
    return [
      html`<span id="cell-${index + 1}">[${index + 1}]</span>`,
      cell?.envelope.display.title ?? citation.evidenceRefId,
      String(citation.rowIndex),
      citation.column,
      value,
    ];
  });
  const author = model ? `Written by ${model}` : 'Written by the built-in analyst, with no model';
  const tally = `${counted(checked.checkedClaimCount, 'claim')} checked, ${checked.unsupportedClaimCount} unsupported`;
  return page(
    query,
    html`<header><p class="muted">${traceLabel}</p><h1>${query}</h1><p class="muted">${author} · ${tally}</p></header>
      ${
        checked.issues.length > 0 &&
        note(
          'bad',
          'The evidence does not bear out the marked statements.',
          checked.issues.map(({ message }) => message),
        )
      }
      <section>${text}</section>
      ${figures(tables.all().filter(({ meta }) => meta.traceSide !== 'reference'))}
      ${section('Cited cells', cells.length > 0 && table(['', 'Table', 'Row', 'Column', 'Value'], cells))}
      ${section('Evidence', evidence(tables.all()))}`,
  );
}
