import type { AnswerBody } from '../../../schemas/generated/agent/results.js';
import type { DataEnvelope } from '../../../schemas/generated/skills.js';
import { CITATION, citationText, Evidence, type Citation } from '../../analysis/evidence/citations.js';
import { UNSUPPORTED } from '../../analysis/evidence/claims.js';
import { counted } from '../../analysis/format.js';
import { evidence, rowsTable, type SpotLink } from '../../analysis/html/evidence-tables.js';
import { figures } from '../../analysis/html/figures.js';
import { html, type Content } from '../../analysis/html/html.js';
import { list, note, page, section, toned, type Say } from '../../analysis/html/page.js';
import { distinct, groupBy } from '../../platform/collections.js';
import { sayIn } from './chinese/index.js';
import { columnLabel, isStatement, labelOf } from './claims/labels.js';
import { UNCONFIRMED } from './claims/problems.js';
import type { Language } from './wording.js';

const MARKS = Object.values(UNSUPPORTED);
const DOUBTS = Object.values(UNCONFIRMED);
const INLINE = new RegExp(
  String.raw`\\(.)|${CITATION.source}|\*\*([^*]+)\*\*|\x60([^\x60]+)\x60|\[[^[\]]{1,12}]`,
  'g',
);

/** The little of Markdown that an answer uses. All else stays text. */
function render(markdown: string, linkTo: (citation: Citation) => Content): Content {
  function inline(text: string): Content {
    const parts: Content[] = [];
    let copied = 0;
    for (const match of text.matchAll(INLINE)) {
      const [found, escaped, evidenceRefId, row, column = '', bold, code] = match;
      const { index } = match;
      const styled = [
        evidenceRefId && linkTo({ evidenceRefId, rowIndex: Number(row), column }),
        bold && html`<b>${inline(bold)}</b>`,
        code && html`<code>${code}</code>`,
        MARKS.includes(found) && toned('bad', found),
        DOUBTS.includes(found) && toned('wait', found),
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
    return indent ? html`<div class="muted nested">${list([inline(text)])}</div>` : list([inline(text)]);
  });
}

export interface AnswerView extends Pick<
  AnswerBody,
  'conclusion' | 'resultContract' | 'claimSupport' | 'claimVerificationResult'
> {
  query: string;
  traceLabel: string;
  language: Language;
  /** Absent when the built-in analyst answered. */
  model?: string;
}

/** A table with its title, caption and headings in the language. Its cells are evidence, and stay. */
function shownIn(language: Language, envelope: DataEnvelope): DataEnvelope {
  if (language === 'en') return envelope;
  const say = sayIn(language);
  const { title, columns, figure } = envelope.display;
  const display = {
    ...envelope.display,
    title: say(title),
    // A column's name holds its unit, and is what its SQL calls it.
    columns: columns.map((column) => ({
      ...column,
      label: `${columnLabel(column, language)} (${column.name})`,
    })),
    figure: figure && { ...figure, caption: figure.caption && say(figure.caption) },
  };
  return { ...envelope, display };
}

/** Each table's cited rows, with each citation's number on its cell. */
function citedRows(tables: Evidence, citations: Citation[], say: Say, link?: SpotLink): Content {
  const numbered = citations.map((citation, index) => ({
    ...citation,
    number: index + 1,
    cell: tables.cell(citation),
  }));
  const marked = (number: number, text: Content): Content =>
    html`<mark id="cell-${number}"><b>[${number}]</b>&nbsp;${text}</mark>`;
  const missing = numbered
    .filter(({ cell }) => !cell)
    .map(({ number, ...citation }) => [
      marked(number, citationText(citation)),
      ' ',
      toned('bad', say('no such cell')),
    ]);
  const found = tables.all().flatMap((envelope) => {
    const own = numbered.filter(({ cell }) => cell?.envelope === envelope);
    const byRow = groupBy(own, ({ rowIndex }) => String(rowIndex));
    const rowIndexes = distinct(own.map(({ rowIndex }) => rowIndex)).sort((a, b) => a - b);
    const rows = rowsTable(envelope, rowIndexes, link, (rowIndex, name) => {
      const cited = byRow.get(String(rowIndex))?.find(({ column }) => column === name);
      return cited && marked(cited.number, String(cited.cell?.value ?? 'null'));
    });
    const share = say(`${rowIndexes.length} of ${counted(envelope.data.rows.length, 'row')}`);
    return rows ? html`<h3>${envelope.display.title} <span class="muted">${share}</span></h3>${rows}` : [];
  });
  return [found, list(missing)];
}

/** Why each partial claim is so. */
export const doubtsIn = (claims: AnswerBody['claimSupport']): string[] =>
  claims.flatMap(({ supportLevel, reason }) => (supportLevel === 'partial' && reason?.message) || []);

/** Who wrote the answer, and how its check went. */
export function answerByline({
  model,
  language,
  claimSupport,
  claimVerificationResult: checked,
}: AnswerView): string {
  const doubts = doubtsIn(claimSupport).length;
  const author = model ? `Written by ${model}` : 'Written by the built-in analyst, with no model';
  const check = `${counted(checked.checkedClaimCount, 'claim')} checked, ${checked.unsupportedClaimCount} unsupported${doubts > 0 ? `, ${doubts} unconfirmed` : ''}`;
  return [author, check].map(sayIn(language)).join(' · ');
}

/** `between` stands after the text, and before what it rests on. */
export function answerBody(
  { conclusion, language, resultContract, claimSupport, claimVerificationResult: { issues } }: AnswerView,
  between?: Content,
  link?: SpotLink,
): Content {
  const tables = new Evidence(resultContract.dataEnvelopes);
  const shown = new Evidence(tables.all().map((envelope) => shownIn(language, envelope)));
  const say = sayIn(language);
  const cited = new Map<string, Citation>();
  const text = render(conclusion, (citation) => {
    const key = JSON.stringify(citation);
    const number = [...cited.set(key, citation).keys()].indexOf(key) + 1;
    const cell = tables.cell(citation);
    const label =
      cell && !isStatement(cell) && html` <span class="muted">(${labelOf(cell, language)})</span>`;
    return html`<sup><a href="#cell-${number}">[${number}]</a></sup>${label}`;
  });
  const doubts = doubtsIn(claimSupport);
  return [
    issues.length > 0 &&
      note(
        'bad',
        say('The evidence does not bear out the marked statements.'),
        issues.map(({ message }) => message),
      ),
    html`<section>${text}</section>`,
    doubts.length > 0 &&
      note('wait', say('Read the unconfirmed figures against their cells.'), distinct(doubts)),
    between,
    figures(
      shown.all().filter(({ meta }) => meta.traceSide !== 'reference'),
      link,
      say,
    ),
    section(
      say('Cited cells'),
      citedRows(shown, [...cited.values()], say, link),
      say('Each is marked in its row.'),
    ),
    section(say('Evidence'), evidence(shown.all(), link, say)),
  ];
}

export const answerPage = (answer: AnswerView): string =>
  page(
    answer.query,
    [
      html`<header><p class="muted">${answer.traceLabel}</p><h1>${answer.query}</h1><p class="muted">${answerByline(answer)}</p></header>`,
      answerBody(answer),
    ],
    undefined,
    answer.language,
  );
