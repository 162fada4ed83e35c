// Runs action.yml's steps as GitHub's runner documents it. Its scripts really run; the cache's actions are stood in for.
import { execFile } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { runInNewContext } from 'node:vm';
import { parse } from 'yaml';
import { GIT_ENV, scratchFolder } from './repositories.js';

export const ROOT = join(import.meta.dirname, '../..');
export const ACTION = parse(readFileSync(join(ROOT, 'action.yml'), 'utf8'));

export const runScript = (shell, script, cwd, env) =>
  new Promise((done) =>
    execFile(shell, ['-ec', script], { cwd, env: { ...GIT_ENV, ...env } }, (error, stdout, stderr) =>
      done({ status: error?.code ?? 0, log: stdout + stderr }),
    ),
  );

/** The action's expressions are JavaScript too, but for their names with hyphens. What is not set is the empty string. */
const evaluate = (expression, contexts) =>
  runInNewContext(
    expression.replaceAll(/\b(?:inputs|steps|github|env)(?:\.[\w-]+)+/g, (path) =>
      JSON.stringify(path.split('.').reduce((part, name) => part?.[name], contexts) ?? ''),
    ),
    {
      matrix: contexts.matrix ?? null,
      toJSON: (value) => JSON.stringify(value, null, 2),
      always: () => true,
    },
  );

/** `cache` is a list that outlasts the job. */
export async function runAction(t, { workspace, inputs, variables, matrix, token, cache = [] }) {
  const temp = scratchFolder(t);
  const github = { token, run_id: variables.GITHUB_RUN_ID, run_attempt: '1' };
  const contexts = { github, matrix, steps: {} };
  const filled = (text) =>
    String(text).replaceAll(/\$\{\{(.*?)\}\}/g, (_all, expression) => evaluate(expression, contexts));
  const allFilled = (map = {}) =>
    Object.fromEntries(Object.entries(map).map(([name, text]) => [name, filled(text)]));
  const defaults = Object.entries(ACTION.inputs).map(([name, input]) => [name, filled(input.default ?? '')]);
  contexts.inputs = { ...Object.fromEntries(defaults), ...inputs };

  const actions = {
    'actions/cache/restore@v4'({ path, 'restore-keys': prefix }) {
      const found = cache.findLast((entry) => entry.path === path && entry.key.startsWith(prefix));
      if (found) cpSync(found.folder, resolve(workspace, path), { recursive: true });
    },
    'actions/cache/save@v4'({ path, key }) {
      const folder = scratchFolder(t);
      cpSync(resolve(workspace, path), folder, { recursive: true });
      cache.push({ path, key, folder });
    },
  };
  const files = { GITHUB_OUTPUT: join(temp, 'output'), GITHUB_STEP_SUMMARY: join(temp, 'summary') };
  writeFileSync(files.GITHUB_STEP_SUMMARY, '');
  const job = { status: 0, log: '' };
  for (const step of ACTION.runs.steps) {
    if ((job.status !== 0 && !step.if?.includes('always()')) || !evaluate(step.if ?? 'true', contexts))
      continue;
    if (step.uses) {
      actions[step.uses](allFilled(step.with));
      continue;
    }
    writeFileSync(files.GITHUB_OUTPUT, '');
    const env = {
      ...variables,
      ...files,
      GITHUB_ACTION_PATH: ROOT,
      GITHUB_WORKSPACE: workspace,
      RUNNER_TEMP: temp,
      ...allFilled(step.env),
    };
    const { status, log } = await runScript(
      step.shell,
      filled(step.run),
      resolve(workspace, filled(step['working-directory'] ?? '.')),
      env,
    );
    const outputs = [...readFileSync(files.GITHUB_OUTPUT, 'utf8').matchAll(/^(.+?)=(.*)$/gm)].map((line) =>
      line.slice(1),
    );
    contexts.steps[step.id] = { outputs: Object.fromEntries(outputs) };
    Object.assign(job, { status: job.status || status, log: job.log + log });
  }
  const outputs = Object.entries(ACTION.outputs).map(([name, { value }]) => [name, filled(value)]);
  return {
    ...job,
    summary: readFileSync(files.GITHUB_STEP_SUMMARY, 'utf8'),
    outputs: Object.fromEntries(outputs),
  };
}
