// The types of stored JSON that belongs to a family. Each adds its own here, with `declare module`.
/* eslint-disable @typescript-eslint/no-empty-object-type */

/** Each kind of run, with its `input`, its `events` as `[type, data]`, and its `result` if it keeps one. */
export interface RunKinds {}

/** The rest, by column. */
export interface Stored {}
