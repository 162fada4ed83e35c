import type { TraceMetadata } from '../../../schemas/generated/common.js';
import type { Diagnostic } from '../../../schemas/generated/skills.js';
import { formatValue } from '../format.js';
import type { Analysed } from '../skills/present.js';
import { evidence, type SpotLink } from './evidence-tables.js';
import { figures } from './figures.js';
import { html, type Content } from './html.js';
import { cards, folded, heading, list, note, page, section, table } from './page.js';

const MAX_CARDS = 4;

export const deviceLine = ({ deviceModel, androidVersion }: TraceMetadata = {}): string | undefined =>
  deviceModel && `${deviceModel}, Android ${androidVersion}`;

export function article(
  { skillName, summary, traceMetadata, metrics, diagnostics, envelopes, quality }: Analysed,
  { label, figure, link }: { label?: string; figure?: Content; link?: SpotLink },
): Content {
  const finding = ({ severity, message, suggestions, spot }: Diagnostic): Content =>
    note(severity === 'critical' ? 'bad' : 'wait', [message, ' ', spot && link?.(spot)], suggestions);
  const measured = metrics.flatMap(({ label, value, unit }) =>
    value === null ? [] : [{ label, value: formatValue(value, unit) }],
  );
  const incomplete = diagnostics.filter(({ id }) => id === 'trace_quality');
  const unsaid = quality.warnings.filter((text) => !incomplete.some(({ message }) => message.includes(text)));
  const others = diagnostics.filter(({ id, message }) => id !== 'trace_quality' && message !== summary);
  const remarks = others
    .filter(({ severity }) => severity === 'info')
    .map(({ message, suggestions = [], spot }) => [
      [message, ...suggestions, ''].join(' '),
      spot && link?.(spot),
    ]);
  const allMetrics = metrics.map(({ label, key, value, unit, missingReason }) => [
    label,
    key,
    value === null ? missingReason : formatValue(value, unit),
  ]);
  const headlined = diagnostics.find(({ message }) => message === summary)?.spot;
  const app = traceMetadata.appPackage;
  const answer = summary.startsWith(`${app}: `) ? summary.slice(`${app}: `.length) : summary;
  return html`<article>
    ${heading([skillName, app].filter(Boolean).join(' of '), answer.charAt(0).toUpperCase() + answer.slice(1), [label, deviceLine(traceMetadata)])} ${headlined && link?.(headlined)} ${incomplete.map(finding)} ${cards(measured.slice(0, MAX_CARDS))}
    ${figure}${figures(envelopes, link)}
    ${section('Findings', others.filter(({ severity }) => severity !== 'info').map(finding))}
    ${section('Notes', list([...remarks, ...unsaid]))}
    ${section('Evidence', [metrics.length > 0 && folded('All metrics', table(['Metric', 'Key', 'Value'], allMetrics)), evidence(envelopes, link)])}
  </article>`;
}

/** One trace's page, with an article for each Skill that was run on it. */
export const analysisPage = (label: string, analyses: Analysed[]): string =>
  page(
    `Analysis of ${label}`,
    analyses.map((analysed) => article(analysed, { label })),
  );
