import { wrapLanguageModel, type LanguageModel } from 'ai';
import type { Route, Tier } from './endpoint.js';
import { cluesOf } from './failures.js';
import { firstManner, nextManner, type Manner } from './manner.js';
import { shaped, type Client, type Request } from './request.js';
import { fetchWithin } from './transport.js';

// The SDK would print to standard output, which carries the log, a command's result or MCP.
globalThis.AI_SDK_LOG_WARNINGS = false;

async function clientOf(
  { endpoint: { baseUrl }, credentials, privateRanges, fetch }: Route,
  name: string,
  { client }: Manner,
): Promise<Client> {
  // Never undefined: the SDK would then send the server's own key, from the environment, to a profile's host.
  const { apiKey = '', authToken, headers } = credentials;
  const baseURL = baseUrl.replace(/\/+$/, '');
  const shared = { baseURL, headers, fetch: fetch ?? fetchWithin(privateRanges) };

  if (client === 'anthropic') {
    const { createAnthropic } = await import('@ai-sdk/anthropic');
    return createAnthropic({
      ...shared,
      // Providers publish this base without the version, and the SDK expects it.
      baseURL: baseURL.replace(/(\/v1)?$/, '/v1'),
      ...(authToken ? { authToken } : { apiKey }),
    })(name);
  }
  if (client !== 'compatible')
    return (await import('@ai-sdk/openai')).createOpenAI({ ...shared, apiKey })[client](name);
  // Unlike OpenAI's client, this one sends `reasoning_content` back on later turns. It does the same with Gemini's
  // thought signatures, but only under this name, which no endpoint sees.
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  return createOpenAICompatible({ ...shared, apiKey, name: 'google', includeUsage: true })(name);
}

/** Sends a refused request again in another manner, and keeps to the one that was accepted. */
export async function connect(route: Route, tier: Tier): Promise<LanguageModel> {
  const name = route.endpoint.models[tier];
  const effort = tier === 'primary' ? route.endpoint.effort : undefined;
  let accepted = firstManner(route.endpoint, name);

  async function send<Reply>(
    request: Request,
    call: (client: Client, request: Request) => PromiseLike<Reply>,
    manner = {
      ...accepted,
      outputTokens: Math.min(accepted.outputTokens, request.maxOutputTokens ?? Infinity),
    },
  ): Promise<Reply> {
    try {
      const reply = await call(await clientOf(route, name, manner), shaped(request, manner, effort));
      accepted = manner;
      return reply;
    } catch (error) {
      const next = nextManner(manner, error);
      if (!next) throw error;
      return send(request, call, next).catch((later: unknown) => {
        // That a gateway lacks the other protocol says less than why we tried it.
        throw next.client !== manner.client && [404, 405].includes(cluesOf(later).status) ? error : later;
      });
    }
  }

  return wrapLanguageModel({
    model: await clientOf(route, name, accepted),
    middleware: {
      specificationVersion: 'v3',
      wrapGenerate: ({ params }) => send(params, (client, request) => client.doGenerate(request)),
      wrapStream: ({ params }) => send(params, (client, request) => client.doStream(request)),
    },
  });
}
