import type { TraceMetadata } from '../../../schemas/generated/common.js';
import type { Diagnostic } from '../../../schemas/generated/skills.js';
import { formatValue } from '../format.js';
import type { Overview } from '../overview.js';
import type { Analysed } from '../skills/present.js';
import { evidence } from './evidence-tables.js';
import { figures } from './figures.js';
import { pageWithFlames } from './flame-script.js';
import { html, type Content } from './html.js';
import { cards, folded, heading, list, note, page, section, table } from './page.js';

const MAX_CARDS = 4;

export const deviceLine = ({ deviceModel, androidVersion }: TraceMetadata = {}): string | undefined =>
  deviceModel && `${deviceModel}, Android ${androidVersion}`;

const finding = ({ severity, message, suggestions }: Diagnostic): Content =>
  note(severity === 'critical' ? 'bad' : 'wait', message, suggestions);

function article(
  label: string,
  { skillName, summary, traceMetadata, metrics, diagnostics, envelopes, quality }: Analysed,
  figure?: Content,
): Content {
  const measured = metrics.flatMap(({ label, value, unit }) =>
    value === null ? [] : [{ label, value: formatValue(value, unit) }],
  );
  const incomplete = diagnostics.filter(({ id }) => id === 'trace_quality');
  const unsaid = quality.warnings.filter((text) => !incomplete.some(({ message }) => message.includes(text)));
  const others = diagnostics.filter(({ id, message }) => id !== 'trace_quality' && message !== summary);
  const remarks = others
    .filter(({ severity }) => severity === 'info')
    .map(({ message, suggestions = [] }) => [message, ...suggestions].join(' '));
  const allMetrics = metrics.map(({ label, key, value, unit, missingReason }) => [
    label,
    key,
    value === null ? missingReason : formatValue(value, unit),
  ]);
  const app = traceMetadata.appPackage;
  const answer = summary.startsWith(`${app}: `) ? summary.slice(`${app}: `.length) : summary;
  return html`<article>
    ${heading([skillName, app].filter(Boolean).join(' of '), answer.charAt(0).toUpperCase() + answer.slice(1), [label, deviceLine(traceMetadata)])} ${incomplete.map(finding)} ${cards(measured.slice(0, MAX_CARDS))}
    ${figure}${figures(envelopes)}
    ${section('Findings', others.filter(({ severity }) => severity !== 'info').map(finding))}
    ${section('Notes', list([...remarks, ...unsaid]))}
    ${section('Evidence', [metrics.length > 0 && folded('All metrics', table(['Metric', 'Key', 'Value'], allMetrics)), evidence(envelopes)])}
  </article>`;
}

/** One trace's page, with an article for each Skill that was run on it. */
export const analysisPage = (label: string, analyses: Analysed[]): string =>
  page(
    `Analysis of ${label}`,
    analyses.map((analysed) => article(label, analysed)),
  );

/** The same for an overview, under its worst finding. `extras` are further figures, by Skill. */
export function overviewPage(
  label: string,
  { worst, guide, reports, asides, failures }: Overview,
  extras = new Map<string, Content>(),
): string {
  const lead =
    worst &&
    html`<article>${heading(`The worst finding, from ${reports[0]?.skillName}`, worst.message, [label])}${list(worst.suggestions ?? [])}</article>`;
  return pageWithFlames(`Analysis of ${label}`, [
    lead,
    guide?.headline && html`<article>${heading('Overview', guide.headline, [label])}</article>`,
    reports.map((analysed) => article(label, analysed, extras.get(analysed.skillId))),
    section('Also measured', list(asides.map(({ skillName, summary }) => `${skillName}: ${summary}`))),
    section('Not measured', list(guide?.missing ?? [])),
    section('Skills to run next', list(guide?.suggested ?? [])),
    section('Could not be checked', list(failures.map(({ skillId, reason }) => `${skillId}: ${reason}`))),
  ]);
}
