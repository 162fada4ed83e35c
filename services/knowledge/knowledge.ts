import type { Actor } from '../access/index.js';
import type { Analysis } from '../analysis/analysis.js';
import type { Config } from '../platform/config.js';
import type { Database } from '../platform/db/database.js';
import type { Logger } from '../platform/logger.js';
import { createChunks, type Chunks } from './chunks.js';
import { createCodebases, type Codebases } from './codebases.js';
import type { Sources } from './core/sources.js';
import { createSplitter } from './core/splitter.js';
import { openSources } from './look-ups.js';
import { createPicker, type Picker } from './picker.js';
import { selectSources, type SourceRequest, type SourceSelection } from './selection.js';
import { createWikis, type Wikis } from './wikis.js';

export interface Knowledge {
  /** Checks the sources that an analysis asks for. Undefined if it asks for none. */
  select(actor: Actor, request: SourceRequest): Promise<SourceSelection | undefined>;
  open(actor: Actor, selection: SourceSelection): Sources;
  codebases: Codebases;
  wikis: Wikis;
  chunks: Chunks;
  picker: Picker;
}

interface Dependencies {
  config: Pick<Config, 'knowledge'>;
  log: Logger;
  db: Database;
  analysis: Pick<Analysis, 'catalog'>;
}

export function createKnowledge({ config, log, db, analysis }: Dependencies): Knowledge {
  const context = { db, log, settings: config.knowledge, split: createSplitter() };
  const picker = createPicker(context);
  return {
    select: (actor, request) => selectSources(context, actor, request),
    open: (actor, selection) => openSources(context, actor, selection),
    codebases: createCodebases(context, picker),
    wikis: createWikis(context, analysis.catalog),
    chunks: createChunks(context),
    picker,
  };
}
