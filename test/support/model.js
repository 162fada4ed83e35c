import { LLMock } from '@copilotkit/aimock';
import { ai } from '../../dist/services/platform/settings/ai.js';
import { asModelWould, startFront } from './model-services.js';

export const PROTOCOLS = ['anthropic', 'responses', 'chat', 'compatible'];
export const MODEL_KEY = 'the-mock-model-key-1234';
export const MODEL_NAMES = {
  anthropic: 'claude-sonnet-4-5',
  responses: 'gpt-4.1',
  chat: 'gpt-4.1-mini',
  compatible: 'mock-reasoner',
};

/** Blanks what the machine's own environment may say, so that no real provider is ever called. */
export const NO_MODEL = Object.fromEntries(Object.keys(ai.settings).map((name) => [name, '']));

const textOf = ({ content }) =>
  Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : (content ?? '');

/** A request of any protocol, which the mock has put in the form of a chat completion. */
function viewOf(request) {
  const texts = (...roles) => request.messages.filter(({ role }) => roles.includes(role)).map(textOf);
  return {
    ...request,
    system: texts('system', 'developer').join('\n'),
    prompt: texts('user').at(-1),
    toolNames: (request.tools ?? []).map((tool) => tool.function.name),
    toolResults: texts('tool'),
  };
}

/** A reply that calls a tool. Arguments given as text are sent as they are, so they can be broken. */
export const callTool = (name, input = {}) => ({
  toolCalls: [{ name, arguments: typeof input === 'string' ? input : JSON.stringify(input) }],
});

/** A reply that is an HTTP error. It asks for no wait, so that the SDK's retries are quick. */
export const failWith = (status, message = 'Scripted failure') => ({
  status,
  error: { message },
  retryAfter: 0,
});

/** A model on loopback that speaks every protocol, and is as strict as its services, until `t` ends. */
export async function startMockModel(t) {
  const mock = new LLMock({ host: '127.0.0.1', port: 0, logLevel: 'silent', chunkSize: 200 });
  const front = await startFront(t, await mock.start());
  const { url, sent } = front;
  t.teardown(() => mock.stop());
  const requests = [];
  const openaiProtocol = (protocol) => (protocol === 'responses' ? protocol : 'chat_completions');

  return {
    url,
    mock,
    /** Since the last `script`. */
    requests,
    /** The same as `{path, body}`, with those that were refused. */
    sent,

    /**
     * `reply({system, prompt, toolNames, toolResults, messages, model})` gives text, `callTool`, `failWith` or any
     * aimock response, or a promise of one. With `thinksFor`, that many tokens come before it. `options` are aimock's,
     * such as `truncateAfterChunks`, and those of the front.
     */
    script(reply, { gateway, isBilled, ...options } = {}) {
      requests.length = 0;
      front.reset({ gateway, isBilled });
      mock.clearRequests();
      mock.clearFixtures().addFixture({
        match: { predicate: () => true },
        async response(request) {
          const view = viewOf(request);
          requests.push(view);
          const asSent = sent.at(-1);
          const response = await reply(view);
          return asModelWould(typeof response === 'string' ? { content: response } : response, asSent);
        },
        ...options,
      });
    },

    /** Makes it the environment's default. */
    settings: (protocol = 'anthropic') => ({
      ...NO_MODEL,
      ...(protocol === 'anthropic'
        ? { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: MODEL_KEY, CLAUDE_MODEL: MODEL_NAMES.anthropic }
        : {
            OPENAI_BASE_URL: `${url}/v1`,
            OPENAI_API_KEY: MODEL_KEY,
            OPENAI_MODEL: MODEL_NAMES[protocol],
            OPENAI_AGENTS_PROTOCOL: openaiProtocol(protocol),
          }),
    }),

    /** The body that creates a profile. In team mode the server must allow 127.0.0.1 as a private address. */
    profile: (protocol = 'anthropic') => ({
      name: `Mock ${protocol}`,
      type: 'custom',
      models: { primary: MODEL_NAMES[protocol], light: MODEL_NAMES[protocol] },
      connection:
        protocol === 'anthropic'
          ? { claudeBaseUrl: url, claudeApiKey: MODEL_KEY }
          : { openaiBaseUrl: `${url}/v1`, openaiApiKey: MODEL_KEY, openaiProtocol: openaiProtocol(protocol) },
    }),
  };
}
