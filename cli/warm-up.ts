import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { giveHeadStart } from '../services/analysis/engine/head-start.js';

/** The commands that run the engine on this machine, and how many of its threads they start with. */
const THREADS: Record<string, number | undefined> = {
  analyze: 1,
  open: 1,
  ask: 1,
  batch: 2,
  sql: 2,
  gate: 2,
};
/** Up to this many bytes of traces, optimising the engine's code costs more than it saves. */
const LITTLE_BYTES = 40e6;
const MAX_FILES_SEEN = 200;

/** Whether the arguments that are paths come to little. The command itself says what is wrong with one. */
function isLittle(args: string[]): boolean {
  const paths = [...new Set(args)];
  let bytes = 0;
  for (const path of paths) {
    try {
      const found = statSync(path);
      bytes += found.size;
      if (found.isDirectory())
        paths.push(
          ...readdirSync(path)
            .slice(0, MAX_FILES_SEEN)
            .map((name) => join(path, name)),
        );
    } catch {
      continue;
    }
    if (bytes > LITTLE_BYTES || paths.length > MAX_FILES_SEEN) return false;
  }
  return true;
}

/** Sets V8 for a short life, and starts the engine while the command's own code loads. */
export function warmUp(command: Command): void {
  const threads = THREADS[command.name()];
  if (!threads || command.getOptionValue('server')) return;
  setFlagsFromString('--wasm-lazy-validation');
  if (isLittle(command.args)) setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
  giveHeadStart(threads);
}
