import type { LanguageModel } from 'ai';
import type { ModelLimits } from '../settings/ai.js';

/** A model that can be called. Its key is in no field, so it can be stored and logged. */
export interface Model {
  /** Null for the environment's default. */
  providerId: string | null;
  runtime: 'claude-agent-sdk' | 'openai-agents-sdk';
  name: string;
  /** Of the settings that are not secret, so that an edit can be noticed. */
  snapshotHash: string;
  limits: ModelLimits;
  /** Loads the SDK, which a process that calls no model should not wait for. */
  connect(): Promise<LanguageModel>;
}

export interface ModelUsage {
  model: string;
  /** All of them, with those that were read from the provider's cache or written to it. */
  inputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  /** With the model's thinking. */
  outputTokens: number;
  hasFailed: boolean;
}

/** Why a call failed, in words that hold nothing of the request or of a key. */
export interface ModelFailure {
  code: string;
  message: string;
  retryable: boolean;
}
