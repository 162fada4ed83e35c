import { defaultSettingsMiddleware, wrapLanguageModel, type LanguageModel } from 'ai';
import { isAtOpenAi, type Route, type Tier } from './endpoint.js';
import { fetchWithin } from './transport.js';

// The SDK would print to standard output, which carries the log, a command's result or MCP.
globalThis.AI_SDK_LOG_WARNINGS = false;

/** Behind a gateway too, OpenAI's own models refuse parameters that compatible endpoints need. */
const OPENAI_MODEL = /^(gpt-|o)\d/;

async function clientOf(
  { endpoint: { protocol, baseUrl }, credentials, privateRanges }: Route,
  name: string,
) {
  // Never undefined: the SDK would then send the server's own key, from the environment, to a profile's host.
  const { apiKey = '', authToken, headers } = credentials;
  const baseURL = baseUrl.replace(/\/+$/, '');
  const shared = { baseURL, headers, fetch: fetchWithin(privateRanges) };

  if (protocol === 'anthropic') {
    const { createAnthropic } = await import('@ai-sdk/anthropic');
    return createAnthropic({
      ...shared,
      // Providers publish this base without the version, and the SDK expects it.
      baseURL: baseURL.replace(/(\/v1)?$/, '/v1'),
      ...(authToken ? { authToken } : { apiKey }),
    })(name);
  }
  if (protocol === 'responses' || isAtOpenAi(baseUrl) || OPENAI_MODEL.test(name)) {
    const openAi = (await import('@ai-sdk/openai')).createOpenAI({ ...shared, apiKey });
    return protocol === 'responses' ? openAi.responses(name) : openAi.chat(name);
  }
  // Unlike OpenAI's client, this one sends `reasoning_content` back on later turns.
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  return createOpenAICompatible({ ...shared, apiKey, name: 'compatible', includeUsage: true })(name);
}

export async function connect(route: Route, tier: Tier): Promise<LanguageModel> {
  const { models, protocol } = route.endpoint;
  const effort = tier === 'primary' ? route.endpoint.effort : undefined;
  const reasoningEffort = effort === 'max' ? 'high' : effort;
  const providerOptions = {
    anthropic: { effort },
    // Unless told not to, OpenAI keeps a response, and later turns only refer to it.
    openai: { reasoningEffort, store: protocol === 'responses' ? false : undefined },
    compatible: { reasoningEffort },
  };
  return wrapLanguageModel({
    model: await clientOf(route, models[tier]),
    middleware: defaultSettingsMiddleware({ settings: { providerOptions } }),
  });
}
