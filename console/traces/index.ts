import type { Services } from '../../services/start.js';
import type { Pages } from '../kit/pages.js';
import { analysisPages } from './analysis.js';
import { answerPages } from './answers.js';
import { listPages } from './list.js';
import { questionPages } from './questions.js';
import { skillPages } from './skills.js';
import { sqlPages } from './sql.js';
import { tagPages } from './tags.js';
import { uploadPages } from './upload.js';

export const tracePages: Pages<keyof Services>[] = [
  listPages,
  uploadPages,
  tagPages,
  analysisPages,
  skillPages,
  sqlPages,
  questionPages,
  answerPages,
];
