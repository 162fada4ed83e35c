import type { Services } from '../../services/start.js';
import type { Pages } from '../kit/pages.js';
import { readingPages } from './reading.js';
import { startPages } from './start.js';

export const queryPages: Pages<keyof Services>[] = [readingPages, startPages];
