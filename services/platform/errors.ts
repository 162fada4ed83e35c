import { ACCESS_CODES } from './codes/access.js';
import { COMMON_CODES } from './codes/common.js';
import { ENGINE_CODES } from './codes/engine.js';
import { RESULTS_CODES } from './codes/results.js';
import { SKILL_CODES } from './codes/skill.js';
import { SQL_CODES } from './codes/sql.js';
import { PROVIDERS_CODES } from './codes/providers.js';
import { AGENT_CODES } from './codes/agent.js';
import { EXTERNAL_ISSUE_CODES } from './codes/external-issues.js';
import { SCENES_CODES } from './codes/scenes.js';
import { REPLAY_CODES } from './codes/replay.js';
import { KNOWLEDGE_CODES } from './codes/knowledge.js';
import { LIBRARY_CODES } from './codes/library.js';
import { EVOLUTION_CODES } from './codes/evolution.js';
import { CLUSTER_CODES } from './codes/cluster.js';

/** Every error code, with its HTTP status. Codes in capitals are spelt as existing clients expect them. */
export const ERROR_STATUS = {
  ...COMMON_CODES,
  ...ACCESS_CODES,
  ...ENGINE_CODES,
  ...SKILL_CODES,
  ...SQL_CODES,
  ...RESULTS_CODES,
  ...CLUSTER_CODES,
  ...EVOLUTION_CODES,
  ...LIBRARY_CODES,
  ...KNOWLEDGE_CODES,
  ...REPLAY_CODES,
  ...SCENES_CODES,
  ...AGENT_CODES,
  ...EXTERNAL_ISSUE_CODES,
  ...PROVIDERS_CODES,
};

export type ErrorCode = keyof typeof ERROR_STATUS;

/** A failure that the caller can act on. Its message is shown to them, so it says what to do. */
export class CodedError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    /** Further fields of the error reply, such as `details`. */
    readonly fields: Record<string, unknown> = {},
    /** For the few codes whose status differs by route. */
    readonly status: number = ERROR_STATUS[code],
  ) {
    super(message);
  }
}

export const hasCode = (error: unknown, ...codes: ErrorCode[]): error is CodedError =>
  error instanceof CodedError && codes.includes(error.code);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
