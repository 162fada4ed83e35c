import { gateMarkdown, type GateResult } from '../../services/gates/core/index.js';
import { distinct } from '../../services/platform/collections.js';
import { ciVariables } from '../../services/platform/config.js';
import { messageOf } from '../../services/platform/errors.js';
import { sha256 } from '../../services/platform/hash.js';
import type { Checkout } from '../ci/checkout.js';
import { withoutEmpty } from '../ci/systems.js';
import { parentsOf } from '../git/commits.js';
import { plain } from '../terminal.js';
import { ApiError } from './api.js';
import { publish } from './publish.js';
import type { Section } from './sections.js';
import { threadOf } from './threads.js';

const MAX_NAME_CHARS = 100;

export interface Outcome {
  gate: Pick<GateResult, 'verdict' | 'benchmarks' | 'base'>;
  /** A name for each benchmark on each device that this job ran. */
  measured: string[];
  label?: string;
  reportUrl?: string;
  /** Why leads are lacking. */
  notes: string[];
}

/** In a code span nothing is markup, a link or a mention. */
const code = (text: string): string => `\`${plain(text).replaceAll('`', "'")}\``;

const link = (text: string, address?: string): string | undefined =>
  address && /^https?:\/\//i.test(address) && URL.canParse(address)
    ? `[${text}](${new URL(address).href.replaceAll(/[()`<>\\]/g, (char) => `%${char.charCodeAt(0).toString(16)}`)})`
    : undefined;

/** Its line is counted in the commit that was built. */
function firstLead({ gate }: Outcome, { identity, job }: Checkout): string | undefined {
  const [lead] = gate.benchmarks.flatMap(({ causes }) => causes.flatMap(({ suspects = [] }) => suspects));
  if (!lead?.line || !job?.pages || !identity.code) return undefined;
  const path = lead.file.split('/').map(encodeURIComponent).join('/');
  return `${job.pages}/blob/${identity.code.commit}/${path}#L${lead.line}`;
}

export async function sectionOf(outcome: Outcome, checkout: Checkout): Promise<Section> {
  const { gate, measured, label, reportUrl, notes } = outcome;
  const { identity, job = {} } = checkout;
  const name = [job.name, label].filter(Boolean).join(', ');
  const parents = identity.code ? await parentsOf(identity.code.git, identity.code.commit) : [];
  const proposed = job.pull?.head ? [job.pull.head] : parents.length === 2 ? parents : [];
  const hashOf = (text: string): string => sha256(text).slice(0, 8);
  const [heading, ...rest] = gateMarkdown(gate).trimEnd().split('\n');
  const about = [
    name && code([...name].slice(0, MAX_NAME_CHARS).join('')),
    code((job.pull?.head ?? identity.commit ?? 'unknown commit').slice(0, 12)),
    link('Report', reportUrl),
    link('First lead', firstLead(outcome, checkout)),
    link('Job', job.page),
  ];
  return {
    stamp: {
      job: hashOf(name),
      suite: hashOf(measured.toSorted().join('\n')),
      samples: distinct(measured.map(hashOf)).sort().slice(0, 8),
      commits: distinct([identity.code?.commit ?? identity.commit, ...proposed])
        .filter((commit) => /^[\da-f]{7,}$/.test(commit))
        .map((commit) => commit.slice(0, 12)),
      order: [job.run ?? 0, job.attempt ?? 0, Date.now()],
      verdict: gate.verdict,
    },
    text: [
      heading,
      '',
      about.filter(Boolean).join(' · '),
      ...rest,
      ...notes.flatMap((note) => ['', code(note)]),
    ].join('\n'),
  };
}

/** Says what came of it. Whatever goes wrong here, the gate's verdict and exit code stand. */
export async function comment(outcome: Outcome, checkout: Checkout): Promise<void> {
  const { number } = checkout.job?.pull ?? {};
  // The baseline may itself be proposed for another branch, and this result is not about that.
  const isOfBaseline =
    outcome.gate.base !== undefined && outcome.gate.base.branch === checkout.identity.branch;
  if (number === undefined || isOfBaseline)
    return console.error('There is no pull request or merge request to comment on.');
  let advice = '';
  try {
    const thread = threadOf(number, withoutEmpty(ciVariables()));
    advice = ` ${thread.advice}`;
    const stands = await publish(thread, await sectionOf(outcome, checkout));
    console.error(
      stands ? 'The comment is up to date.' : 'The comment holds a later result, and was left as it is.',
    );
  } catch (error) {
    const isRefused =
      error instanceof ApiError && error.waitMs === undefined && [401, 403, 404].includes(error.answer ?? 0);
    console.error(plain(`Could not comment. ${messageOf(error)}${isRefused ? advice : ''}`));
  }
}
