import { checkRules } from '../../services/gates/core/index.js';
import { loadConfig } from '../../services/platform/config.js';
import { CodedError } from '../../services/platform/errors.js';
import { withCheckout, type Checkout } from '../ci/checkout.js';
import type { Identity } from '../ci/identity.js';
import { localSkills } from '../local-skills.js';
import { plain } from '../terminal.js';
import { withConfig } from './config-file.js';
import { checkApart, keepBuild, keptBaseline } from './kept-builds.js';
import { addLeads } from './leads.js';
import { withLocalBuilds } from './local-build.js';
import { localGate } from './local-gate.js';
import type { GateOptions } from './options.js';
import { present, type Decided } from './output.js';

function checkUsage({
  server,
  keep,
  workspace,
  commit,
  branch,
  label,
  comment,
  paired,
  pack,
  baselineMapping,
}: GateOptions): void {
  const isOfBranch = Boolean(server || keep);
  const mistakes = {
    'Builds are kept on a server or in a folder. Leave out --server or --keep.': server && keep,
    '--workspace goes with --server.': workspace && !server,
    '--commit and --branch go with --server or --keep.': (commit ?? branch) && !isOfBranch,
    '--label goes with --server or --comment.': label && !server && !comment,
    'Runs cannot be paired with a branch. Leave out --paired.': paired && isOfBranch,
    'The server uses its own Skills. Leave out --pack or --server.': pack && server,
    "A branch's builds have their own mappings. Leave out --baseline-mapping.": baselineMapping && isOfBranch,
  };
  const [mistake] = Object.entries(mistakes).find(([, isMade]) => isMade) ?? [];
  if (mistake) throw new CodedError('invalid_request', mistake);
}

/** A build that meets a branch's history needs a name of its own. */
function named(identity: Identity): Identity & { commit: string; branch: string } {
  const { commit, branch } = identity;
  if (!commit || !branch)
    throw new CodedError(
      'invalid_request',
      'Neither git nor a CI system tells what the build is. Give --commit and --branch.',
    );
  console.error(plain(`This is ${commit} on ${branch}${identity.base ? `, based on ${identity.base}` : ''}`));
  return { ...identity, commit, branch };
}

async function judge(
  baseline: string | undefined,
  candidate: string,
  options: GateOptions,
): Promise<Decided> {
  const { catalog } = await localSkills(options);
  return withLocalBuilds(loadConfig(), catalog, (builds) =>
    localGate(builds, [baseline, candidate], options),
  );
}

async function againstBranch(
  branch: string,
  candidate: string,
  identity: Identity,
  options: GateOptions,
): Promise<Decided> {
  const { keep } = options;
  const build = named(identity);
  if (!keep) {
    const { remoteGate } = await import('./remote.js');
    return remoteGate(branch, candidate, build, options, loadConfig().access.operatorKey);
  }
  checkApart(keep, candidate);
  const { path, mapping, base } = await keptBaseline(keep, branch, build);
  const decided = await judge(path, candidate, { ...options, baselineMapping: mapping });
  if (build.branch === branch) await keepBuild(keep, candidate, build, options.mapping);
  const summary = [decided.gate.summary, base.note].filter(Boolean).join(' ');
  return { ...decided, gate: { ...decided.gate, summary, base } };
}

async function tell(decided: Decided, options: GateOptions, checkout: Checkout): Promise<void> {
  const notes = await addLeads(decided.gate, checkout);
  await present(decided, options);
  for (const note of notes) console.error(plain(note));
  if (!options.comment) return;
  const { comment } = await import('../comments/comment.js');
  await comment({ ...decided, label: options.label, notes }, checkout);
}

export async function gate(baseline: string, candidate: string, given: GateOptions): Promise<void> {
  checkUsage(given);
  checkRules(given.rule);
  const options = await withConfig({
    baselineBenchmark: given.benchmark,
    candidateBenchmark: given.benchmark,
    ...given,
  });
  // A script passes an empty flag for a variable that is not set.
  const [commit, branch, base] = [given.commit, given.branch, given.base].map(
    (flag) => flag?.trim() || undefined,
  );
  const flags = { commit, branch, base };
  if (options.server || options.keep) {
    return withCheckout(flags, baseline, async (checkout) =>
      tell(await againstBranch(baseline, candidate, checkout.identity, options), options, checkout),
    );
  }
  const decided = await judge(baseline, candidate, options);
  const needsCheckout = options.comment || decided.gate.benchmarks.some(({ causes }) => causes.length > 0);
  if (!needsCheckout) return present(decided, options);
  return withCheckout(flags, undefined, (checkout) => tell(decided, options, checkout));
}
