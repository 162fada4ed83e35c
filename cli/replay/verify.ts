import { createReadStream } from 'node:fs';
import type { Analysis } from '../../services/analysis/analysis.js';
import { distinct, groupBy } from '../../services/platform/collections.js';
import { loadConfig } from '../../services/platform/config.js';
import { CodedError } from '../../services/platform/errors.js';
import {
  checkReplayArchive,
  checkStatements,
  confirmCalls,
  hashOfStream,
  knownVersions,
  withoutTraces,
  type Check,
  type Confirmation,
  type EvidenceCheck,
} from '../../services/replay/core/index.js';
import { filesUnder } from '../local-files.js';
import { localSkills } from '../local-skills.js';
import { localTrace, mappingIfGiven, type LocalMapping, type LocalTrace } from '../local-trace.js';
import { plain } from '../terminal.js';

export interface VerifyOptions {
  sha256?: string;
  partial?: boolean;
  pack?: string[];
  mapping?: string[];
}

/** Files are matched to evidence by their hashes, so their names and other files in a folder do not matter. */
async function pathsByHash(given: string[]): Promise<Map<string, string>> {
  const paths = new Map<string, string>();
  for (const folder of given)
    for (const { path } of await filesUnder(folder))
      paths.set(await hashOfStream(createReadStream(path)), path);
  return paths;
}

function tracesAt(
  analysis: Analysis,
  paths: Map<string, string>,
): (sha256: string, mappingSha256?: string) => Promise<LocalTrace | undefined> {
  const opened = new Map<string, LocalTrace>();
  const mappings = new Map<string | undefined, LocalMapping | undefined>();
  return async (sha256, mappingSha256) => {
    const [path, key] = [paths.get(sha256), `${sha256}+${mappingSha256}`];
    if (!path || (mappingSha256 && !paths.has(mappingSha256))) return undefined;
    if (!mappings.has(mappingSha256))
      mappings.set(mappingSha256, await mappingIfGiven(paths.get(mappingSha256 ?? '')));
    if (!opened.has(key)) opened.set(key, await localTrace(analysis, path, mappings.get(mappingSha256)));
    return opened.get(key);
  };
}

const MAX_SUBJECTS_NAMED = 3;

/** Prints what is wrong, then what could not be checked, by its reason. */
function reportStatements(checks: Check[]): void {
  const having = (wanted: Check['outcome']) => checks.filter(({ outcome }) => outcome === wanted);
  for (const { subject, detail } of [...having('refuted'), ...having('unlike_skill')])
    console.log(plain(`Not confirmed: ${subject}: ${detail}`));
  for (const [detail, alike] of groupBy(having('unchecked'), ({ detail = '' }) => detail)) {
    const subjects = distinct(alike.map(({ subject }) => subject));
    const more = subjects.length - MAX_SUBJECTS_NAMED;
    const named = subjects.slice(0, MAX_SUBJECTS_NAMED).join('; ') + (more > 0 ? `; and ${more} more` : '');
    console.log(plain(`Not checked: ${named}: ${detail}`));
  }
  console.log('Not checked: wording, messages, events and report.html.');
  console.log(`Statements: ${having('confirmed').length} of ${checks.length} confirmed.`);
}

function reportReleases({ byRelease }: Confirmation): void {
  for (const [release, skillIds] of byRelease)
    console.log(
      plain(
        `Earlier release: ${skillIds.join(', ')} ran as in ${release}. Today's Skills may give a corrected result.`,
      ),
    );
}

function judgeStatements(checks: Check[], isPartial = false): void {
  if (checks.some(({ outcome }) => outcome === 'refuted'))
    throw new CodedError('replay_not_verified', 'The replay says what its own evidence does not bear out.');
  if (!isPartial && checks.some(({ outcome }) => outcome === 'unlike_skill'))
    throw new CodedError(
      'replay_not_verified',
      "Findings are not what the Skills here give. Use the sender's version or --pack; or read their tables, then add --partial.",
    );
}

function judgeEvidence(checks: EvidenceCheck[], isPartial = false): void {
  const having = (wanted: EvidenceCheck['outcome']) => checks.filter(({ outcome }) => outcome === wanted);
  const [confirmed, refuted, unchecked] = [having('confirmed'), having('refuted'), having('no_trace')];
  for (const { evidenceId, title, detail } of refuted)
    console.log(plain(`Not confirmed: ${evidenceId} (${title}): ${detail}`));
  const byQuery = having('by_query_alone');
  for (const { evidenceId, title, detail } of byQuery)
    console.log(
      plain(
        `Read its SQL: ${evidenceId} (${title}) matches its recorded query, but not the Skill here: ${detail}`,
      ),
    );
  for (const key of distinct(unchecked.map(({ detail }) => detail)))
    console.log(
      plain(`Not given: the trace with SHA-256 ${key.replace('+', ', or its R8 mapping with SHA-256 ')}`),
    );
  console.log(
    `Evidence: ${confirmed.length} of ${checks.length} tables confirmed${byQuery.length > 0 ? `, and ${byQuery.length} by the recorded query alone` : ''}.`,
  );
  if (refuted.length > 0)
    throw new CodedError('replay_not_verified', 'The traces do not bear out all of the evidence.');
  // A query can be written to give any figure, so a script must not take this for a confirmation.
  if (byQuery.length > 0 && !isPartial)
    throw new CodedError(
      'replay_not_verified',
      "Evidence is not what the Skills here give. Use the sender's version or --pack; or read its SQL, then add --partial.",
    );
  if (unchecked.length > 0 && !(isPartial && unchecked.length < checks.length))
    throw new CodedError(
      'replay_not_verified',
      'Evidence is from traces that were not given. Add them or, to check only some, --partial.',
    );
}

export async function verify(zip: string, tracePaths: string[], options: VerifyOptions): Promise<void> {
  const { inventory, zipSha256, inventorySha256, hasOwnViewer, contents } = await checkReplayArchive(
    zip,
    options.sha256,
  );
  console.log(
    `Files: all ${inventory.files.length} match the inventory, whose SHA-256 is ${inventorySha256}.`,
  );
  console.log(
    options.sha256
      ? 'Archive: its SHA-256 is the one expected.'
      : `Archive: its SHA-256 is ${zipSha256}. It is not signed, so compare that with its sender's.`,
  );
  if (!hasOwnViewer)
    console.log("Viewer: its code is not this version's, so what it shows is not vouched for.");

  const versions = knownVersions((await localSkills({ pack: options.pack })).added);
  const statements = checkStatements(contents, versions);
  if (tracePaths.length === 0) {
    statements.push(...(await withoutTraces(contents)));
    reportStatements(statements);
    console.log('Evidence: not checked. Name the trace files to check it.');
    return judgeStatements(statements);
  }

  const paths = await pathsByHash([...tracePaths, ...(options.mapping ?? [])]);
  const found = await confirmCalls(contents, versions, loadConfig().engine, (analysis) =>
    tracesAt(analysis, paths),
  );
  statements.push(...found.statements);
  reportReleases(found);
  reportStatements(statements);
  judgeEvidence(found.evidence, options.partial);
  judgeStatements(statements, options.partial);
}
