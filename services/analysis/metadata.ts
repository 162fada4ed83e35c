import type { TraceMetadata } from '../../schemas/generated/common.js';
import type { Session } from './engine/session.js';

const QUERY = `SELECT trace_dur() / 1e6, (SELECT max(str_value) FROM metadata WHERE name = 'android_build_fingerprint')`;

/** A fingerprint reads `brand/product/device:release/id/incremental:type/tags`. */
export function deviceOf(buildFingerprint: string | undefined): TraceMetadata {
  const [, brand, device, androidVersion] =
    /^([^/]+)\/[^/]+\/([^:]+):([^/]+)\//.exec(buildFingerprint ?? '') ?? [];
  return { buildFingerprint, deviceModel: brand && `${brand} ${device}`, androidVersion };
}

export async function readMetadata(session: Session): Promise<TraceMetadata> {
  const [duration, fingerprint] = (await session.query(QUERY)).rows[0] ?? [];
  return { ...deviceOf(fingerprint?.toString()), traceDurationMs: Number(duration) };
}
