// Runs the server, and restarts it on each change to the source, the contract or a Skill. Arguments go to `serve`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, watch } from 'node:fs';

/** One save can write many files. */
const SETTLING_MS = 300;

// Unfinished migrations must not reach the data of an installed server.
process.env.SMARTPERFETTO_BACKEND_DATA_DIR ||= '.dev';
process.env.SMARTPERFETTO_SHUTDOWN_GRACE_MS ||= '0';

// The build parsed the Skills with code that may now change.
rmSync('dist/skills', { recursive: true, force: true });

const node = (...args) => spawn(process.execPath, args, { stdio: 'inherit' });
const compilers = ['.', 'viewer'].map((project) =>
  node('node_modules/typescript/bin/tsc', '-p', project, '--watch', '--noCheck', '--preserveWatchOutput'),
);

let server;
let restarted = Promise.resolve();

/** The embedded database is locked until its server has gone. */
async function restart() {
  if (server?.kill()) await once(server, 'exit');
  server = node('--enable-source-maps', 'dist/cli/main.js', 'serve', ...process.argv.slice(2));
}

function settled(act) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(act, SETTLING_MS);
  };
}

const restartSoon = settled(() => (restarted = restarted.then(restart)));
const generateSoon = settled(() => node('scripts/generate.js').on('exit', restartSoon));

watch('dist', { recursive: true }, (_change, path) => path?.endsWith('.js') && restartSoon());
for (const folder of ['skills', 'strategies', 'console/styles'])
  watch(folder, { recursive: true }, restartSoon);
watch('schemas/openapi', { recursive: true }, generateSoon);
restartSoon();

for (const signal of ['SIGINT', 'SIGTERM'])
  process.on(signal, () => {
    for (const child of [...compilers, server]) child?.kill();
    process.exit();
  });
