export type { Fact } from './device.js';
export { ENTITIES } from './entities.js';
export type { Entity } from './entity.js';
export { measure, type Gap, type Measured, type Measurement } from './measure.js';
export { COLUMN_OF } from './queries.js';
export {
  MeasureRequest,
  type Aggregate,
  type Dimension,
  type EntityName,
  type Filter,
  type Window,
} from './request.js';
export { spanOf } from './span.js';
export { TraceNames, type Match } from './trace-names.js';
