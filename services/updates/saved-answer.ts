import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { Release } from './channels.js';

const Answer = z.object({ url: z.string(), at: z.number().positive(), release: Release });
export type Answer = z.infer<typeof Answer>;

const pathIn = (dataDir: string): string => join(dataDir, 'application-update.json');

/** A file that is missing or damaged costs one more check, and nothing else. */
export const loadAnswer = (dataDir: string): Promise<Answer | undefined> =>
  readFile(pathIn(dataDir), 'utf8')
    .then((text) => Answer.parse(JSON.parse(text)))
    .catch(() => undefined);

export const saveAnswer = (dataDir: string, answer: Answer): Promise<void> =>
  writeFile(pathIn(dataDir), JSON.stringify(answer));
