// The short calls to a model. The agent's loop is in services/agent/core.
import { randomInt } from 'node:crypto';
import type { LanguageModelUsage } from 'ai';
import { CodedError } from '../errors.js';
import { CUT_SHORT, describeModelError } from './failures.js';
import type { Model, ModelFailure, ModelUsage } from './model.js';

/** A short answer can follow long thinking, which counts too. */
const MAX_OUTPUT_TOKENS = 16_000;
const TEST_TIMEOUT = { stepMs: 10_000, totalMs: 15_000 };

export interface ModelPrompt {
  system: string;
  prompt: string;
}

export interface Completion {
  text: string;
  model: string;
}

/** Gives undefined when there is no model to ask. */
export type Ask = (question: ModelPrompt) => Promise<Completion | undefined>;

interface CallOptions {
  signal?: AbortSignal;
  record(usage: ModelUsage): Promise<void>;
}

export function usageOf({ name }: Model, hasFailed: boolean, usage?: LanguageModelUsage): ModelUsage {
  const inputTokens = usage?.inputTokens ?? 0;
  // Some endpoints count the thinking only in the total.
  const beyondInput = Number(usage?.raw?.total_tokens) - inputTokens || 0;
  return {
    model: name,
    inputTokens,
    cacheReadTokens: usage?.inputTokenDetails.cacheReadTokens ?? 0,
    cacheWriteTokens: usage?.inputTokenDetails.cacheWriteTokens ?? 0,
    outputTokens: Math.max(usage?.outputTokens ?? 0, beyondInput),
    hasFailed,
  };
}

const EMPTY: ModelFailure = {
  code: 'model_reply_empty',
  message: 'The model gave no text. Try again, or choose another model.',
  retryable: true,
};

const NO_TOOL_CALL: ModelFailure = {
  code: 'model_tools_refused',
  message:
    'The model answered, but did not call the tool that it was asked to. The agent needs one that does.',
  retryable: false,
};

const failed = ({ code, message, retryable }: ModelFailure): CodedError =>
  new CodedError('model_call_failed', message, { reason: code, retryable });

/** One question with no tools. The answer can be stored as text. */
export async function askOnce(
  model: Model,
  question: ModelPrompt,
  options: CallOptions,
): Promise<Completion> {
  const { generateText } = await import('ai');
  const deadline = AbortSignal.timeout(model.limits.quickPerTurnMs);
  const reply = await generateText({
    ...question,
    model: await model.connect(),
    maxOutputTokens: MAX_OUTPUT_TOKENS,
    maxRetries: 1,
    abortSignal: options.signal ? AbortSignal.any([options.signal, deadline]) : deadline,
  }).catch(async (error: unknown) => {
    await options.record(usageOf(model, true));
    options.signal?.throwIfAborted();
    throw failed(describeModelError(deadline.aborted ? deadline.reason : error));
  });
  const text = reply.text.replaceAll(/[\0\p{Cs}]/gu, '\uFFFD').trim();
  const failure = CUT_SHORT[reply.finishReason] ?? (text ? undefined : EMPTY);
  await options.record(usageOf(model, failure !== undefined, reply.usage));
  if (failure) throw failed(failure);
  return { text, model: model.name };
}

/** A streamed tool call and the turn after it, which is where compatible endpoints tend to fail. */
export async function tryTools(
  model: Model,
  options: CallOptions,
): Promise<{ hasAnswered: boolean; failure?: ModelFailure }> {
  const { jsonSchema, stepCountIs, streamText, tool } = await import('ai');
  const { fullStream } = streamText({
    model: await model.connect(),
    prompt: 'This is a connection test. Call read_code once, then reply with the code that it returns.',
    tools: {
      read_code: tool({
        description: 'Returns the code of this test.',
        inputSchema: jsonSchema({ type: 'object', properties: {} }),
        execute: () => ({ code: randomInt(100_000, 1_000_000) }),
      }),
    },
    stopWhen: stepCountIs(2),
    maxRetries: 0,
    timeout: TEST_TIMEOUT,
    abortSignal: options.signal,
    // Errors are read from the stream. By default they would also be printed, with the request.
    onError: () => undefined,
  });

  const seen = { turns: 0, toolResult: false, answer: false };
  try {
    for await (const part of fullStream) {
      if (part.type === 'error') throw part.error;
      if (part.type === 'abort') throw new DOMException('No answer', 'TimeoutError');
      if (part.type === 'tool-result') seen.toolResult = true;
      if (part.type === 'text-delta' && seen.turns > 0) seen.answer = true;
      if (part.type !== 'finish-step') continue;
      seen.turns++;
      await options.record(usageOf(model, false, part.usage));
    }
  } catch (error) {
    await options.record(usageOf(model, true));
    options.signal?.throwIfAborted();
    return { hasAnswered: seen.turns > 0, failure: describeModelError(error) };
  }
  if (!seen.toolResult) return { hasAnswered: true, failure: NO_TOOL_CALL };
  return { hasAnswered: true, failure: seen.answer ? undefined : EMPTY };
}
