// The process that offload.ts starts.
import { once } from 'node:events';
import { CodedError } from './errors.js';
import type { Call, Reply } from './offload.js';

async function answer({ module, name, args }: Call): Promise<Reply> {
  try {
    const exported = (await import(module)) as Record<string, (...given: unknown[]) => Promise<unknown>>;
    return { value: await exported[name]?.(...args) };
  } catch (error) {
    if (error instanceof CodedError)
      return { refusal: { code: error.code, message: error.message, fields: error.fields } };
    const { stack, message, code } = error as NodeJS.ErrnoException;
    return { fault: { message: stack ?? message, code } };
  }
}

process.once('disconnect', () => process.exit());
const [call] = (await once(process, 'message')) as [Call];
process.send?.(await answer(call), undefined, undefined, () => process.disconnect());
