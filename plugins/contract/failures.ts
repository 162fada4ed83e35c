// An operation's error replies: the codes of its `x-errors`, and those that the plugins give to all of its kind.
import { ERROR_STATUS, type ErrorCode } from '../../services/platform/error-codes.js';
import { needsLiveTenant } from '../winding-down.js';
import { SETS } from './error-sets.js';

/** A code, one of `SETS`, a code with a status other than its usual one, or another operation's list. */
type Listed = string | Record<string, number> | Listed[];
type Failure = [code: string, status: number];

export interface Failing {
  'x-errors'?: Listed[];
  'x-permission'?: unknown;
  requestBody?: { content: object };
}

const GUARD: ErrorCode[] = [
  'invalid_request',
  'unauthorized',
  'forbidden',
  'workspace_not_found',
  'rate_limited',
  'database_unavailable',
];
/** A body is read even where none is wanted. */
const BODY: ErrorCode[] = ['invalid_request', 'request_timeout', 'body_too_large', 'unsupported_media_type'];

function sharedCodes(method: string, path: string, operation: Failing): ErrorCode[] {
  const [isGuarded, isWriting] = ['x-permission' in operation, method !== 'GET'];
  const kinds: [applies: boolean, codes: ErrorCode[]][] = [
    [true, ['unhandled_error']],
    [isGuarded, GUARD],
    [isWriting, BODY],
    [isGuarded && isWriting, ['invalid_csrf_token', 'insufficient_storage']],
    [isGuarded && needsLiveTenant(method, path), ['TENANT_TOMBSTONED']],
    ['multipart/form-data' in (operation.requestBody?.content ?? {}), ['missing_file', 'trace_too_large']],
  ];
  return kinds.flatMap(([applies, codes]) => (applies ? codes : []));
}

function failuresIn(listed: Listed): Failure[] {
  if (Array.isArray(listed)) return listed.flatMap(failuresIn);
  if (typeof listed === 'string' && listed in SETS) return failuresIn(SETS[listed] ?? []);
  const failures: Failure[] =
    typeof listed === 'string' ? [[listed, ERROR_STATUS[listed as ErrorCode]]] : Object.entries(listed);
  const unknown = failures.find(([code]) => !(code in ERROR_STATUS));
  if (unknown) throw new Error(`An x-errors names ${unknown[0]}, which is not in error-codes.ts.`);
  return failures;
}

function replyWith(codes: string[]): object {
  const narrowed = {
    type: 'object',
    required: ['code'],
    properties: { code: { type: 'string', enum: codes } },
  };
  return {
    description: codes.map((code) => `\`${code}\``).join(', '),
    content: {
      'application/json': { schema: { allOf: [{ $ref: '#/components/schemas/Failure' }, narrowed] } },
    },
  };
}

/** By status. A reply with none of the operation's own codes recurs, so it goes to `components` and is referred to. */
export function failureReplies(
  method: string,
  path: string,
  operation: Failing,
  components: Record<string, unknown>,
): Record<string, object> {
  const shared: string[] = sharedCodes(method, path, operation);
  const codesByStatus = new Map<number, Set<string>>();
  for (const [code, status] of failuresIn([operation['x-errors'] ?? [], shared]))
    codesByStatus.set(status, (codesByStatus.get(status) ?? new Set<string>()).add(code));

  const replies: Record<string, object> = {};
  for (const [status, [...codes]] of codesByStatus) {
    replies[status] = replyWith(codes);
    if (!codes.every((code) => shared.includes(code))) continue;
    const name = codes.join('-or-');
    components[name] = replies[status];
    replies[status] = { $ref: `#/components/responses/${name}` };
  }
  return replies;
}
