import { randomBytes, timingSafeEqual } from 'node:crypto';
import { sha256 } from '../platform/hash.js';

export const SESSION_PREFIX = 'sp_sso_';
export const KEY_PREFIX = 'spak_';
export const SESSION_SECONDS = 28_800;

/** With 256 random bits, a plain SHA-256 is enough to store. */
export const randomSecret = (): string => randomBytes(32).toString('base64url');

export const isSameSecret = (a: string, b: string): boolean =>
  timingSafeEqual(Buffer.from(sha256(a)), Buffer.from(sha256(b)));
