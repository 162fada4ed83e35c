// What the real services refuse or do, and aimock does not. Each rule is from a service's docs, or a report of its reply.
import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { pipeline } from 'node:stream';
import { json } from 'node:stream/consumers';

const OUTPUT_LIMITS = {
  'claude-sonnet-5': 128_000,
  'claude-sonnet-4-5': 64_000,
  'claude-opus-4-1': 32_000,
  'claude-3-haiku-20240307': 4096,
  'gpt-4.1': 32_768,
  'gpt-4o': 16_384,
  'gpt-4-turbo': 4096,
  'qwen-max': 8192,
};
const RETIRED = {
  'deepseek-chat': [
    400,
    'The supported API model names are deepseek-flash, deepseek-v4-pro, but you passed another',
  ],
  'deepseek-reasoner': [404, 'Not Found'],
  'kimi-k2.5': [404, 'Not found the model kimi-k2.5 or Permission denied'],
  'mimo-v2-flash': [400, 'Unsupported model mimo-v2-flash'],
};
const CACHE = { marks: 4, blocksLookedBack: 20 };
const SIGNATURE = 'c2lnbmF0dXJl';

export const outputLimitOf = (body) =>
  body.max_tokens ?? body.max_completion_tokens ?? body.max_output_tokens;
const isGemini = ({ model }) => model.includes('gemini');
const blocksOf = ({ tools = [], system = [], messages }) => [
  ...tools,
  ...system,
  ...messages.flatMap(({ content }) => content),
];

function anthropicRefusal(body) {
  const blocks = blocksOf(body);
  if (blocks.some(({ type, text }) => type === 'text' && text.trim() === ''))
    return 'messages: text content blocks must be non-empty';
  if (blocks.filter(({ cache_control }) => cache_control).length > CACHE.marks)
    return 'A maximum of 4 blocks with cache_control may be provided.';
  if (body.output_config?.effort && /(haiku|sonnet)-4-5/.test(body.model))
    return 'This model does not support the effort parameter.';
  // These two as Bedrock does, behind a gateway.
  if (body.cache_control) return 'cache_control: Extra inputs are not permitted';
  if (body.tools?.some((tool) => 'eager_input_streaming' in tool))
    return 'tools.0.custom.eager_input_streaming: Extra inputs are not permitted';
}

function chatRefusal(body) {
  const { model, messages, tools } = body;
  if (/gpt-5/.test(model) && 'max_tokens' in body)
    return "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";
  if (/gpt-5\.6/.test(model) && tools)
    return `Function tools with reasoning_effort are not supported for ${model} in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.`;
  if (/gpt-5-pro/.test(model))
    return 'This model is only supported in v1/responses and not in v1/chat/completions.';
  if (!isGemini(body)) return undefined;
  if (JSON.stringify(tools ?? []).includes('additionalProperties'))
    return 'Invalid JSON payload received. Unknown name "additionalProperties": Cannot find field.';
  const signatures = messages.flatMap(({ tool_calls }) => tool_calls?.slice(0, 1) ?? []);
  if (signatures.some((call) => call.extra_content?.google?.thought_signature !== SIGNATURE))
    return 'Function call is missing a thought_signature in functionCall parts.';
}

function refusalOf({ path, body }) {
  if (RETIRED[body.model]) return RETIRED[body.model];
  const limit = OUTPUT_LIMITS[body.model];
  const message =
    (outputLimitOf(body) > limit && `max_tokens is too large: this model supports at most ${limit}.`) ||
    (path.endsWith('/messages') && anthropicRefusal(body)) ||
    (path.endsWith('/chat/completions') && chatRefusal(body));
  return message && [400, message];
}

/** The scripted reply, as a model gives it to this request. */
export function asModelWould({ thinksFor = 0, ...reply }, { path, body }) {
  if (thinksFor >= outputLimitOf(body)) return { content: 'It took', finishReason: 'length' };
  if (!path.endsWith('/responses') || !reply.toolCalls) return reply;
  // In strict mode, which is the default, the model must give every argument.
  const toolCalls = reply.toolCalls.map((call) => {
    const tool = body.tools.find(({ name }) => name === call.name);
    if (!tool || tool.strict === false) return call;
    const blanks = Object.keys(tool.parameters.properties).map((name) => [name, '']);
    return {
      ...call,
      arguments: JSON.stringify({ ...Object.fromEntries(blanks), ...JSON.parse(call.arguments) }),
    };
  });
  return { ...reply, toolCalls };
}

/** Gemini signs a turn's first call, numbers none, ends with `stop`, and counts 100 tokens of thought only in the total. */
function asGemini({ choices: [choice], usage }) {
  for (const call of choice?.delta.tool_calls ?? []) {
    if (call.id && call.index === 0) call.extra_content = { google: { thought_signature: SIGNATURE } };
    delete call.index;
  }
  if (choice?.finish_reason === 'tool_calls') choice.finish_reason = 'stop';
  if (usage) usage.total_tokens += 100;
}

/** Anthropic's usage, at one token a block. A mark stores all before it, and finds what an earlier one stored nearby. */
function bill(body, cache) {
  const blocks = blocksOf(body);
  const start = (length) =>
    JSON.stringify(blocks.slice(0, length), (key, value) => (key === 'cache_control' ? undefined : value));
  const marks = blocks.flatMap(({ cache_control }, index) => (cache_control ? [index + 1] : []));
  const near = marks.flatMap((mark) =>
    Array.from({ length: Math.min(mark, CACHE.blocksLookedBack) }, (_, back) => mark - back),
  );
  const read = Math.max(0, ...near.filter((length) => cache.has(start(length))));
  const stored = Math.max(0, ...marks);
  for (const mark of marks) cache.add(start(mark));
  return {
    input_tokens: blocks.length - stored,
    cache_read_input_tokens: read,
    cache_creation_input_tokens: stored - read,
  };
}

const editingEvents = (edit) =>
  async function* (stream) {
    let held = '';
    for await (const text of stream.setEncoding('utf8')) {
      const lines = (held + text).split('\n');
      held = lines.pop();
      for (const line of lines) {
        const event = line.startsWith('data: {') && JSON.parse(line.slice(6));
        if (event) edit(event);
        yield event ? `data: ${JSON.stringify(event)}\n` : `${line}\n`;
      }
    }
    yield held;
  };

/**
 * Stands in front of aimock until `t` ends. After `reset`, `gateway({path, body})` may refuse a request with
 * `[status, message]`, and `isBilled` has it report Anthropic's usage.
 */
export async function startFront(t, upstream) {
  const sent = [];
  let options = { cache: new Set() };
  const server = createServer(async (incoming, response) => {
    const { url: path, method, headers } = incoming;
    const body = await json(incoming).catch(() => undefined);
    if (!body) return response.destroy();
    sent.push({ path, body });
    const [status, message] = options.gateway?.({ path, body }) || refusalOf({ path, body }) || [];
    if (status) {
      response.writeHead(status, { 'content-type': 'application/json', 'retry-after': '0' });
      return response.end(
        JSON.stringify({ type: 'error', error: { type: 'invalid_request_error', message } }),
      );
    }
    const usage = options.isBilled && bill(body, options.cache);
    const edit = isGemini(body)
      ? asGemini
      : usage && ((event) => Object.assign(event.message?.usage ?? {}, usage));
    const onward = forward(upstream + path, { method, headers, agent: false }, (reply) => {
      response.writeHead(reply.statusCode, reply.headers);
      pipeline([reply, ...(edit && body.stream ? [editingEvents(edit)] : []), response], () => {});
    });
    onward.on('error', () => response.destroy()).end(JSON.stringify(body));
    response.on('close', () => onward.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    sent,
    reset(next) {
      sent.length = 0;
      options = { ...next, cache: new Set() };
    },
  };
}
