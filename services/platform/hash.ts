import { createHash } from 'node:crypto';
import { stringify } from 'safe-stable-stringify';

export const sha256 = (data: string | Uint8Array): string => createHash('sha256').update(data).digest('hex');

/** Equal for values that are equal as JSON, in any order of keys. */
export const fingerprint = (value: object): string => sha256(stringify(value) ?? '');
