// The agent and the short calls, against what each real service refuses or does in its own way.
import { DEFAULT_SCOPE, onBehalfOf } from '../../dist/services/access/actor.js';
import { TEMPLATES } from '../../dist/services/providers/templates.js';
import { AGENT, ask, converse } from '../support/agent.js';
import { callTool, failWith, startMockModel } from '../support/model.js';
import { outputLimitOf } from '../support/model-services.js';
import { WORKSPACE } from '../support/runs.js';
import { launchTrace } from '../support/scenes.js';
import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { eventually, succeed } from '../support/teams.js';

const PROVIDERS = `${WORKSPACE}/providers`;
const model = await startMockModel(t);
const server = await localServer();
const traceId = (await server.upload(launchTrace())).id;

async function providerOf(protocol, name, tuning) {
  const profile = { ...model.profile(protocol), models: { primary: name, light: name }, tuning };
  return (await succeed(server.post(PROVIDERS, profile))).provider.id;
}

/** `answered`, or the code of the failure. */
async function outcomeOf(...profile) {
  const providerId = await providerOf(...profile);
  const { sessionId, result } = await ask(server, { traceId, query: 'What is there?', providerId });
  if (result) return result.terminationCode ?? 'answered';
  return (await succeed(server.get(`${AGENT}/${sessionId}/status`))).errorCode;
}

const tested = async (...profile) =>
  (await succeed(server.post(`${PROVIDERS}/${await providerOf(...profile)}/test`))).result;
const summaryBy = async (...profile) =>
  server.services.providers.complete(onBehalfOf(DEFAULT_SCOPE, 'dev-user-123'), {
    system: 'Be brief.',
    prompt: 'Sum up.',
    providerId: await providerOf(...profile),
  });
const usageOf = (name, calls) =>
  eventually(async () => {
    const usage = (await succeed(server.get('/api/admin/runtime'))).llmCost.byModel[name];
    return usage?.calls === calls && usage;
  });

const callsOnce = ({ toolNames, toolResults }) => (toolResults.length > 0 ? 'Done.' : callTool(toolNames[0]));
const calls = (count) => ({ toolCalls: Array(count).fill(callTool('list_skills').toolCalls[0]) });
const limitsAsked = () => model.sent.map(({ body }) => outputLimitOf(body));
const isMarked = ({ body }) => JSON.stringify(body).includes('cache_control');

t.test('Gemini gets its thought signatures back, and its thinking is counted', async (t) => {
  const steps = [calls(2), callTool('execute_sql', '{"sql": '), { content: 'Done.' }];
  const usage = { prompt_tokens: 30, completion_tokens: 4 };
  model.script(({ messages }) => ({
    ...steps[messages.filter(({ tool_calls }) => tool_calls).length],
    usage,
  }));
  t.equal(await outcomeOf('compatible', 'gemini-3-pro', { effort: 'low' }), 'answered');
  t.equal(model.requests[2].toolResults.length, 3, 'after parallel calls, and after a broken one');
  t.equal(model.sent[0].body.reasoning_effort, 'low');
  t.hasStrict(await usageOf('gemini-3-pro', 3), { inputTokens: 90, outputTokens: 3 * (4 + 100) });

  model.script(callsOnce);
  t.hasStrict(await tested('compatible', 'google/gemini-3-flash'), { success: true });
  for (const [message, code] of [
    ['API key not valid. Please pass a valid API key.', 'model_auth_failed'],
    ['The input token count exceeds the maximum number of tokens allowed 1048576.', 'model_context_exceeded'],
  ]) {
    model.script(() => failWith(400, message));
    t.hasStrict(await tested('compatible', 'gemini-3-pro'), { code });
  }
});

t.test('on the Responses protocol, an optional argument stays optional', async (t) => {
  model.script(({ toolResults }) => (toolResults.length > 0 ? 'Done.' : callTool('list_skills')));
  await outcomeOf('responses', 'gpt-5.5');
  t.type(JSON.parse(model.requests[1].toolResults[0]).startup_analysis, 'string');
});

t.test('a model that needs another protocol gets it', async (t) => {
  const paths = () => model.sent.map(({ path }) => path.split('/').at(-1));
  for (const [name, expected] of [
    ['gpt-5.6-terra', ['completions', 'responses', 'responses']],
    ['gpt-5-pro', ['completions', 'responses', 'responses']],
    ['azure/gpt-5.4', ['completions', 'completions', 'completions']],
    ['azure/gpt-5.6-terra', ['completions', 'completions', 'responses', 'responses']],
  ]) {
    model.script(callsOnce);
    t.strictSame([await outcomeOf('chat', name), paths()], ['answered', expected], name);
  }
  t.hasStrict(model.sent.at(-1).body, { store: false, include: ['reasoning.encrypted_content'] });

  model.script(callsOnce, { gateway: ({ path }) => path.endsWith('/responses') && [404, 'Not Found'] });
  t.match(await tested('chat', 'gpt-5.6-terra'), {
    code: 'model_needs_responses',
    error: /Responses protocol/,
  });
});

t.test('a model has room to think, up to its own limit', async (t) => {
  for (const [protocol, name, thinksFor, expected] of [
    ['anthropic', 'claude-sonnet-5', 40_000, [64_000]],
    ['anthropic', 'claude-opus-4-1', 20_000, [32_000]],
    ['anthropic', 'claude-3-haiku-20240307', 0, [4096]],
    ['anthropic', 'qwen-max', 0, [32_000, 8192]],
    ['responses', 'gpt-5.5', 20_000, [32_000]],
    ['chat', 'gpt-4-turbo', 0, [32_000, 8192, 4096]],
  ]) {
    model.script(() => ({ content: 'Done.', thinksFor }));
    t.strictSame([await outcomeOf(protocol, name), limitsAsked()], ['answered', expected], name);
  }
  model.script(() => ({ content: 'Done.', thinksFor: 9000 }));
  t.equal((await summaryBy('anthropic', 'claude-sonnet-5')).text, 'Done.');
  t.notOk(model.sent.some(isMarked), 'a single call pays for no cache');

  model.script(() => ({ content: 'Done.', thinksFor: 100_000 }));
  t.equal(await outcomeOf('anthropic', 'claude-sonnet-5'), 'model_output_exhausted');
  await t.rejects(summaryBy('anthropic', 'claude-sonnet-5'), {
    fields: { reason: 'model_output_exhausted' },
  });
  model.script(() => ({ content: '', finishReason: 'content_filter' }));
  t.equal(await outcomeOf('chat', 'gpt-4.1'), 'model_declined');
});

t.test('a turn goes on while the model keeps sending', async (t) => {
  model.script(() => ({ content: 'Done.', reasoning: 'Let me think.' }), { latency: 120, chunkSize: 1 });
  t.equal(await outcomeOf('anthropic', 'claude-sonnet-5', { fullPerTurnMs: 1500 }), 'answered');
});

t.test("each turn reads all of the one before from Claude's cache", async (t) => {
  model.script(({ toolResults: { length } }) => (length < 24 ? calls(12) : 'Done.'), { isBilled: true });
  t.equal(await outcomeOf('anthropic', 'claude-opus-5'), 'answered');
  // The tools, the instructions and the question, and then 12 calls and 12 results a turn.
  const first = model.sent[0].body.tools.length + 2;
  t.hasStrict(await usageOf('claude-opus-5', 3), {
    inputTokens: first + (first + 24) + (first + 48),
    cacheReadTokens: first + (first + 24),
    cacheWriteTokens: first + 48,
  });
});

t.test('a gateway that refuses a large limit or the cache gets a plainer request, once a run', async (t) => {
  const large = (status, message) => (request) => outputLimitOf(request.body) > 8192 && [status, message];
  const marked = (message) => (request) => isMarked(request) && [400, message];
  for (const [gateway, expected] of [
    [marked('system.0.cache_control: Extra inputs are not permitted'), '64000c 64000 64000'],
    [marked('Invalid request'), '64000c 8192c 8192 8192'],
    [large(400, 'Request contains an invalid argument.'), '64000c 8192c 8192c'],
    [large(400, "This model's maximum context length is 32768 tokens."), '64000c 8192c 8192c'],
    [large(402, 'This request requires more credits, or fewer max_tokens.'), '64000c 8192c 8192c'],
    [large(429, 'Request too large on tokens per min (TPM)'), '64000c 8192c 8192c'],
  ]) {
    model.script(callsOnce, { gateway });
    t.equal(await outcomeOf('anthropic', 'claude-sonnet-4-5'), 'answered');
    t.equal(
      model.sent.map((one) => `${outputLimitOf(one.body)}${isMarked(one) ? 'c' : ''}`).join(' '),
      expected,
    );
  }
  for (const [status, code, requests] of [
    [400, 'model_request_refused', 4],
    [401, 'model_auth_failed', 1],
    [404, 'model_not_found', 1],
  ]) {
    model.script(() => failWith(status));
    t.strictSame([await outcomeOf('anthropic', 'claude-sonnet-4-5'), model.sent.length], [code, requests]);
  }
  model.script(callsOnce);
  t.equal(await outcomeOf('anthropic', 'claude-haiku-4-5', { effort: 'high' }), 'model_effort_refused');
});

t.test('a conversation with Claude goes on after an empty answer', async (t) => {
  model.script(({ prompt }) =>
    prompt.startsWith('First') ? callTool('ask_user', { message: '' }) : 'Hello.',
  );
  const providerId = await providerOf('anthropic', 'claude-sonnet-5');
  const { sessionId } = await converse(server, { query: 'First', providerId });
  t.hasStrict((await converse(server, { sessionId, query: 'Second' })).outcome, { message: 'Hello.' });
});

t.test(
  "no template names a retired model, and a profile that does is told the successor's name",
  async (t) => {
    model.script(callsOnce);
    for (const [type, retired] of [
      ['deepseek', 'deepseek-chat'],
      ['deepseek', 'deepseek-reasoner'],
      ['kimi', 'kimi-k2.5'],
      ['xiaomi', 'mimo-v2-flash'],
    ]) {
      const { primary, light } = TEMPLATES.find((template) => template.type === type).defaultModels;
      for (const name of new Set([primary, light]))
        t.hasStrict(await tested('anthropic', name), { success: true });
      t.hasStrict(await tested('anthropic', retired), {
        code: 'model_not_found',
        error: `${retired} has been retired. Name another model, such as its successor ${light}.`,
      });
    }
  },
);
