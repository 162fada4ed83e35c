import { article } from '../../../analysis/html/analysis-page.js';
import type { SpotLink } from '../../../analysis/html/evidence-tables.js';
import { pageWithFlames } from '../../../analysis/html/flame-script.js';
import { html, type Content } from '../../../analysis/html/html.js';
import { heading, list, section } from '../../../analysis/html/page.js';
import type { Overview } from './overview.js';

/** An overview under its worst finding. `extras` are further figures, by Skill. */
export function overviewBody(
  { worst, guide, reports, asides, failures }: Overview,
  extras: Map<string, Content>,
  { label, link }: { label?: string; link?: SpotLink },
): Content {
  const spot = worst?.spot && link?.(worst.spot);
  const lead =
    worst &&
    html`<article>${heading(`The worst finding, from ${reports[0]?.skillName}`, worst.message, [label])}${list(worst.suggestions ?? [])}${spot && html`<p>${spot}</p>`}</article>`;
  return [
    lead,
    guide?.headline && html`<article>${heading('Overview', guide.headline, [label])}</article>`,
    reports.map((analysed) => article(analysed, { label, link, figure: extras.get(analysed.skillId) })),
    section('Also measured', list(asides.map(({ skillName, summary }) => `${skillName}: ${summary}`))),
    section('Not measured', list(guide?.missing ?? [])),
    section('Skills to run next', list(guide?.suggested ?? [])),
    section('Could not be checked', list(failures.map(({ skillId, reason }) => `${skillId}: ${reason}`))),
  ];
}

export const overviewPage = (label: string, overview: Overview, extras: Map<string, Content>): string =>
  pageWithFlames(`Analysis of ${label}`, overviewBody(overview, extras, { label }));
