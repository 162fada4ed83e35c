import type { Measured, Measurement, MeasureRequest, TraceNames } from '../measure/index.js';
import type { Voice } from './voice.js';

/** What a narrow question is answered with. */
export interface Desk {
  names: TraceNames;
  voice: Voice;
  /** Nothing if the tool refuses the request. */
  measure(request: MeasureRequest): Promise<Measurement | undefined>;
}

export async function measuredBy(desk: Desk, request: MeasureRequest): Promise<Measured | undefined> {
  const result = await desk.measure(request);
  return result?.outcome === 'measured' ? result : undefined;
}
