import { fingerprint } from '../hash.js';
import { runtimeOf, type Route, type Tier } from './endpoint.js';
import type { Model } from './model.js';

export const modelAt = (route: Route, tier: Tier = 'primary'): Model => ({
  providerId: route.providerId,
  runtime: runtimeOf(route.endpoint),
  name: route.endpoint.models[tier],
  snapshotHash: fingerprint(route.endpoint),
  limits: route.endpoint.limits,
  connect: async () => (await import('./connect.js')).connect(route, tier),
});
