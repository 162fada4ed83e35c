// What the GitHub action and the GitLab template share. Their inputs arrive as variables, and leave as the arguments
// of a process: no shell ever reads them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CodedError, messageOf } from '../../services/platform/errors.js';
import { packagePath } from '../../services/platform/package-info.js';
import type { Job, Variables } from '../ci/job.js';
import { GATE_ERROR_EXIT_CODE } from '../gates/options.js';
import { plain } from '../terminal.js';

export const VERDICTS = ['pass', 'fail', 'inconclusive'];

/** Split at white space outside quotes. Nothing is expanded. */
export function wordsIn(text = ''): string[] {
  const words = text.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+|["']/g) ?? [];
  if (words.some((word) => /^["']$/.test(word)))
    throw new CodedError('invalid_request', 'A quote in the arguments is not closed.');
  return words.map((word) => word.replaceAll(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

export function isOn(name: string, value = 'true'): boolean {
  if (/^(true|false)$/i.test(value)) return value.toLowerCase() === 'true';
  throw new CodedError('invalid_request', `${name} must be true or false, not "${value}".`);
}

export const baselineOf = (inputs: Variables, job: Job): string =>
  inputs.TRACEHOUND_BRANCH ?? job.target ?? job.defaultBranch ?? 'main';

/** Runs `tracehound gate`, and resolves to its exit code. `kept` is the folder to use if there is no server. */
export async function runGate(inputs: Variables, job: Job, kept: string, more: Variables): Promise<number> {
  const { TRACEHOUND_PATH: path, TRACEHOUND_SERVER: server, TRACEHOUND_WORKSPACE: workspace } = inputs;
  if (!path) throw new CodedError('invalid_request', "Say where the benchmarks' output is.");
  const flags = {
    ...(server ? { server, workspace } : { keep: kept }),
    config: inputs.TRACEHOUND_CONFIG,
    mapping: inputs.TRACEHOUND_MAPPING,
    ...more,
  };
  const args = [
    ...Object.entries(flags).flatMap(([name, value]) => (value ? `--${name}=${value}` : [])),
    ...(isOn('comment', inputs.TRACEHOUND_COMMENT) && job.pull ? ['--comment'] : []),
    ...wordsIn(inputs.TRACEHOUND_ARGS),
  ];
  const command = [
    packagePath('dist/bin/tracehound.js'),
    'gate',
    ...args,
    '--',
    baselineOf(inputs, job),
    path,
  ];
  const [code] = (await once(spawn(process.execPath, command, { stdio: 'inherit' }), 'exit')) as [
    number | null,
  ];
  return code ?? GATE_ERROR_EXIT_CODE;
}

export async function exitWith(step: () => Promise<number>): Promise<void> {
  process.exitCode = await step().catch((error: unknown) => {
    console.error(`tracehound: ${plain(messageOf(error))}`);
    return GATE_ERROR_EXIT_CODE;
  });
}
