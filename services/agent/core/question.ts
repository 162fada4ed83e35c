import type { Language } from './wording.js';

export interface Turn {
  query: string;
  answer: string;
  skillIds: string[];
}

/** Nanoseconds. */
export interface TimeRange {
  start: string;
  end: string;
}

export interface Question {
  query: string;
  language: Language;
  /** A quick answer does not drill down. */
  mode: 'quick' | 'full';
  isConversation?: boolean;
  packageName?: string;
  range?: TimeRange;
  /** Oldest first. */
  history?: Turn[];
  /** What the model is told besides, by heading. None of it is evidence. */
  context?: Record<string, unknown>;
  /** Advice by id: the strategies that fit, and a workspace's own notes. */
  guidance?: Record<string, string>;
  /** The part of a workspace's notes that the built-in analyst can follow. */
  followUps?: { after: string; run: string }[];
  /** Which of the workspace's overlays were in force. */
  generation?: string;
}

export interface Stop {
  reason: 'max_turns' | 'max_budget_usd' | 'max_structured_output_retries' | 'execution_error' | 'timeout';
  code: string;
  message: string;
  retryable: boolean;
}

/** An answer before its numbers are checked. */
export interface Draft {
  text: string;
  kind: 'answered' | 'needs_user_input' | 'recommend_full';
  rounds: number;
  /** From 0 to 1: how sure the built-in analyst is that it answered what was asked. */
  certainty?: number;
  /** Set when the work ended before its time. */
  stop?: Stop;
}
