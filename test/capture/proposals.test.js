import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { spawnCommand } from '../support/command.js';
import { APP } from '../support/scenes.js';
import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';

const server = await localServer();

const tryPropose = (body) => server.post('/api/workspaces/default-workspace/trace-config/proposals', body);
const propose = async (body) => (await tryPropose(body)).body.proposal;

t.test('a proposal, and the command that it gives', async (t) => {
  const body = {
    app: 'com.example.app',
    durationSeconds: 10,
    categories: ['dalvikviktime'],
    cuj: '--open "cart"',
  };
  const proposal = await propose({ request: ' debug startup\n first frame jank', ...body });
  const flags = [
    '--preset',
    'startup',
    '--app',
    body.app,
    '--duration',
    '10',
    '--cuj',
    body.cuj,
    '--categories',
    'dalvikviktime',
  ];
  t.hasStrict(proposal, { request: 'debug startup first frame jank', preset: 'startup', confidence: 'high' });
  t.strictSame(proposal.command, {
    config: ['smp', 'capture', 'config', ...flags],
    capture: ['smp', 'capture', 'android', ...flags, '--out', '<trace.perfetto-trace>'],
  });
  t.strictSame([proposal.warnings, proposal.blockedDangerousOptions], [[], []]);
  const printed = await spawnCommand(proposal.command.config.slice(1));
  t.equal(printed.stdout, proposal.config.textproto);
  t.equal((await propose({ query: proposal.request, ...body })).proposalId, proposal.proposalId);
  t.not((await propose({ prompt: proposal.request })).proposalId, proposal.proposalId);
});

t.test('which preset a request gets', async (t) => {
  const cases = [
    ['camera startup: cold start and first frame are slow', 'camera', 'high', 20, 96],
    ['launch jank', 'startup', 'high', 20, 64],
    ['启动后列表滑动卡顿', 'scrolling', 'high', 15, 64],
    ['Two ＡＮＲs a day', 'anr', 'high', 30, 96],
    ['a heap-dump for this memory leak and OOM', 'memory-profile', 'high', 60, 256],
    ['GC太频繁', 'memory', 'high', 30, 96],
    ['battery drains overnight', 'power', 'high', 60, 128],
    ['GPU load in my game', 'game', 'medium', 20, 96],
    ['cpu frequency', 'cpu', 'medium', 15, 64],
    ['record everything', 'full', 'medium', 20, 128],
    ['an overview', 'overview', 'medium', 20, 64],
    ['something changed in the room list', 'overview', 'low', 20, 64],
  ];
  for (const [request, preset, confidence, durationSeconds, mib] of cases) {
    const config = { durationSeconds, bufferSizeKb: mib * 1024 };
    t.hasStrict(await propose({ request, app: APP }), { preset, confidence, config }, request);
  }
  const unnamed = await propose({ request: 'heap dump' });
  t.match(unnamed, { preset: 'memory', confidence: 'medium', warnings: [/No app is named/] });
  t.equal((await propose({ request: 'hprof', app: APP, durationSeconds: 5 })).config.durationSeconds, 20);
  t.match((await propose({ request: 'cpu', durationSeconds: 1e-7 })).config.textproto, /^duration_ms: 1$/m);
  const risky = await propose({
    request: 'anr with --no-guardrails, kill stale sessions and sideload tracebox',
  });
  t.strictSame(risky.blockedDangerousOptions, ['no_guardrails', 'kill_stale', 'sideload_tracebox']);
});

t.test('a bad proposal request is refused', async (t) => {
  for (const body of [
    { request: ' \n' },
    { request: 7 },
    { durationSeconds: 0 },
    { durationSeconds: 1e300 },
    { categories: 'gfx' },
    { categories: ['gfx" } }'] },
    { app: 'com.shop"\n} data_sources {' },
  ]) {
    t.hasStrict(await tryPropose({ request: 'jank', ...body }), {
      status: 400,
      body: { code: 'invalid_request' },
    });
  }
});

t.test('the presets record every event and data source that a Skill asks for', async (t) => {
  const configs = await Promise.all(
    ['everything', 'hprof', 'game'].map((request) => propose({ request, app: APP })),
  );
  const recorded = configs.flatMap(({ config }) => [...config.ftraceEvents, ...config.dataSources]);
  const folder = join(import.meta.dirname, '../../skills');
  const advice = readdirSync(folder, { recursive: true })
    .filter((path) => /\.(yaml|sql)$/.test(path))
    .flatMap((path) => readFileSync(join(folder, path), 'utf8').match(/\b[Rr]ecord .*/g) ?? []);
  const asked = advice.flatMap(
    (text) =>
      text.match(/(?<![\w./])([a-z_]+\/[a-z]+_\w+|(android|linux|gpu)\.[a-z_]+(\.[a-z_]+)?)\b/g) ?? [],
  );
  t.ok(asked.includes('sched/sched_switch') && asked.includes('android.power'));
  t.strictSame(
    [...new Set(asked)].filter((name) => !recorded.includes(name)),
    [],
  );
});
