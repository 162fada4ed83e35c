// Needs actionlint on the path.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { ACTION, ROOT } from '../support/action-runner.js';
import { newRepository } from '../support/repositories.js';
import t from '../support/tap.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const repository = newRepository(t);

function lint(workflow) {
  repository.write({ 'action.yml': read('action.yml'), '.github/workflows/test.yml': workflow });
  const { status, stdout, error } = spawnSync('actionlint', ['-oneline'], {
    cwd: repository.folder,
    encoding: 'utf8',
  });
  if (error) throw error;
  return { status, stdout };
}

const CLEAN = { status: 0, stdout: '' };
const example = read('examples/ci/github-workflow.yml');
/** It checks the inputs and the metadata only of an action that it has at hand. */
const local = (workflow) => workflow.replace('your-org/tracehound@main', './');

t.test('the example workflow, and its use of the action', async (t) => {
  t.strictSame(lint(example), CLEAN);
  t.strictSame(lint(local(example)), CLEAN);
  t.match(lint(local(example).replace('path:', 'folder:')), {
    status: 1,
    stdout: /input "folder" is not defined/,
  });
});

t.test("the guide's further steps", async (t) => {
  const blocks = [...read('docs/guides/ci.md').matchAll(/```yaml\n(- uses: [^]*?)```/g)].map(
    ([, steps]) => steps,
  );
  t.ok(blocks.length > 0);
  for (const steps of blocks)
    t.strictSame(
      lint(example.replace(/ {6}- uses: your-org[^]*/, () => local(steps).replaceAll(/^(?=.)/gm, '      '))),
      CLEAN,
    );
});

t.test("the action's own steps, as those of a workflow with its inputs", async (t) => {
  const inputs = Object.fromEntries(Object.keys(ACTION.inputs).map((name) => [name, { type: 'string' }]));
  const outputs = Object.fromEntries(
    Object.entries(ACTION.outputs).map(([name, { value }]) => [name, value]),
  );
  const job = {
    'runs-on': 'ubuntu-latest',
    strategy: { matrix: { shard: [1] } },
    outputs,
    steps: ACTION.runs.steps,
  };
  t.strictSame(
    lint(stringify({ on: { workflow_call: { inputs } }, jobs: { job } }, { lineWidth: 0 })),
    CLEAN,
  );
});
