// The links and badges by which these pages lead to each other.
import { Type } from 'typebox';
import type { AlertState } from '../../schemas/generated/gates/alerts.js';
import type { Build } from '../../schemas/generated/gates/builds.js';
import { createGate, type Gate } from '../../schemas/generated/gates/gates.js';
import { html, type Content, type Html } from '../../services/analysis/html/html.js';
import { shortCommit, VERDICT_TONES, VERDICT_WORDS } from '../../services/gates/core/index.js';
import { button, filters, hidden, input, linkButton, type Emphasis } from '../kit/controls.js';
import { badge, link } from '../kit/parts.js';
import type { View } from '../kit/view.js';

export const BENCHMARKS_ON_A_PAGE = 40;
/** A step takes two runs on each side of it. */
export const RUNS_THAT_TELL = 4;
/** How many builds a trend's page offers to show. */
export const TREND_LIMITS = { few: 30, usual: 100, most: 500 };

/** The query of a page that lists benchmarks. */
export const AMONG_BENCHMARKS = {
  search: Type.Optional(Type.String({ maxLength: 1000 })),
  offset: Type.Integer({ minimum: 0, maximum: 1_000_000, default: 0 }),
};

/** Those that are there, with a dot between them. */
export const dotted = (...parts: Content[]): Content =>
  parts.filter(Boolean).map((part, index) => [index > 0 && ' · ', part]);

export const commitCode = (commit: string): Html => html`<code class="commit">${shortCommit(commit)}</code>`;

export const buildLink = (view: View, { id, commit }: Pick<Build, 'id' | 'commit'>): Html =>
  link(commitCode(commit), view.to(['builds', id]));

/** To all the builds of a commit. */
export const commitLink = (view: View, branch: string, commit: string): Html =>
  link(commitCode(commit), view.to(['builds'], { branch, commit }));

/** To the commit's page where the code is kept, if its build named one. */
export const sourceLink = ({ url }: Partial<Build>): Content =>
  url !== undefined && html`<a href="${url}" rel="noreferrer">See the commit</a>`;

export const branchLink = (view: View, branch: string): Html => link(branch, view.to([], { branch }));

/** A benchmark's name, which may break between its parts. */
export const breakable = (name: string): Content =>
  name.split(/(?<=[.,])|(?=\[)/).map((part, index) => [index > 0 && html`<wbr />`, part]);

export const trendHref = (
  view: View,
  subject: {
    branch: string;
    benchmark: string;
    metric: string;
    device?: string;
    around?: string;
    limit?: number;
  },
): string => view.to(['trend'], { ...subject, device: subject.device || undefined });

const STATES = { open: ['bad', 'Open'], accepted: ['second', 'Accepted'], fixed: ['good', 'Fixed'] } as const;
export const stateBadge = (state: AlertState): Html => badge(STATES[state][0], STATES[state][1]);

export function verdictBadge({ status, verdict }: Gate): Html {
  if (status === 'cancelled') return badge('idle', 'Cancelled');
  return verdict ? badge(VERDICT_TONES[verdict] ?? 'idle', VERDICT_WORDS[verdict]) : badge('main', 'Running');
}

/** Starts a gate on two builds, and leads to it. */
export const compareButton = (
  view: View,
  text: Content,
  sides: { baseline: string; candidate: string },
  emphasis: Emphasis = 'plain',
): Content =>
  view.may(createGate) &&
  view.form({ action: view.to(['gates']) }, [
    hidden('baseline', sides.baseline),
    hidden('candidate', sides.candidate),
    button(text, emphasis),
  ]);

/** Shown once there are more benchmarks than one can scan. */
export const benchmarkSearch = (
  action: string,
  search: string | undefined,
  total: number,
  kept?: Content,
): Content =>
  (search !== undefined || total > BENCHMARKS_ON_A_PAGE / 4) &&
  filters(action, [
    kept,
    input('Benchmark or device', { name: 'search', type: 'search', value: search }),
    button('Search', 'plain'),
  ]);

export function benchmarkPager(view: View, offset: number, total: number): Content {
  const end = Math.min(offset + BENCHMARKS_ON_A_PAGE, total);
  return (
    (offset > 0 || end < total) &&
    html`<p>${offset > 0 && linkButton('Previous', view.here({ offset: Math.max(0, offset - BENCHMARKS_ON_A_PAGE) }))}
      ${end < total && linkButton('Next', view.here({ offset: end }))}
      ${offset < total && html`<span class="muted">Benchmarks ${offset + 1} to ${end} of ${total}</span>`}</p>`
  );
}
