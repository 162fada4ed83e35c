import type { ErrorCode } from '../../services/platform/error-codes.js';
import type { CodedError } from '../../services/platform/errors.js';
import { refuseAs } from '../../services/platform/validation.js';

const CODES: [path: RegExp, code: ErrorCode][] = [
  [/^(\/options)?\/selectionContext/, 'INVALID_SELECTION_CONTEXT'],
  [/^\/options\/analysisMode/, 'UNSUPPORTED_ANALYSIS_MODE'],
  [/^\/options\/outputLanguage/, 'UNSUPPORTED_OUTPUT_LANGUAGE'],
  [/^\/options\/preset/, 'UNSUPPORTED_ANALYZE_PRESET'],
  [/^\/options\/smartAction/, 'UNSUPPORTED_SMART_ACTION'],
  [/^\/options\/smartSelection/, 'INVALID_SMART_SELECTION'],
  [/^\/options/, 'INVALID_ANALYZE_OPTIONS'],
];

/** A route's `schemaErrorFormatter`: each of the agent's options has an error code of its own. */
export function refuseByOption(
  problems: { instancePath: string; message?: string }[],
  part: string,
): CodedError {
  const code = CODES.find(([path]) => path.test(problems[0]?.instancePath ?? ''))?.[1];
  return refuseAs(code ?? 'invalid_request')(problems, part);
}
