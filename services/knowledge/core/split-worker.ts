import { on } from 'node:events';
import { parentPort } from 'node:worker_threads';
import { splitFile, type SourceFile } from './split.js';

if (parentPort)
  for await (const [file] of on(parentPort, 'message'))
    parentPort.postMessage(await splitFile(file as SourceFile));
