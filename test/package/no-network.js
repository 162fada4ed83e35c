// Loaded before an installed command, which then fails if it has tried to connect anywhere.
import { fenceIn } from '../support/fence.js';

const stopped = fenceIn();
process.on('exit', () => {
  if (stopped.length === 0) return;
  console.error(`It tried to connect to ${stopped.join(', ')}.`);
  process.exitCode = 99;
});
