// Checks the agent's answer as the agent did, against the tables in the archive.
import {
  checkAnswer as checkText,
  describeProblem,
  isReason,
  UNCONFIRMED,
  WORDING,
} from '../../../agent/core/index.js';
import type { Evidence } from '../../../analysis/evidence/citations.js';
import { UNSUPPORTED, type Claim } from '../../../analysis/evidence/claims.js';
import { REDACTED } from '../../../platform/secrets.js';
import type { KeptRecord } from '../format.js';
import { confirmed, quoted, refuted, unchecked, type Check, type Contents } from './contents.js';

const LANGUAGES = Object.values(WORDING);
const FAILURES = Object.values(UNSUPPORTED);
const MARKS = new RegExp(
  ` (${[...FAILURES, ...Object.values(UNCONFIRMED)].map((mark) => `\\${mark}`).join('|')})`,
);

/** The line's claims, each with the mark that the line itself gives it. Who wrote it is not known, so its wording is not judged. */
function recheck(line: string, evidence: Evidence, names: string[]): (Claim & { marked?: string })[] {
  const marks = new Map<number, string>();
  let bare = '';
  for (const [index, piece] of line.split(MARKS).entries()) {
    if (index % 2 === 0) bare += piece;
    else marks.set(bare.length, piece);
  }
  const { claims } = checkText(bare, evidence, { names, isByModel: false });
  return claims.map((claim) => ({ ...claim, marked: marks.get(claim.end) }));
}

const isAdmitted = ({ marked = '' }: { marked?: string }): boolean => FAILURES.includes(marked);

/** Why an untouched answer may have this claim with no mark. */
function excuseFor(claim: Claim, { body }: KeptRecord, evidence: Evidence): string | undefined {
  const { problem, references, text } = claim;
  // The cell holds the figure, which is all that an earlier version may have asked.
  if (isReason(problem)) return describeProblem(claim).replace(/\.$/, '');
  if (references.some(({ evidenceRefId }) => !evidence.get(evidenceRefId)))
    return 'the table that it cites is not in the replay';
  if (references.some(({ cell }) => String(cell?.value).includes(REDACTED)))
    return 'the cell that it cites was redacted';
  if (problem !== 'no_citation') return undefined;
  if (LANGUAGES.some(({ stoppedEarly }) => body.startsWith(`**${stoppedEarly}**`)))
    return 'it tells why the analysis stopped';
  return text.includes(REDACTED) ? 'part of its line was redacted' : undefined;
}

export function checkAnswer(record: KeptRecord, evidence: Evidence): Check[] {
  return record.body.split('\n').flatMap((line) => {
    const strict = recheck(line, evidence, []);
    // The agent passed over the digits of names that it knew from source code, which no replay holds.
    const hasFailed = strict.some((claim) => claim.support === 'unsupported' && !isAdmitted(claim));
    const claims = hasFailed ? recheck(line, evidence, [line]) : strict;
    const checks = claims.map((claim): Check => {
      const subject = `${claim.stated ?? 'the statement'} in ${quoted(claim.text)}`;
      if (claim.support === 'inference')
        return unchecked(subject, 'it points at a cell, and does not quote it');
      if (isAdmitted(claim)) return unchecked(subject, 'the answer itself marks it as unsupported');
      if (claim.support !== 'unsupported')
        return claim.marked
          ? unchecked(subject, 'the answer itself marks it as unconfirmed')
          : confirmed(subject);
      const excuse = excuseFor(claim, record, evidence);
      return excuse ? unchecked(subject, excuse) : refuted(subject, describeProblem(claim));
    });
    return claims.length < strict.length
      ? [...checks, unchecked(`a name in ${quoted(line)}`, 'no table holds it')]
      : checks;
  });
}

/** The agent's findings are its Skills' sentences, which it keeps as a table. */
export function checkAgentFinding(
  { label, body }: KeptRecord,
  evidence: Evidence,
  contents: Contents,
): Check {
  const subject = `the finding ${quoted(body)}`;
  const said = evidence
    .all()
    .filter(({ meta }) => meta.stepId === 'statements' && meta.skillId === label)
    .flatMap(({ data }) => data.rows.flatMap((row) => String(row[2]).split('\n')));
  const other = body.split('\n').find((line) => !said.includes(line));
  if (other === undefined) return confirmed(subject);
  return said.length === 0 || contents.kindsLeftOut.has('evidence')
    ? unchecked(subject, 'the replay lacks the table or verdict that it belongs to')
    : refuted(subject, `${label} did not say ${quoted(other)}`);
}
