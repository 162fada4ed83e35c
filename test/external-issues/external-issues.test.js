import { join } from 'node:path';
import fc from 'fast-check';
import { fenced } from '../../dist/services/external-issues/public-text.js';
import { loadConfig } from '../../dist/services/platform/config.js';
import { AGENT, cite } from '../support/agent.js';
import { pinRun, reviewing } from '../support/external-issues.js';
import { callTool, failWith, MODEL_NAMES, startMockModel } from '../support/model.js';
import { WORKSPACE } from '../support/runs.js';
import { APP, launchTrace } from '../support/scenes.js';
import { serverStarter, startServer } from '../support/server.js';
import { query, skill } from '../support/skill-files.js';
import { visitTrace } from '../support/story-scenes.js';
import t from '../support/tap.js';
import { inDatabase, succeed, withNewKey } from '../support/teams.js';

const PROVIDERS = `${WORKSPACE}/providers`;
const ISSUE_PAGE = 'https://issues.example/new?labels=agent';
const ASKING = {
  decision: 'needs_user_input',
  userQuestions: [
    { questionId: 'seen', prompt: 'What did you see?', required: true },
    { questionId: 'more', prompt: 'Anything else?', required: false },
  ],
};

const root = t.testdir({ app: { 'Main.kt': 'class Main { fun onCreate() {} }' }, replica: {} });
const model = await startMockModel(t);
const server = await startServer(t, {
  SMARTPERFETTO_EXTERNAL_ISSUE_URL: ISSUE_PAGE,
  SMARTPERFETTO_CODEBASE_ROOTS: root,
});
const traceId = (await server.upload(launchTrace())).id;
const newProvider = async () => (await succeed(server.post(PROVIDERS, model.profile()))).provider.id;
const providerId = await newProvider();

const refusal = async (reply) => {
  const { status, body } = await reply;
  return `${status} ${body.code}`;
};
const opportunityOf = async (run) => (await succeed(run.post('opportunity'))).opportunity;
const kindsOf = async (run) =>
  (await opportunityOf(run)).signals.map(({ kind, severity }) => `${severity} ${kind}`);

/** A run whose model calls one Skill, and then says `say(result)`. */
function runSaying(say, { call = {}, client = server, ...request } = {}) {
  const input = { skillId: 'startup_analysis', params: { package: APP }, ...call };
  model.script(({ toolResults }) =>
    toolResults.length > 0 ? say(toolResults[0]) : callTool('invoke_skill', input),
  );
  return pinRun(client, { traceId, providerId, query: 'How long is the launch?', ...request });
}
// The trace was built with its first frame after 130 ms.
const rightRun = () => runSaying((result) => `Initial display took 130 ms ${cite(result, 'ttid_ms')}.`);
const wrongRun = (request) => runSaying((result) => `It took 999 ms ${cite(result, 'ttid_ms')}.`, request);

async function reviewOf(run, ...changes) {
  model.script(reviewing(...changes));
  return (await succeed(run.post('review'))).review;
}
const draft = (run, review, fields, client) =>
  run.post('draft', { review, candidateId: 'c1', sensitiveDataReviewed: true, ...fields }, client);

/** What a Markdown reader takes as markup: the lines outside fenced blocks, by CommonMark's rule for fences. */
function outsideFences(markdown) {
  let open;
  return markdown.split(/\r\n?|\n/).filter((line) => {
    const wasOpen = open;
    const [, fence, rest] = /^ {0,3}(`{3,})(.*)/s.exec(line) ?? [];
    if (!open) open = fence;
    else if (fence?.length >= open.length && !rest.trim()) open = undefined;
    return line && !open && !wasOpen;
  });
}

const wrong = await wrongRun();

t.test('a wrong number goes from signal to review to draft', async (t) => {
  model.script(reviewing({}));
  const opportunity = await opportunityOf(wrong);
  t.hasStrict(opportunity, { ...wrong.pin, status: 'available', agentReviewAvailable: true });
  t.strictSame(await kindsOf(wrong), ['warning unsupported_claim', 'warning partial_quality_gate']);
  t.hasStrict(opportunity.signals[0].references, { claimIds: ['claim-1'], skillIds: ['startup_analysis'] });
  t.notMatch(JSON.stringify(opportunity), 'It took');
  t.equal(model.requests.length, 0, 'only a review calls the model');

  const calls = async () => (await inDatabase(server, 'SELECT sum(calls)::int AS n FROM model_usage'))[0].n;
  const before = await calls();
  const reviewed = await succeed(wrong.post('review'));
  t.strictSame(reviewed.opportunity, opportunity);
  t.hasStrict(reviewed.review, { source: 'agent', model: MODEL_NAMES.anthropic });
  t.strictSame(
    model.requests.map(({ toolNames }) => toolNames),
    [[]],
  );
  t.match(model.requests[0].prompt, 'It took 999 ms');
  t.equal(await calls(), before + 1);

  const { draft: issue } = await succeed(draft(wrong, reviewed.review));
  t.hasStrict(issue, { title: 'The answer misstates the launch time', notSubmitted: true });
  t.strictSame(issue.redactions, []);
  for (const part of ['The time is wrong.', 'Skills: startup_analysis', 'unsupported_claim'])
    t.match(issue.body, part);
  for (const part of [APP, traceId, wrong.pin.runId, 'How long']) t.notMatch(issue.body, part);
  const url = new URL(issue.githubUrl);
  t.equal(url.origin + url.pathname, 'https://issues.example/new');
  t.strictSame(Object.fromEntries(url.searchParams), {
    labels: 'agent',
    title: issue.title,
    body: issue.body,
  });

  const printOf = async (change) =>
    (await succeed(draft(wrong, await reviewOf(wrong, change)))).draft.fingerprint;
  t.equal(await printOf({ title: 'In other words' }), issue.fingerprint);
  t.not(await printOf({ ownership: 'skill' }), issue.fingerprint);
});

t.test('negative feedback is a signal for as long as it stands', async (t) => {
  const run = await rightRun();
  await run.feedback({ rating: 'positive' });
  t.hasStrict(await opportunityOf(run), { status: 'not_needed' });
  t.equal(await refusal(run.post('review')), '409 EXTERNAL_ISSUE_NOT_NEEDED');

  const complain = async (run, fields) => {
    const { feedbackId, eventId } = await run.feedback({ rating: 'negative', ...fields });
    const [signal] = (await opportunityOf(run)).signals;
    const review = await reviewOf(run, {});
    await succeed(draft(run, review));
    await run.feedback({ eventKind: 'retracted', feedbackId, supersedesEventId: eventId });
    return { signal, afterRetraction: await refusal(draft(run, review)) };
  };
  t.hasStrict(
    await complain(run, { targetKind: 'claim', targetId: 'claim-1', comment: 'No. token=hunter2hunter2' }),
    {
      signal: { kind: 'user_reported_inaccuracy', references: { claimIds: ['claim-1'] } },
      afterRetraction: '409 EXTERNAL_ISSUE_NOT_AVAILABLE',
    },
  );
  t.match(model.requests[0].prompt, 'No. token=[REDACTED]');
  t.equal((await complain(wrong)).afterRetraction, '400 EXTERNAL_ISSUE_REVIEW_INVALID');
});

t.test('each other kind of trouble has its signal', async (t) => {
  const [yaml] = Object.values(skill('broken', { steps: [query('rows', 'SELECT * FROM no_such_table')] }));
  await succeed(server.post('/api/admin/skills', { yaml }));
  const after = async (call) => kindsOf(await runSaying(() => 'Nothing to tell.', { call }));
  t.strictSame(await after({ skillId: 'broken', params: {} }), ['error skill_error']);
  t.strictSame(await after({ params: { package: 'com.absent' } }), [
    'error identity_unresolved',
    'warning skill_empty_result',
    'warning partial_quality_gate',
  ]);
  t.strictSame(await after({ params: {} }), [], 'a Skill may choose the app');
  model.script(({ toolResults: { length } }) =>
    length < 2
      ? callTool('invoke_skill', {
          skillId: 'startup_analysis',
          params: { package: ['com.absent', APP][length] },
        })
      : 'Found it.',
  );
  t.ok(
    (await kindsOf(await pinRun(server, { traceId, providerId, query: 'Why?' }))).includes(
      'warning identity_unresolved',
    ),
  );
  t.strictSame(await kindsOf(await runSaying((result) => `It is slow ${cite(result, 'ttid_ms')}.`)), [
    'info uncertain_claim',
  ]);

  const visit = (await server.upload(visitTrace().build())).id;
  const smart = await pinRun(server, {
    traceId: visit,
    query: '/smart',
    options: { preset: 'smart', smartAction: 'preview' },
  });
  const doubtful = smart.result.smartScenePreview.scenes.filter(
    ({ confidenceScore }) => confidenceScore < 0.65,
  );
  t.match((await opportunityOf(smart)).signals, [
    { kind: 'low_scene_confidence', summary: `: ${doubtful.length}.` },
  ]);
});

t.test('a request pins one completed run of its own session', async (t) => {
  const other = await rightRun();
  await succeed(wrong.post('opportunity', { resultSnapshotId: wrong.result.resultSnapshotId }));
  await succeed(server.post(`/api/agent/v1/${wrong.sessionId}/external-issue/opportunity`, wrong.pin));
  const review = await reviewOf(wrong, {});
  for (const [pin, expected] of [
    [{ runId: 'a b' }, '400 invalid_request'],
    [{ runId: 'run-unknown' }, '404 SOURCE_ARTIFACTS_UNAVAILABLE'],
    [other.pin, '404 SOURCE_ARTIFACTS_UNAVAILABLE'],
    [{ runManifestId: other.pin.runManifestId }, '409 SOURCE_ARTIFACTS_MISMATCH'],
    [{ resultSnapshotId: other.result.resultSnapshotId }, '409 SOURCE_ARTIFACTS_MISMATCH'],
  ]) {
    const replies = [wrong.post('opportunity', pin), wrong.post('review', pin), draft(wrong, review, pin)];
    t.strictSame(await Promise.all(replies.map(refusal)), Array(3).fill(expected), JSON.stringify(pin));
  }

  model.script(async () => {
    await succeed(server.delete(`${AGENT}/${other.sessionId}`));
    return 'Too late.';
  });
  await other.feedback({ rating: 'negative' });
  const late = (await succeed(other.post('review'))).review;
  t.equal(await refusal(draft(other, late)), '404 SOURCE_ARTIFACTS_UNAVAILABLE', 'deleted during its review');
});

t.test('a review that breaks a rule gives way to the fallback, which yields no draft', async (t) => {
  const references = { claimIds: ['claim-77'], findingIds: [], evidenceRefIds: [], skillIds: [] };
  for (const [reply, warning, reason = 'agent_invalid'] of [
    [() => 'Report it!', /not a list/],
    [reviewing({ decision: 'submit' }), /not a list/],
    [reviewing({ references }), /not in its signals/],
    [reviewing({ basisSignalIds: ['signal-skill_error'] }), /does not have/],
    [reviewing({}, {}), /Candidate 2 repeats/],
    [reviewing({ decision: 'needs_user_input' }), /requires no answer/],
    [() => failWith(400), /refused/],
    [() => failWith(401), /key/, 'provider_credentials_unavailable'],
  ]) {
    model.script(reply);
    const { review, validationWarnings } = await succeed(wrong.post('review'));
    t.match(validationWarnings[0], warning);
    t.hasStrict(review, { source: 'deterministic_fallback', fallbackReason: reason, model: undefined });
    t.strictSame(
      review.candidates.map((one) => `${one.decision} ${one.confidence}`),
      Array(2).fill('needs_verification low'),
    );
    t.equal(await refusal(draft(wrong, review, { candidateId: 'candidate-1' })), '409 confirmation_required');
  }
  model.script((request) => `Here it is:\n\`\`\`json\n${reviewing({})(request)}\n\`\`\``);
  t.equal((await succeed(wrong.post('review'))).review.source, 'agent');
});

t.test("no model but the run's own, unedited, reviews it", async (t) => {
  const id = await newProvider();
  const run = await wrongRun({ providerId: id });
  const builtIn = await pinRun(server, { traceId, query: 'How long is the launch?' });
  await builtIn.feedback({ rating: 'negative' });
  const review = await reviewOf(run, {});
  await succeed(server.post(`${PROVIDERS}/${providerId}/activate`));
  t.teardown(() => succeed(server.post(`${PROVIDERS}/deactivate`)));

  model.script(reviewing({}));
  async function fallsBack(run, reason) {
    t.hasStrict(await succeed(run.post('review')), {
      opportunity: { agentReviewAvailable: false, agentReviewUnavailableReason: reason },
      review: { source: 'deterministic_fallback', fallbackReason: reason },
    });
  }
  await fallsBack(builtIn, 'runtime_not_supported');
  for (const [change, reason] of [
    [
      () => succeed(server.patch(`${PROVIDERS}/${id}`, { models: { primary: 'another' } })),
      'provider_snapshot_changed',
    ],
    [
      () => inDatabase(server, `UPDATE providers SET sealed_secrets = 'AAAA' WHERE id = '${id}'`),
      'provider_credentials_unavailable',
    ],
    [() => succeed(server.delete(`${PROVIDERS}/${id}`)), 'provider_not_found'],
  ]) {
    await change();
    await fallsBack(run, reason);
    t.equal(await refusal(draft(run, review)), '409 EXTERNAL_ISSUE_AGENT_REVIEW_UNAVAILABLE');
  }
  t.equal(model.requests.length, 0);
});

t.test('a draft needs the attested review, the answers and the confirmation', async (t) => {
  const twin = await wrongRun();
  const review = await reviewOf(wrong, ASKING, { candidateId: 'c2', decision: 'not_reportable' });
  const seen = { questionId: 'seen', answer: 'A shorter launch.' };
  const attempt = (fields) => refusal(draft(wrong, review, { answers: [seen], ...fields }));
  const [first, second] = review.candidates;
  const UNATTESTED = '400 EXTERNAL_ISSUE_REVIEW_ATTESTATION_INVALID';
  for (const [fields, expected] of [
    [{ securitySensitive: true, sensitiveDataReviewed: false }, '409 PRIVATE_SECURITY_ADVISORY_REQUIRED'],
    [{ sensitiveDataReviewed: false }, '400 invalid_request'],
    [{ githubToken: 'anything' }, '400 invalid_request'],
    [{ review: { ...review, candidates: [first, { ...second, decision: 'report' }] } }, UNATTESTED],
    [{ review: { ...review, serverAttestation: (await reviewOf(wrong, {})).serverAttestation } }, UNATTESTED],
    [{ candidateId: 'c3' }, '409 candidate_not_found'],
    [{ candidateId: 'c2' }, '409 confirmation_required'],
    [{ answers: [] }, '409 confirmation_required'],
    [{ answers: [{ ...seen, answer: ' ' }] }, '409 confirmation_required'],
    [{ answers: [seen, seen] }, '400 invalid_request'],
    [{ answers: [seen, { ...seen, questionId: 'unasked' }] }, '400 invalid_request'],
    [{ answers: [{ ...seen, answer: 'x'.repeat(2001) }] }, '400 invalid_request'],
    [{ answers: [{ ...seen, answer: 'a\u202Eb' }] }, '409 unsafe_content'],
  ])
    t.equal(await attempt(fields), expected, JSON.stringify(fields).slice(0, 80));
  t.equal(await refusal(draft(twin, review, { answers: [seen] })), UNATTESTED, 'for another run');

  const age = (interval) =>
    inDatabase(server, `UPDATE issue_attestations SET expires_at = expires_at - interval '${interval}'`);
  await age('9 minutes');
  const reordered = Object.fromEntries(Object.entries(review).reverse());
  t.match(
    (await succeed(draft(wrong, reordered, { answers: [seen] }))).draft.body,
    'What did you see?\nA: A shorter launch.',
  );
  await age('1 minute');
  t.equal(await attempt(), UNATTESTED);
  await reviewOf(wrong, {});
  t.equal((await inDatabase(server, 'SELECT FROM issue_attestations')).length, 1, 'the expired are gone');
});

t.test('text stays text, and what identifies is taken out', async (t) => {
  const markup = '```\n# Hello @someone, see #12 <img src=x> ![a](b)\r````\n&labels=x';
  const telling = [
    `${APP}/.Main`,
    'me@corp.example',
    '/home/me/app',
    'C:\\Users\\me',
    '10.1.2.3',
    'https://corp.example/x',
    'hunter2hunter2',
    traceId,
  ];
  const answers = [
    { questionId: 'seen', answer: `${markup} 启动\0` },
    { questionId: 'more', answer: telling.join(' ').replace('hunter', 'password=hunter') },
  ];
  const review = await reviewOf(wrong, { ...ASKING, title: `${APP} is\nslow & #1`, agentAssessment: markup });
  const { draft: issue } = await succeed(draft(wrong, review, { answers }));
  t.equal(issue.title, '[REDACTED] is slow & #1');
  t.match(issue.body, `${markup.replace('\r', '')} 启动\n`);
  t.strictSame(outsideFences(issue.body).slice(1), [
    '## Problem',
    '## Run',
    "## The reporter's answers",
    '## Expected',
    '## To reproduce',
    '## Assessment',
  ]);
  t.strictSame(
    telling.filter((text) => issue.body.includes(text)),
    [],
  );
  t.strictSame(issue.redactions, ['email', 'id', 'ip_address', 'package_name', 'path', 'secret', 'url']);
  t.strictSame(
    [...new URL(issue.githubUrl).searchParams],
    [
      ['labels', 'agent'],
      ['title', issue.title],
      ['body', issue.body],
    ],
  );

  for (const padding of ['', 'x']) {
    const long = '😀'.repeat(1900);
    const draftSeed = {
      problemStatement: padding + long,
      expectedBehavior: long,
      reproductionHint: long,
      suggestedContribution: '',
    };
    const { body } = (await succeed(draft(wrong, await reviewOf(wrong, { draftSeed })))).draft;
    t.ok(body.length >= 7999 && body.length <= 8000 && body.isWellFormed() && body.endsWith('[cut]'));
  }
  const texts = fc.string({ unit: fc.constantFrom('`', '```', '\n', '\r', ' ', '~~~', '@a') });
  t.doesNotThrow(() =>
    fc.assert(
      fc.property(texts, (text) => outsideFences(`${fenced(text)}\nend`).join() === 'end'),
      { seed: 1 },
    ),
  );
});

t.test('a private run fails closed', async (t) => {
  const { codebase } = await succeed(
    server.post('/api/rag/codebases/register', { rootPath: join(root, 'app'), sendToProvider: true }),
  );
  const run = await wrongRun({
    options: { codeAwareMode: 'provider_send', codebaseIds: [codebase.codebaseId] },
  });
  const review = await reviewOf(wrong, {});
  model.script(reviewing({}));
  const opportunity = await opportunityOf(run);
  t.hasStrict(opportunity, {
    status: 'disabled',
    agentReviewAvailable: false,
    agentReviewUnavailableReason: 'private_analysis',
  });
  t.strictSame(opportunity.signals, []);
  t.equal(await refusal(run.post('review')), '404 PRIVATE_ANALYSIS');
  t.equal(await refusal(draft(run, review)), '404 PRIVATE_ANALYSIS');
  t.equal(model.requests.length, 0);
});

t.test('an attestation holds in another process, and with no issue page there is no link', async (t) => {
  const start = await serverStarter(t);
  const first = await start(model.settings());
  const run = await wrongRun({
    client: first,
    providerId: null,
    traceId: (await first.upload(launchTrace())).id,
  });
  const review = await reviewOf(run, {});
  await first.stop('SIGKILL');
  // On PostgreSQL, the second shares nothing with the first but the database.
  const elsewhere = process.env.TEST_DATABASE_URL && {
    SMARTPERFETTO_BACKEND_DATA_DIR: join(root, 'replica'),
  };
  const second = await start.here({ ...model.settings(), ...elsewhere });
  t.equal((await succeed(draft(run, review, {}, second))).draft.githubUrl, null);

  for (const page of ['http://issues.example/new', 'https://me:key@issues.example/new'])
    t.throws(() => loadConfig({ SMARTPERFETTO_EXTERNAL_ISSUE_URL: page }), /HTTPS URL/);
});

// Last, since the first key ends local mode.
t.test("a colleague finds nothing of another's run", async (t) => {
  const review = await reviewOf(wrong, {});
  const colleague = await withNewKey(server, server, { scopes: '*', ownerUserId: 'colleague' });
  const replies = [
    wrong.post('opportunity', {}, colleague),
    wrong.post('review', {}, colleague),
    draft(wrong, review, {}, colleague),
  ];
  t.strictSame(await Promise.all(replies.map(refusal)), Array(3).fill('404 SOURCE_ARTIFACTS_UNAVAILABLE'));
});
