import { statSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { giveHeadStart } from '../services/analysis/engine/head-start.js';

const ON_ONE_TRACE = ['analyze', 'open'];
const ON_MANY = ['ask', 'batch', 'sql', 'gate', 'ab'];
/** Up to this size, the work is over before V8 has optimised the engine's largest function. */
const SMALL_TRACE_BYTES = 5e6;

/** Sets V8 for a short life, and starts the engine while the command's own code loads. */
export function warmUp(command: Command): void {
  const isOnOne = ON_ONE_TRACE.includes(command.name());
  if (!(isOnOne || ON_MANY.includes(command.name())) || command.getOptionValue('server')) return;
  const isSmall = isOnOne && sizeOf(command.args[0]) < SMALL_TRACE_BYTES;
  const tiering = isSmall
    ? ['--no-wasm-dynamic-tiering', '--no-wasm-tier-up']
    : [`--wasm-tiering-budget=${process.env.BUDGET ?? 1000000000}`];
  for (const flag of ['--wasm-lazy-validation', ...tiering]) setFlagsFromString(flag);
  giveHeadStart();
}

/** The command itself says what is wrong with a path. */
function sizeOf(path = ''): number {
  try {
    return statSync(path).size;
  } catch {
    return 0;
  }
}
