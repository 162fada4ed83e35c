import type { ModelMessage, ToolResultPart, ToolSet } from 'ai';
import { CITATION } from '../../analysis/evidence/citations.js';
import { fingerprint } from '../../platform/hash.js';
import { usageOf } from '../../platform/models/calls.js';
import { CUT_SHORT, describeModelError } from '../../platform/models/failures.js';
import type { Model, ModelFailure, ModelUsage } from '../../platform/models/model.js';
import { checkAnswer } from './claims/check.js';
import { describeProblem } from './claims/problems.js';
import type { Inquiry } from './inquiry.js';
import { systemPrompt, userPrompt } from './prompt.js';
import type { Draft, Question, Stop } from './question.js';

const MAX = {
  answerLength: 40_000,
  callsInATurn: 12,
  fruitlessTurns: 3,
  rememberedTurns: 6,
  problemsTold: 30,
};

/** Anthropic refuses an empty message. */
const UNANSWERED = 'This question got no answer.';

export interface Budget {
  tokens: number;
  ms: number;
  onUsage?(usage: ModelUsage): void;
}

/** These end the turn, and their `message` is the answer. */
const ENDINGS: Record<string, { kind: Draft['kind']; description: string }> = {
  ask_user: {
    kind: 'needs_user_input',
    description: 'Ends your turn with a question. Only when you cannot go on without the answer.',
  },
  recommend_full_analysis: {
    kind: 'recommend_full',
    description: 'Ends your turn with what you know so far, when the question needs a longer investigation.',
  },
};
const ENDING_PARAMETERS = {
  type: 'object',
  required: ['message'],
  properties: { message: { type: 'string' } },
} as const;

const STOPS = {
  turns: [
    'max_turns',
    'model_turns_exhausted',
    'The model used all of its turns. Ask a narrower question, or use the full mode.',
    false,
  ],
  looping: ['max_turns', 'model_looping', 'The model kept repeating its tool calls.', true],
  broken: [
    'max_structured_output_retries',
    'model_tool_calls_invalid',
    'The model kept sending tool calls that failed.',
    true,
  ],
  tokens: [
    'max_budget_usd',
    'model_tokens_exhausted',
    'The run used its budget of tokens. Ask a narrower question, or raise SMARTPERFETTO_AGENT_MAX_TOKENS.',
    false,
  ],
  time: ['timeout', 'model_timeout', 'The model did not answer in time.', true],
  silent: ['execution_error', 'model_answer_incomplete', 'The model stopped before it had answered.', true],
} as const;

class Stopped extends Error {
  constructor(readonly stop: Stop) {
    super(stop.message);
  }
}

function stopped(why: keyof typeof STOPS): Stopped {
  const [reason, code, message, retryable] = STOPS[why];
  return new Stopped({ reason, code, message, retryable });
}

const failed = (failure: ModelFailure): Stopped => new Stopped({ reason: 'execution_error', ...failure });

/** Gemini refuses `additionalProperties`. A call's arguments are still checked against the whole schema. */
const asOffered = (schema: object): object =>
  JSON.parse(
    JSON.stringify(schema, (key, value: unknown) => (key === 'additionalProperties' ? undefined : value)),
  ) as object;

/** Calls the model once at each step, with the messages so far. */
async function caller(model: Model, inquiry: Inquiry, question: Question, budget: Budget) {
  const [{ jsonSchema, streamText }, connection] = await Promise.all([import('ai'), model.connect()]);
  const endings = Object.entries(ENDINGS).filter(
    ([, { kind }]) => question.isConversation || kind !== 'recommend_full',
  );
  const offered = [
    ...inquiry.tools,
    ...endings.map(
      ([name, { description }]) => [name, { description, parameters: ENDING_PARAMETERS }] as const,
    ),
  ];
  const tools: ToolSet = Object.fromEntries(
    offered.map(([name, { description, parameters }]) => [
      name,
      { description, inputSchema: jsonSchema(asOffered(parameters)) },
    ]),
  );
  const system = systemPrompt(inquiry, question);
  const deadline = AbortSignal.timeout(budget.ms);
  const patienceMs = question.mode === 'quick' ? model.limits.quickPerTurnMs : model.limits.fullPerTurnMs;
  let tokens = 0;

  return async (messages: ModelMessage[]) => {
    if (tokens >= budget.tokens) throw stopped('tokens');
    // Thinking can take minutes, so a turn goes on while the provider sends anything at all.
    const silence = new AbortController();
    const patience = setTimeout(() => silence.abort(), patienceMs);
    const abortSignal = AbortSignal.any([inquiry.signal, deadline, silence.signal]);
    let usage = usageOf(model, true);
    try {
      const stream = streamText({
        model: connection,
        system,
        messages,
        tools,
        abortSignal,
        includeRawChunks: true,
        onError: () => undefined,
      });
      for await (const part of stream.fullStream) {
        if (part.type === 'error') throw part.error;
        patience.refresh();
      }
      abortSignal.throwIfAborted();
      const [step] = await stream.steps;
      if (!step) throw stopped('silent');
      usage = usageOf(model, false, step.usage);
      // A provider that reports no usage must not have an endless budget.
      tokens += usage.inputTokens + usage.outputTokens || JSON.stringify(messages).length / 4;
      return step;
    } catch (error) {
      inquiry.signal.throwIfAborted();
      if (error instanceof Stopped) throw error;
      throw deadline.aborted || silence.signal.aborted ? stopped('time') : failed(describeModelError(error));
    } finally {
      clearTimeout(patience);
      budget.onUsage?.(usage);
    }
  };
}

/** What the model must mend in its answer, if anything. */
function objectionsTo(text: string, inquiry: Inquiry): string | undefined {
  const { claims } = checkAnswer(text, inquiry.evidence, { names: inquiry.placeNames, isByModel: true });
  const problems = claims
    .filter(({ support }) => support === 'unsupported')
    .slice(0, MAX.problemsTold)
    .map((claim) => describeProblem(claim));
  if (problems.length === 0) return undefined;
  return `The check of your answer failed:\n- ${problems.join('\n- ')}\nGive the whole answer again, with each of these cited correctly or left out. This is your one chance.`;
}

/** Lets the model call tools until it answers, and has it correct that answer once. */
export async function askModel(
  model: Model,
  inquiry: Inquiry,
  question: Question,
  budget: Budget,
): Promise<Draft> {
  const callModel = await caller(model, inquiry, question, budget);
  const maxTurns = question.mode === 'quick' ? model.limits.quickMaxTurns : model.limits.maxTurns;
  const messages: ModelMessage[] = [
    // An earlier turn's evidence is not this one's.
    ...(question.history ?? []).slice(-MAX.rememberedTurns).flatMap(({ query, answer }): ModelMessage[] => [
      { role: 'user', content: query },
      { role: 'assistant', content: answer.replaceAll(CITATION, '').trim() || UNANSWERED },
    ]),
    { role: 'user', content: userPrompt(inquiry, question) },
  ];
  const made = new Set<string>();
  let uncorrected: string | undefined;
  let fruitlessTurns = 0;
  let rounds = 0;

  try {
    while (rounds < maxTurns) {
      rounds++;
      const { text: said, toolCalls, finishReason, response } = await callModel(messages);
      const text = said.trim().slice(0, MAX.answerLength);
      // As the provider sent them, since some want their reasoning back.
      messages.push(...response.messages.filter(({ role }) => role === 'assistant'));

      if (toolCalls.length === 0) {
        const cut = CUT_SHORT[finishReason];
        if (cut) throw failed(cut);
        if (!text || finishReason !== 'stop') throw stopped('silent');
        const objections = uncorrected === undefined && objectionsTo(text, inquiry);
        if (!objections) return { kind: 'answered', text, rounds };
        uncorrected = text;
        inquiry.emit('progress', {
          phase: 'concluding',
          message: 'Some numbers did not match their evidence. The model is correcting them.',
        });
        messages.push({ role: 'user', content: objections });
        continue;
      }

      if (text && !inquiry.workbench.sources) inquiry.emit('thought', { thought: text });
      const results: ToolResultPart[] = [];
      const fruit = { isNew: false, hasResult: false };
      for (const [index, { toolCallId, toolName, input }] of toolCalls.entries()) {
        const message = (input as { message?: unknown } | null)?.message;
        const ending = Object.hasOwn(ENDINGS, toolName) && typeof message === 'string' && ENDINGS[toolName];
        if (ending) return { kind: ending.kind, text: message.slice(0, MAX.answerLength), rounds };
        const outcome =
          index < MAX.callsInATurn
            ? await inquiry.call(toolName, input)
            : { error: `Make ${MAX.callsInATurn} calls a turn at most.` };
        results.push({
          type: 'tool-result',
          toolCallId,
          toolName,
          output: {
            type: 'result' in outcome ? 'text' : 'error-text',
            value: JSON.stringify('result' in outcome ? outcome.result : outcome),
          },
        });
        if (!('result' in outcome)) continue;
        fruit.hasResult = true;
        fruit.isNew ||= made.size < made.add(fingerprint([toolName, input])).size;
      }
      messages.push({ role: 'tool', content: results });
      fruitlessTurns = fruit.isNew ? 0 : fruitlessTurns + 1;
      if (fruitlessTurns > MAX.fruitlessTurns) throw stopped(fruit.hasResult ? 'looping' : 'broken');
      if (rounds === maxTurns - 1)
        messages.push({ role: 'user', content: 'You have one turn left. Answer now, from what you have.' });
    }
    throw stopped('turns');
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
    // An answer with marked numbers is worth more than none.
    return uncorrected
      ? { kind: 'answered', text: uncorrected, rounds }
      : { kind: 'answered', text: '', rounds, stop: error.stop };
  }
}
