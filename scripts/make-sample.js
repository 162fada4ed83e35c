import { writeFileSync } from 'node:fs';
import { sampleTrace } from '../test/support/scenes.js';

writeFileSync(new URL('../examples/synthetic-shop.pftrace', import.meta.url), sampleTrace());
