import type { Failure } from '../schemas/generated/common.js';
import { ERROR_STATUS, type ErrorCode } from '../services/platform/error-codes.js';
import { CodedError, messageOf } from '../services/platform/errors.js';

export interface Call extends Omit<RequestInit, 'headers'> {
  headers?: Record<string, string>;
  json?: object;
}

export type ServerClient = (path: string, call?: Call) => Promise<Response>;

export const baseUrlOf = (server: string): string => server.replace(/\/+$/, '');

/** Calls a running server. Anything but a success is thrown, with the server's own advice. */
export const serverClient =
  (server: string, apiKey?: string): ServerClient =>
  async (path, { json, headers, ...init } = {}) => {
    const response = await fetch(baseUrlOf(server) + path, {
      ...init,
      ...(json && { body: JSON.stringify(json) }),
      headers: {
        ...headers,
        ...(json && { 'content-type': 'application/json' }),
        ...(apiKey && { authorization: `Bearer ${apiKey}` }),
      },
    }).catch((error: Error) => {
      throw new CodedError(
        'invalid_configuration',
        `Cannot reach ${server}: ${messageOf(error.cause ?? error)}.`,
      );
    });
    if (response.ok) return response;
    const failure = (await response.json().catch(() => ({}))) as Partial<Failure>;
    const hint = response.status === 401 ? ' Set SMARTPERFETTO_API_KEY.' : '';
    throw new CodedError(
      failure.code && Object.hasOwn(ERROR_STATUS, failure.code)
        ? (failure.code as ErrorCode)
        : 'invalid_request',
      `${server} answered ${response.status}: ${failure.error ?? response.statusText}${hint}`,
    );
  };
