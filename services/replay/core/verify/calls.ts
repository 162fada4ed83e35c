// Makes each call of an archive again from its trace, with the Skills and SQL of the version that made it.
import type { DataEnvelope } from '../../../../schemas/generated/skills.js';
import type { Analysis } from '../../../analysis/analysis.js';
import { isRow } from '../../../analysis/skills/rows.js';
import { distinct, groupBy } from '../../../platform/collections.js';
import type { Config } from '../../../platform/config.js';
import { parsedOrText } from '../../../platform/nesting.js';
import type { KeptRecord } from '../format.js';
import { ofKind, resultsIn, type Check, type Contents, type Result } from './contents.js';
import { confirmEvidence, type EvidenceCheck } from './evidence.js';
import { skillRerunner, type Rerunner, type TraceLookUp } from './rerun.js';
import { confirmResult } from './results.js';
import { makersOf, type Version } from './versions.js';

export interface Confirmation {
  evidence: EvidenceCheck[];
  statements: Check[];
  /** The Skills that ran as in an earlier release, by its name. */
  byRelease: Map<string, string[]>;
}

interface Attempt extends Omit<Confirmation, 'byRelease'> {
  release?: string;
  faults: number;
}

/** One version must bear out all of a call. An upgraded server may have made the next call with another. */
interface Call {
  tables: KeptRecord[];
  results: Result[];
  skillIds: string[];
  makers: Version[];
  best?: Attempt;
}

/** An archive is anybody's file. What has not the shape of a table names no version. */
const isTable = (body: unknown): body is DataEnvelope => isRow(body) && isRow(body.meta) && isRow(body.data);

const isOpen = ({ outcome }: Check | EvidenceCheck): boolean => ['unchecked', 'no_trace'].includes(outcome);

function callsIn(contents: Contents, versions: Version[]): Call[] {
  const tablesOf = groupBy(ofKind(contents, 'evidence'), ({ invocation = '' }) => invocation);
  const resultsOf = groupBy(resultsIn(contents), ({ record }) => record.invocation ?? '');
  const calls = distinct([...tablesOf.keys(), ...resultsOf.keys()]).map((invocation): Call => {
    const [tables, results] = [tablesOf.get(invocation) ?? [], resultsOf.get(invocation) ?? []];
    const envelopes = [
      ...tables.map(({ body }) => parsedOrText(body)),
      ...results.flatMap(({ analysed }) => analysed?.envelopes ?? []),
    ].filter(isTable);
    const skillIds = envelopes.map(({ meta }) => meta.skillId);
    return { tables, results, skillIds, makers: makersOf(envelopes, versions) };
  });
  // Trace by trace, so that each is loaded once.
  return [...groupBy(calls, ({ tables }) => tables[0]?.session_id ?? '').values()].flat();
}

async function attempt({ tables, results }: Call, analysis: Analysis, rerunner: Rerunner): Promise<Attempt> {
  const evidence = await confirmEvidence(analysis, tables, rerunner);
  const statements: Check[] = [];
  for (const result of results) statements.push(...(await confirmResult(result, rerunner)));
  const faults = [...evidence, ...statements].filter(
    (check) => check.outcome !== 'confirmed' && !isOpen(check),
  );
  return { evidence, statements, faults: faults.length };
}

export async function confirmCalls(
  contents: Contents,
  versions: Version[],
  limits: Config['engine'],
  tracesFor: (analysis: Analysis) => TraceLookUp,
): Promise<Confirmation> {
  const calls = callsIn(contents, versions);
  // An engine holds one SQL package and has all the memory to itself, so the versions take turns.
  for (const version of versions) {
    const open = calls.filter(({ makers, best }) => makers.includes(version) && best?.faults !== 0);
    if (open.length === 0) continue;
    const analysis = await version.runtime.start(limits, version.catalog);
    try {
      const rerunner = skillRerunner(analysis, contents.records, tracesFor(analysis));
      for (const call of open) {
        const made = await attempt(call, analysis, rerunner);
        if (made.faults < (call.best?.faults ?? Infinity)) call.best = { ...made, release: version.release };
      }
    } finally {
      await analysis.engine.close();
    }
  }
  const released = calls.filter(
    ({ best }) => best?.release && ![...best.evidence, ...best.statements].every(isOpen),
  );
  return {
    evidence: calls.flatMap(({ best }) => best?.evidence ?? []),
    statements: calls.flatMap(({ best }) => best?.statements ?? []),
    byRelease: new Map(
      [...groupBy(released, ({ best }) => best?.release ?? '')].map(([release, own]) => [
        release,
        distinct(own.flatMap(({ skillIds }) => skillIds)),
      ]),
    ),
  };
}

/** What the Skills of a batch or gate said, as not checked. */
export const withoutTraces = async (contents: Contents): Promise<Check[]> =>
  (await Promise.all(resultsIn(contents).map((result) => confirmResult(result)))).flat();
