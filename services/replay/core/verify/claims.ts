// Checks the agent's answer as the agent did, against the tables in the archive.
import { WORDING } from '../../../agent/core/index.js';
import type { Evidence } from '../../../analysis/evidence/citations.js';
import { checkClaims, describeProblem, UNSUPPORTED, type Claim } from '../../../analysis/evidence/claims.js';
import { REDACTED } from '../../../platform/secrets.js';
import type { KeptRecord } from '../format.js';
import { confirmed, quoted, refuted, unchecked, type Check, type Contents } from './contents.js';

const LANGUAGES = Object.values(WORDING);
const MARKS = new RegExp(
  Object.values(UNSUPPORTED)
    .map((mark) => ` \\${mark}`)
    .join('|'),
);

/** Where each mark stands, in the text without them. */
function placesOfMarks(text: string): number[] {
  let length = 0;
  return text
    .split(MARKS)
    .slice(0, -1)
    .map((piece) => (length += piece.length));
}

/** The line's claims, and of the unsupported ones those that it does not itself mark so. */
function recheck(line: string, evidence: Evidence, names: string[]): { claims: Claim[]; unmarked: Claim[] } {
  const { text, claims } = checkClaims(line.split(MARKS).join(''), evidence, { names });
  const [marked, due] = [new Set(placesOfMarks(line)), placesOfMarks(text)];
  const failed = claims.filter(({ support }) => support === 'unsupported');
  return { claims, unmarked: failed.filter((_claim, index) => !marked.has(due[index] ?? -1)) };
}

/** Why an untouched answer may have this claim with no mark. */
function excuseFor(
  { problem, references, text }: Claim,
  { body }: KeptRecord,
  evidence: Evidence,
): string | undefined {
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
    const { claims, unmarked } = strict.unmarked.length > 0 ? recheck(line, evidence, [line]) : strict;
    const checks = claims.map((claim): Check => {
      const subject = `${claim.stated ?? 'the statement'} in ${quoted(claim.text)}`;
      if (claim.support === 'inference')
        return unchecked(subject, 'it points at a cell, and does not quote it');
      if (claim.support !== 'unsupported') return confirmed(subject);
      if (!unmarked.includes(claim)) return unchecked(subject, 'the answer itself marks it as unsupported');
      const excuse = excuseFor(claim, record, evidence);
      return excuse ? unchecked(subject, excuse) : refuted(subject, describeProblem(claim));
    });
    return claims.length < strict.claims.length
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
