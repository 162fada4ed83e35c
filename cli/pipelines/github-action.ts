// The steps of action.yml: `prepare` before the cache is restored, and `gate` after it.
import { randomUUID } from 'node:crypto';
import { appendFile, mkdtemp, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { ciVariables } from '../../services/platform/config.js';
import { CodedError } from '../../services/platform/errors.js';
import { fingerprint } from '../../services/platform/hash.js';
import { findJob, withoutEmpty } from '../ci/systems.js';
import { isShallow } from '../git/commits.js';
import { findRepository } from '../git/git.js';
import { plain } from '../terminal.js';
import { baselineOf, exitWith, runGate, VERDICTS } from './step.js';

const HISTORY_DEPTH = 100;
const MAX_LABEL_CHARS = 255;

const inputs = withoutEmpty(ciVariables());
const job = findJob(inputs) ?? {};
const baseline = baselineOf(inputs, job);

/** GitHub tells a matrix's jobs apart nowhere but in their `matrix`. */
function labelOf(): string {
  const matrix = Object.values(
    (JSON.parse(inputs.TRACEHOUND_MATRIX ?? 'null') as object | null) ?? {},
  ) as unknown[];
  const label = plain(
    inputs.TRACEHOUND_LABEL ??
      matrix.map((value) => (typeof value === 'string' ? value : JSON.stringify(value))).join(', '),
  );
  return label.length > MAX_LABEL_CHARS
    ? `${[...label].slice(0, 100).join('')}… ${fingerprint([label]).slice(0, 8)}`
    : label;
}

/** A cache is found only under the path that it was saved from, so this one is the same on every runner. */
function cacheOf(): { key: string; folder: string } {
  const name = fingerprint([
    inputs.GITHUB_JOB,
    labelOf(),
    inputs.TRACEHOUND_FOLDER,
    inputs.TRACEHOUND_PATH,
    baseline,
  ]).slice(0, 16);
  return { key: `tracehound-${name}-`, folder: `.tracehound/${name}` };
}

async function setOutputs(outputs: Record<string, string | boolean>): Promise<void> {
  const lines = Object.entries(outputs).map(([name, value]) => `${name}=${value}\n`);
  if (inputs.GITHUB_OUTPUT) await appendFile(inputs.GITHUB_OUTPUT, lines.join(''));
}

/** actions/checkout fetches one commit, which is too few to name the code. */
async function deepen(): Promise<void> {
  const git = await findRepository(job.workspace);
  if (!git || !(await isShallow(git))) return;
  const head = await git.text(['rev-parse', 'HEAD']);
  await git.text([
    'fetch',
    '--quiet',
    '--no-tags',
    '--no-recurse-submodules',
    `--deepen=${HISTORY_DEPTH}`,
    'origin',
    head,
  ]);
}

async function prepare(): Promise<number> {
  await deepen().catch((error: Error) =>
    console.error(`Could not fetch more of the history. ${plain(error.message)}`),
  );
  await setOutputs(cacheOf());
  return 0;
}

async function gate(): Promise<number> {
  const { TRACEHOUND_INCONCLUSIVE: inconclusive = 'warn', GITHUB_STEP_SUMMARY: summary } = inputs;
  if (inconclusive !== 'warn' && inconclusive !== 'fail')
    throw new CodedError('invalid_request', `inconclusive must be warn or fail, not "${inconclusive}".`);
  const reports = await mkdtemp(join(inputs.RUNNER_TEMP ?? tmpdir(), 'tracehound-'));
  const [html, markdown, junit] = ['gate.html', 'gate.md', 'gate.xml'].map((name) => join(reports, name)) as [
    string,
    string,
    string,
  ];
  const kept = resolve(job.workspace ?? '.', cacheOf().folder);
  const label =
    inputs.TRACEHOUND_SERVER || (job.pull && inputs.TRACEHOUND_COMMENT?.toLowerCase() !== 'false')
      ? labelOf()
      : '';

  // Names from traces and commits are printed, and the runner would obey one that looks like a command.
  const resumption = randomUUID();
  console.log(`::stop-commands::${resumption}`);
  const code = await runGate(inputs, job, kept, { html, markdown, junit, label }).finally(() =>
    console.log(`::${resumption}::`),
  );

  // A crash has the exit code of a failure, but writes no report.
  const report = await readFile(markdown, 'utf8').catch(() => undefined);
  const verdict = report === undefined ? undefined : VERDICTS[code];
  if (report === undefined || verdict === undefined) return code || 1;
  if (summary) await appendFile(summary, report);
  await setOutputs({ verdict, reports, keeps: !inputs.TRACEHOUND_SERVER && job.branch === baseline });
  if (verdict === 'pass') return 0;
  const isLetThrough = verdict === 'inconclusive' && inconclusive === 'warn';
  console.log(
    `::${isLetThrough ? 'warning' : 'error'} title=Performance gate::The verdict is "${verdict}". The job's summary says why.`,
  );
  return isLetThrough ? 0 : code;
}

await exitWith(process.argv[2] === 'prepare' ? prepare : gate);
