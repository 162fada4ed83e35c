// Follows docs/guides/api-client.md against a running server.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { operations } from '../support/contract.js';
import { fullyDrawnAfter } from '../support/runs.js';
import { APP } from '../support/scenes.js';
import { teamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { operatorOf, withNewKey } from '../support/teams.js';

const ROOT = join(import.meta.dirname, '../..');
const program = readFileSync(join(ROOT, 'examples/api-client.mts'), 'utf8');
const guide = readFileSync(join(ROOT, 'docs/guides/api-client.md'), 'utf8');

/** What must compile beside the program, and what must not. */
const TYPE_CHECKS = `
import type { components, operations } from './tracehound.mjs';
type Schemas = components['schemas'];
type Body<Id extends keyof operations> = operations[Id] extends { requestBody?: { content: { 'application/json': infer B } } } ? B : never;

// @ts-expect-error A candidate is no branch.
export const side: Schemas['GateRequest']['candidate'] = { branch: 'main' };
// @ts-expect-error A rule names a metric or a section.
export const rule: Schemas['GateRule'] = { tolerancePct: 5 };
// @ts-expect-error Reading a gate never fails for a build.
export const code: operations['getGate']['responses'][404]['content']['application/json']['code'] = 'build_not_found';
export const bounds = ({ interval }: Schemas['GateMetric']): [number, number] | null => interval;
export const leaf = ({ children }: Schemas['CallTreeNode']): string => children[0].children[0].name;
export const verdict = (one: Schemas['GateEvent']): string => (one.event === 'gate_decided' ? one.data.verdict : '');
export const scene = (one: Schemas['AgentEvent']): string | undefined =>
  one.event === 'analysis_completed' ? one.data.data.smartScenePreview?.scenes[0].startTs : undefined;
`;
const examples = operations.flatMap(({ operationId, requestBody, deprecated }) => {
  const example = !deprecated && requestBody?.content['application/json']?.example;
  return example ? `export const ${operationId}: Body<'${operationId}'> = ${JSON.stringify(example)};` : [];
});

const launchesFrom = (ms) =>
  Object.fromEntries([0, 1, 2, 3, 4].map((index) => [`${index}.pftrace`, fullyDrawnAfter(ms + index)]));

t.test('the guide shows the program, which has no cast', async (t) => {
  t.ok(
    guide.includes(`\`\`\`ts\n${program}\`\`\``),
    'Copy examples/api-client.mts into docs/guides/api-client.md.',
  );
  t.notMatch(program, /\b(as|any)\b|@ts-|[\w)\]]!(?!=)/);
});

t.test('a generated client compiles, and uploads, batches, compares and gates with a key', async (t) => {
  const server = await teamServer();
  const { token } = await withNewKey(server, operatorOf(server, 'generated-client'), { roles: ['analyst'] });
  const cwd = t.testdir({
    node_modules: t.fixture('symlink', join(ROOT, 'node_modules')),
    'api-client.mts': program,
    'checks.mts': TYPE_CHECKS + examples.join('\n'),
    before: launchesFrom(200),
    after: launchesFrom(260),
  });
  const node = (args, env = {}) =>
    new Promise((resolve) => {
      execFile(process.execPath, args, { cwd, env }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, output: stdout + stderr }),
      );
    });
  const asInGuide = (tool) =>
    new RegExp(`^npx ${tool} (.+)$`, 'm').exec(guide)[1].replace('$TRACEHOUND_URL', server.url).split(' ');

  const generated = await node(['node_modules/.bin/openapi-typescript', ...asInGuide('openapi-typescript')]);
  t.equal(generated.status, 0, generated.output);
  t.ok(asInGuide('tsc').includes('--strict'));
  t.strictSame(await node(['node_modules/.bin/tsc', ...asInGuide('tsc'), 'checks.mts']), {
    status: 0,
    output: '',
  });

  const run = (key) =>
    node(['api-client.mjs', APP, 'before', 'after'], { TRACEHOUND_URL: server.url, TRACEHOUND_KEY: key });
  const { status, output } = await run(token);
  t.equal(status, 1);
  t.match(output.split('\n'), [
    'Uploaded 5 traces from before',
    'Uploaded 5 traces from after',
    'Batch: completed, with 10 traces',
    'Comparison: Time to initial display changed by 0.0 ms',
    'Comparison: Time to full display changed by 60.0 ms',
    /^Gate: .*Time to full display is 60 ms slower/,
  ]);
  t.match((await run('wrong')).output, 'Error: unauthorized: ');
});
