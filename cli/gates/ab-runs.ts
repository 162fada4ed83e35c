// Runs one side's command for `tracehound ab`, and keeps what it wrote.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdir, open, readdir, rename, stat } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import { environmentWith } from '../../services/platform/config.js';
import { CodedError, messageOf } from '../../services/platform/errors.js';
import { filesUnder } from '../local-files.js';

export type SideName = 'baseline' | 'candidate';

export interface Run {
  side: SideName;
  round: number;
  command: string;
  /** Where all runs are kept. */
  out: string;
  /** Folders that the commands write to by themselves. */
  from: string[];
}

export async function makeOutputFolder(out: string): Promise<void> {
  const existing = await mkdir(out, { recursive: true })
    .then(() => readdir(out))
    .catch((error: unknown) => {
      throw new CodedError('invalid_request', `Cannot write to ${out}: ${messageOf(error)}.`);
    });
  if (existing.length > 0)
    throw new CodedError(
      'invalid_request',
      `${out} is not empty. Name a new folder, so that no old run is mixed in.`,
    );
}

/** Every file in those folders, under a key that changes whenever it is written. */
async function versionsOf({ from, out }: Run): Promise<Map<string, { filename: string; path: string }>> {
  const versions: Awaited<ReturnType<typeof versionsOf>> = new Map();
  for (const [index, folder] of from.entries()) {
    const within = from.length > 1 ? `from-${index + 1}/` : '';
    // A command may make its folder only when it first runs.
    for (const file of await filesUnder(resolve(folder)).catch(() => [])) {
      const found = file.path.startsWith(resolve(out) + sep)
        ? undefined
        : await stat(file.path).catch(() => undefined);
      if (found?.isFile())
        versions.set(`${found.ino} ${found.ctimeMs} ${found.size} ${file.path}`, {
          ...file,
          filename: within + file.filename,
        });
    }
  }
  return versions;
}

/** Returns the folder that holds its output. A run that fails leaves that under `unfinished`, where no gate reads it. */
export async function runSide(run: Run): Promise<string> {
  const { side, round, command, out } = run;
  const name = `round-${String(round).padStart(2, '0')}`;
  const [work, logPath] = [resolve(out, 'unfinished'), join(out, 'logs', `${name}-${side}.log`)];
  for (const folder of [work, join(out, 'logs'), join(out, side)]) await mkdir(folder, { recursive: true });

  const before = await versionsOf(run);
  const log = await open(logPath, 'w');
  const env = environmentWith({
    TRACEHOUND_OUT: work,
    TRACEHOUND_SIDE: side,
    TRACEHOUND_ROUND: String(round),
  });
  const child = spawn(command, { shell: true, env, stdio: ['ignore', log.fd, log.fd] });
  const [code, signal] = (await once(child, 'exit').finally(() => log.close())) as [
    number | null,
    string | null,
  ];
  const failure = (problem: string): CodedError =>
    new CodedError(
      'benchmark_failed',
      `In round ${round}, the ${side}'s command ${problem} Its log is ${logPath}.`,
    );
  if (code !== 0) throw failure(`ended with ${signal ?? `exit code ${code}`}.`);

  for (const [version, { filename, path }] of await versionsOf(run))
    if (!before.has(version)) await cp(path, join(work, filename), { dereference: true });
  if ((await filesUnder(work).catch(() => [])).length === 0) {
    const watched =
      run.from.length > 0
        ? ` or under ${run.from.join(' or ')}.`
        : '. If it has a folder of its own, name that with --from.';
    throw failure(`wrote no file in $TRACEHOUND_OUT${watched}`);
  }
  await rename(work, join(out, side, name));
  return join(out, side, name);
}
