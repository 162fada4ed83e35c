import type { ModelFailure } from './model.js';
import { SUCCESSORS } from './retired.js';

/** The errors that say why a model that is set up gave no answer. */
export const MODEL_ERRORS = ['model_call_failed', 'provider_secret_unreadable', 'not_supported'] as const;

/** What the SDK's errors, their causes and the error events of a stream have among them. */
interface Fault {
  name?: unknown;
  code?: unknown;
  type?: unknown;
  message?: unknown;
  statusCode?: number;
  responseBody?: unknown;
  requestBodyValues?: { model?: unknown };
  lastError?: unknown;
  cause?: unknown;
  error?: unknown;
}

export interface Clues {
  status: number;
  /** The one that was asked for. */
  model?: unknown;
  /** Only matched, never shown: a provider may quote the request or the key. */
  text: string;
}

interface Kind extends ModelFailure {
  when(clues: Clues): boolean;
}

const MAX_DEPTH = 8;
const MAX_CLUE_LENGTH = 2000;
const isRejected = (status: number): boolean => [400, 404, 413, 422].includes(status);

/** The first that matches wins. */
const KINDS: Kind[] = [
  {
    code: 'model_address_refused',
    message:
      "The provider's address is private. An operator can allow it in SMARTPERFETTO_PROVIDER_PRIVATE_ADDRESSES.",
    retryable: false,
    when: ({ status, text }) => !status && text.includes('AddressRefused'),
  },
  {
    code: 'model_redirected',
    message: 'The provider answered with a redirect, which is not followed. Give the final base URL.',
    retryable: false,
    when: ({ status }) => status >= 300 && status < 400,
  },
  {
    code: 'model_auth_failed',
    message: 'The provider refused the key. Check it, and that it may use this model.',
    retryable: false,
    // Gemini answers a wrong key with 400.
    when: ({ status, text }) =>
      status === 401 || status === 403 || /API_KEY_INVALID|pass a valid API key/.test(text),
  },
  {
    code: 'model_quota_exhausted',
    message: "The provider's account is out of credit or quota.",
    retryable: false,
    when: ({ status, text }) => status === 402 || /insufficient_quota|credit balance/i.test(text),
  },
  {
    code: 'model_rate_limited',
    message: 'The provider is limiting requests. Try again later.',
    retryable: true,
    when: ({ status, text }) => status === 429 || (!status && /rate_limit/.test(text)),
  },
  {
    code: 'model_unavailable',
    message: 'The provider failed or is overloaded. Try again later.',
    retryable: true,
    when: ({ status, text }) =>
      status >= 500 || (!status && /overloaded_error|server_error|api_error/.test(text)),
  },
  {
    code: 'model_context_exceeded',
    message: 'The request is too long for this model. Ask a narrower question, or choose a larger model.',
    retryable: false,
    when: ({ status, text }) =>
      status === 413 ||
      (isRejected(status) &&
        /context.(length|window|limit)|prompt is too long|input token count/i.test(text)),
  },
  {
    code: 'model_needs_responses',
    message:
      "This model needs OpenAI's Responses protocol. Give a base URL that serves it, and set the protocol to responses.",
    retryable: false,
    when: ({ status, text }) =>
      isRejected(status) &&
      /(use|only \w+ (in|on|via|with)) (the )?(\/?v1\/responses|responses api)/i.test(text),
  },
  {
    code: 'model_effort_refused',
    message:
      "The model does not take this effort. Change or remove the profile's tuning.effort, or CLAUDE_EFFORT.",
    retryable: false,
    when: ({ status, text }) => isRejected(status) && /effort/i.test(text),
  },
  {
    code: 'model_tools_refused',
    message: 'The model or its endpoint refuses tool calls, which the agent needs. Choose another model.',
    retryable: false,
    when: ({ status, text }) =>
      isRejected(status) && /\btools?\b|tool.(call|choice|use)|function.call/i.test(text),
  },
  {
    code: 'model_not_found',
    message: "The provider does not have this model. Check the model's name, the base URL and the protocol.",
    retryable: false,
    when: ({ status, text }) =>
      status === 404 ||
      (isRejected(status) &&
        /model.{0,100}not.(found|exist)|(unknown|invalid|unsupported) model|supported API model names/i.test(
          text,
        )),
  },
  {
    code: 'model_timeout',
    message: 'The model did not answer in time. Try again.',
    retryable: true,
    when: ({ status, text }) => status === 408 || /TimeoutError|ETIMEDOUT/.test(text),
  },
  {
    code: 'model_request_refused',
    message: "The provider refused the request. Check the protocol and the model's settings.",
    retryable: false,
    when: ({ status }) => status >= 400,
  },
  {
    code: 'model_connection_closed',
    message: 'The provider closed the connection before it had answered. Try again.',
    retryable: true,
    when: ({ text }) => /UND_ERR_SOCKET|ECONNRESET|EPIPE|terminated/.test(text),
  },
  {
    code: 'model_certificate_refused',
    message: "The provider's certificate is not trusted. Name its authority in NODE_EXTRA_CA_CERTS.",
    retryable: false,
    when: ({ text }) => /_CERT|CERT_|UNABLE_TO_VERIFY/.test(text),
  },
  {
    code: 'model_unreachable',
    message: 'The provider cannot be reached. Check the base URL, the network and any proxy.',
    retryable: true,
    when: ({ text }) =>
      /Cannot (connect|reach)|The (proxy|certificate of) |ECONNREFUSED|ENOTFOUND|EAI_AGAIN/.test(text),
  },
  {
    code: 'model_reply_invalid',
    message: "The provider's reply does not follow the protocol. Check the base URL and the protocol.",
    retryable: false,
    when: ({ status, text }) => status > 0 || /AI_(JSONParse|TypeValidation|InvalidResponseData)/.test(text),
  },
];

/** Reads fields and not classes, so that the SDK need not be loaded. */
export function cluesOf(error: unknown): Clues {
  const chain: Fault[] = [];
  for (let next = error; next && typeof next === 'object' && chain.length < MAX_DEPTH;) {
    const fault: Fault = next;
    chain.push(fault);
    next = fault.lastError ?? fault.cause ?? fault.error;
  }
  return {
    status: chain.find(({ statusCode }) => statusCode)?.statusCode ?? 0,
    model: chain.find(({ requestBodyValues }) => requestBodyValues)?.requestBodyValues?.model,
    text: chain
      .flatMap(({ name, code, type, message, responseBody }) => [name, code, type, message, responseBody])
      .filter((clue) => typeof clue === 'string')
      .map((clue) => clue.slice(0, MAX_CLUE_LENGTH))
      .join('\n'),
  };
}

export function describeModelError(error: unknown): ModelFailure {
  const clues = cluesOf(error);
  const kind = KINDS.find((known) => known.when(clues));
  if (!kind) return { code: 'model_failed', message: 'The model call failed.', retryable: false };
  const successor = kind.code === 'model_not_found' && SUCCESSORS.get(clues.model);
  const message = successor
    ? `${String(clues.model)} has been retired. Name another model, such as its successor ${successor}.`
    : kind.message;
  return { code: kind.code, message, retryable: kind.retryable };
}

/** By the reason that a reply gives for its end. Asking again would cost as much, and end in the same way. */
export const CUT_SHORT: Partial<Record<string, ModelFailure>> = {
  length: {
    code: 'model_output_exhausted',
    message:
      'The model reached its limit of output, which includes its thinking. Lower its effort, or ask a narrower question.',
    retryable: false,
  },
  'content-filter': {
    code: 'model_declined',
    message: "The model, or the provider's content filter, declined to answer.",
    retryable: false,
  },
};
