import { writeFile } from 'node:fs/promises';
import { CodedError, messageOf } from '../services/platform/errors.js';
import { plain } from './terminal.js';

const BAR_WIDTH = 30;

/** Writes a file that an option asked for, if it did. */
export async function saveIfAsked(
  path: string | undefined,
  content: () => string | Promise<string>,
): Promise<void> {
  if (path === undefined) return;
  await writeFile(path, await content()).catch((error: unknown) => {
    throw new CodedError('invalid_request', `Cannot write ${path}: ${messageOf(error)}.`);
  });
  console.error(`Wrote ${plain(path)}`);
}

/** Returns a function to call as each item finishes. It draws a bar on a terminal, and logs lines elsewhere. */
export function progressOf(total: number): (name: string) => void {
  let finished = 0;
  const draw = (): void => {
    const filled = Math.round((BAR_WIDTH * finished) / total);
    process.stderr.write(
      `\r\x1b[K${finished < total ? `${'█'.repeat(filled).padEnd(BAR_WIDTH, '░')} ${finished}/${total}` : ''}`,
    );
  };
  if (process.stderr.isTTY) draw();
  return (name) => {
    finished++;
    if (process.stderr.isTTY) draw();
    else console.error(`[${finished}/${total}] ${plain(name)}`);
  };
}
