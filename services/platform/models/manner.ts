// How a model is asked. A name does not say what the gateway in front of it takes, so the refusals have to.
import { isAtOpenAi, type Endpoint } from './endpoint.js';
import { cluesOf, describeModelError } from './failures.js';

export interface Manner {
  client: 'anthropic' | 'responses' | 'chat' | 'compatible';
  /** It is one of OpenAI's reasoning models, whatever it is called here. */
  isReasoner?: true;
  /** Its thinking counts against these. */
  outputTokens: number;
  isCached: boolean;
}

/** The SDK lowers Claude's to the limit of an older model. */
const OUTPUT_TOKENS = { claude: 64_000, other: 32_000, modest: 8192, least: 4096 };
/** Behind a gateway too, OpenAI's own models refuse parameters that compatible endpoints need. */
const OPENAI_MODEL = /^(gpt-|o)\d/;
/** Some count the output that was asked for against credit or a rate limit, and some answer 500 for a 400. */
const TOO_MUCH = /max_\w*tokens|request too large|token rate limit/i;

export function firstManner({ protocol, baseUrl }: Endpoint, name: string): Manner {
  const isOpenAis = isAtOpenAi(baseUrl) || OPENAI_MODEL.test(name);
  return {
    client: protocol !== 'chat_completions' ? protocol : isOpenAis ? 'chat' : 'compatible',
    outputTokens: /claude/i.test(name) ? OUTPUT_TOKENS.claude : OUTPUT_TOKENS.other,
    isCached: protocol === 'anthropic',
  };
}

/** What to try after this error, if anything. No step goes back, so there are only a few. */
export function nextManner(manner: Manner, error: unknown): Manner | undefined {
  const { status, text } = cluesOf(error);
  const { code } = describeModelError(error);
  const { client, outputTokens, isCached } = manner;
  if (status < 400) return undefined;
  if (code === 'model_needs_responses')
    return client === 'chat' || client === 'compatible'
      ? { ...manner, client: 'responses', isReasoner: true }
      : undefined;
  if (client === 'compatible' && /use '?max_completion_tokens/i.test(text))
    return { ...manner, client: 'chat', isReasoner: true };
  if (isCached && /cache_control|prompt cach/i.test(text)) return { ...manner, isCached: false };

  const isTooMuch = TOO_MUCH.test(text);
  if (!isTooMuch && code !== 'model_request_refused' && code !== 'model_context_exceeded') return undefined;
  if (outputTokens > OUTPUT_TOKENS.modest) return { ...manner, outputTokens: OUTPUT_TOKENS.modest };
  // A refusal that names no field may be about either.
  if (isCached && !isTooMuch && code === 'model_request_refused') return { ...manner, isCached: false };
  return outputTokens > OUTPUT_TOKENS.least ? { ...manner, outputTokens: OUTPUT_TOKENS.least } : undefined;
}
