import { CodedError } from '../errors.js';
import { OPENAI_URL, type ModelLimits } from '../settings/ai.js';
import type { Model } from './model.js';

export type OpenAiProtocol = 'responses' | 'chat_completions';

export interface Credentials {
  apiKey?: string;
  authToken?: string;
  headers?: Record<string, string>;
}

/** Where a model is served and how it is asked. It holds no secret. */
export interface Endpoint {
  protocol: 'anthropic' | OpenAiProtocol;
  baseUrl: string;
  models: { primary: string; light: string };
  effort?: string;
  limits: ModelLimits;
}

export interface Route {
  providerId: string | null;
  endpoint: Endpoint;
  credentials: Credentials;
  /** If given, the only private ranges that may be reached. */
  privateRanges?: string[];
  /** In place of a direct connection. */
  fetch?: typeof globalThis.fetch;
}

export type Tier = keyof Endpoint['models'];

export const isAtOpenAi = (baseUrl: string): boolean => new URL(baseUrl).host === new URL(OPENAI_URL).host;

export const openAiProtocolAt = (baseUrl: string): OpenAiProtocol =>
  isAtOpenAi(baseUrl) ? 'responses' : 'chat_completions';

export const runtimeOf = ({ protocol }: Endpoint): Model['runtime'] =>
  protocol === 'anthropic' ? 'claude-agent-sdk' : 'openai-agents-sdk';

export function supportedRuntime(name: string): Model['runtime'] {
  if (name === 'claude-agent-sdk' || name === 'openai-agents-sdk') return name;
  throw new CodedError(
    'not_supported',
    `The runtime "${name}" is not supported. Use claude-agent-sdk for the Anthropic protocol, or openai-agents-sdk for OpenAI's.`,
  );
}

export const cloudNotSupported = (): CodedError =>
  new CodedError(
    'not_supported',
    'Bedrock and Vertex are not supported. Use Anthropic, OpenAI, or a gateway that speaks one of their protocols.',
  );
