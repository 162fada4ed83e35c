// What each protocol needs in a request, beyond the messages and tools.
import type { LanguageModel } from 'ai';
import type { Manner } from './manner.js';

export type Client = Extract<LanguageModel, { specificationVersion: 'v3' }>;
export type Request = Parameters<Client['doStream']>[0];

const CACHED = { anthropic: { cacheControl: { type: 'ephemeral' } } };

/**
 * Marks the instructions, which other runs share, and the ends of this request and of the one before. Anthropic looks
 * only 20 blocks back from a mark for what it has cached, and one turn can add more.
 */
function withCacheMarks(prompt: Request['prompt']): Request['prompt'] {
  const ends = prompt
    .filter(
      ({ role }, index) => role !== 'assistant' && (prompt[index + 1]?.role ?? 'assistant') === 'assistant',
    )
    .slice(-2);
  return prompt.map((message) =>
    message.role === 'system' || ends.includes(message) ? { ...message, providerOptions: CACHED } : message,
  );
}

export function shaped(request: Request, manner: Manner, effort?: string): Request {
  const { prompt, tools } = request;
  const isResponses = manner.client === 'responses';
  const reasoningEffort = effort === 'max' ? 'high' : effort;
  return {
    ...request,
    maxOutputTokens: manner.outputTokens,
    // Writing to the cache costs extra, and with no tools no turn follows that would read it.
    prompt: manner.isCached && tools?.length ? withCacheMarks(prompt) : prompt,
    // Unless told not to, this protocol makes every optional argument mandatory.
    tools: isResponses ? tools?.map((tool) => ({ ...tool, strict: false })) : tools,
    providerOptions: {
      // Gateways refuse the field that streams a call's arguments early, and we wait for the whole call anyway.
      anthropic: { effort, toolStreaming: false },
      // Unless told not to, OpenAI keeps a response, and later turns only refer to it.
      openai: { reasoningEffort, store: isResponses ? false : undefined, forceReasoning: manner.isReasoner },
      openaiCompatible: { reasoningEffort },
    },
  };
}
