import { binder, frame, gc, launch, lock, scene, self_time, slice } from './app-entities.js';
import { device } from './device.js';
import type { Entity } from './entity.js';
import { heap, object, sample } from './profile-entities.js';
import type { EntityName } from './request.js';
import { counter, cpu, log, power, process, state, thread } from './system-entities.js';

export const ENTITIES: Record<EntityName, Entity> = {
  slice,
  self_time,
  frame,
  cpu,
  state,
  binder,
  lock,
  gc,
  counter,
  power,
  log,
  heap,
  object,
  sample,
  thread,
  process,
  launch,
  scene,
  device,
};
