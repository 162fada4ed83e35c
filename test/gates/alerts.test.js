import { BUILDS } from '../support/gates.js';
import { ALERTS, ciOn } from '../support/history.js';
import { startReceiver, verified, WEBHOOKS } from '../support/receiver.js';
import { teamServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { operatorOf, refusal, succeed } from '../support/teams.js';

const server = await teamServer();
const client = operatorOf(server, 'alerts');
const on = (branch) => ciOn(server, client, branch);
const times = (count, level) => Array(count).fill(level);
const decide = async ({ id }, action, body) =>
  (await succeed(client.post(`${ALERTS}/${id}/${action}`, body))).alert;

t.test('a step opens one alert, led by its worst metric, which closes on recovery', async (t) => {
  const ci = on('step');
  const [good, bad] = [
    { cold: 400, warm: 150, hot: 60 },
    { cold: 460, warm: 210, hot: 60 },
  ];
  await ci.push(1, times(6, good));
  await ci.upload('c7', bad, { author: 'A. Author', subject: 'Load settings early' });
  t.strictSame(await ci.alerts(), [], 'one build may have met a hot phone');
  await ci.push(8, times(3, bad));
  const alerts = await ci.alerts();
  t.equal(alerts.length, 1);
  t.match(alerts[0], {
    state: 'open',
    kind: 'step',
    branch: 'step',
    device: 'google oriole, Android 14',
    benchmark: 'StartupBenchmark.warm',
    metricKey: 'startup.first_frame_ms',
    lastGoodCommit: 'c6',
    firstBadCommit: 'c7',
    author: 'A. Author',
    changes: [{ benchmark: 'StartupBenchmark.warm' }, { benchmark: 'StartupBenchmark.cold' }],
    summary: /at c7, after c6\. 1 more metric got worse with it\.$/,
  });
  t.ok(Math.abs(alerts[0].deltaPct - 40) < 3);
  t.equal(alerts[0].url, `/w/default-workspace/alerts/${alerts[0].id}`);

  await ci.push(11, times(2, { ...bad, warm: 150 }));
  t.match(await ci.alerts(), [{ state: 'open', changes: [{ fixedCommit: 'c11' }] }], 'half a fix');
  await ci.push(13, times(2, good));
  t.match(await ci.alerts('branch=step&state=fixed'), [{ id: alerts[0].id, fixedCommit: 'c13' }]);
  t.equal(
    await refusal(client.post(`${ALERTS}/${alerts[0].id}/accept`, { reason: 'Late.' })),
    '409 alert_already_fixed',
  );
  await ci.push(15, times(2, bad));
  t.strictSame(
    (await ci.alerts()).map(({ state, firstBadCommit }) => `${state} ${firstBadCommit}`),
    ['fixed c7', 'open c15'],
  );
});

t.test('an alert is accepted with a reason and reopened, and gates and webhooks follow', async (t) => {
  const receiver = await startReceiver(t);
  const events = ['alert.opened', 'alert.accepted', 'alert.fixed', 'gate.decided'];
  const { secret, webhook } = await succeed(client.post(WEBHOOKS, { url: receiver.url, events }));
  t.teardown(() => client.delete(`${WEBHOOKS}/${webhook.id}`));
  const ci = on('decided');
  await ci.push(1, [...times(5, 400), ...times(3, 480)]);
  const [alert] = await ci.alerts();
  t.equal(await refusal(client.post(`${ALERTS}/${alert.id}/accept`, { reason: ' ' })), '400 invalid_request');
  t.match(await decide(alert, 'accept', { reason: 'A new screen.' }), {
    state: 'accepted',
    reason: 'A new screen.',
    acceptedBy: /\w/,
  });
  t.equal((await ci.onBranch('c9', 480)).verdict, 'pass');
  t.hasStrict(await decide(alert, 'reopen'), { state: 'open', reason: undefined, acceptedBy: undefined });
  t.equal((await ci.onBranch('c10', 480)).verdict, 'fail');
  await ci.push(11, times(2, 400));
  t.match(await ci.alerts(), [{ state: 'fixed', fixedCommit: 'c11' }]);

  const told = (await receiver.received(6))
    .map((request) => verified(secret, request))
    .map(({ type, data }) => `${type} ${data.alert?.state ?? `${data.gate.commit} ${data.gate.verdict}`}`);
  t.strictSame(told.sort(), [
    'alert.accepted accepted',
    'alert.fixed fixed',
    'alert.opened open',
    'alert.opened open',
    'gate.decided c10 fail',
    'gate.decided c9 pass',
  ]);
});

t.test('accepting one loss leaves another', async (t) => {
  const ci = on('two');
  await ci.push(1, [...times(5, 400), ...times(4, 480), ...times(4, 600)]);
  const [first, second] = await ci.alerts();
  t.strictSame([first.firstBadCommit, second.firstBadCommit], ['c6', 'c10']);
  await decide(second, 'accept', { reason: 'Meant.' });
  t.match(await ci.onBranch('c14', 600), { verdict: 'fail', summary: /at c6, after c5/ });
  await succeed(client.post(`${BUILDS}/${(await ci.upload('c15', 600)).id}/accept`));
  t.match(await ci.alerts(), [{ state: 'accepted', reason: /build-.* was accepted/ }, { reason: 'Meant.' }]);
  t.equal((await ci.onBranch('c16', 600)).verdict, 'pass');
});

t.test("deleting an alert's builds neither fixes it nor takes back its acceptance", async (t) => {
  for (const [state, verdict] of [
    ['open', 'fail'],
    ['accepted', 'pass'],
  ]) {
    const ci = on(`deleted-${state}`);
    const builds = await ci.push(1, [...times(4, 400), ...times(3, 480)]);
    const [alert] = await ci.alerts();
    if (state === 'accepted') await decide(alert, 'accept', { reason: 'Meant.' });
    for (const { id } of builds.slice(3, 5)) await succeed(client.delete(`${BUILDS}/${id}`));
    t.equal((await ci.onBranch('c8', 480)).verdict, verdict);
    t.strictSame(
      (await ci.alerts()).map((one) => [one.id, one.state]),
      [[alert.id, state]],
    );
  }
});

t.test("a step straight after a series' first build is one too", async (t) => {
  const ci = on('young');
  await ci.push(1, [400, 480, 480, 480]);
  t.match(await ci.alerts(), [{ lastGoodCommit: 'c1', firstBadCommit: 'c2' }]);
});

t.test('measuring a commit in between narrows the range', async (t) => {
  const ci = on('bisected');
  await ci.push(1, times(5, 400));
  await ci.upload('c9', 480, { ancestors: 'c8 c7 c6 c5' });
  await ci.push(10, times(2, 480));
  const range = async () =>
    (await ci.alerts()).map(({ lastGoodCommit, firstBadCommit }) => `${lastGoodCommit}..${firstBadCommit}`);
  t.strictSame(await range(), ['c5..c9']);
  await ci.upload('c7', 480);
  await ci.upload('c6', 400, { ancestors: 'c5' });
  t.strictSame(await range(), ['c6..c7']);
});

t.test('a creep is one alert, and a spike or a pull request is none', async (t) => {
  const creep = on('creep');
  await creep.push(
    1,
    Array.from({ length: 36 }, (_, index) => 400 * 1.01 ** Math.max(0, index - 10)),
  );
  const alerts = await creep.alerts();
  t.strictSame(
    alerts.map(({ kind, state }) => [kind, state]),
    [['creep', 'open']],
  );
  t.ok(alerts[0].deltaPct > 20);
  await decide(alerts[0], 'accept', { reason: 'Many features.' });
  t.equal(
    (await creep.onBranch('c37', 400 * 1.01 ** 25)).verdict,
    'pass',
    'its level starts where it has got to',
  );

  const spike = on('spike');
  await spike.push(1, [...times(5, 400), 560, ...times(3, 400)]);
  for (const [index, level] of [400, 400, 400, 480, 480, 480].entries())
    await spike.pullRequest(`p${index}`, level, { branch: 'topic' });
  t.strictSame([await spike.alerts(), await spike.alerts('branch=topic')], [[], []]);
});
