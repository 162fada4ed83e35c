import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The path of a file that ships in the package. This module runs from dist/services/platform. */
export const packagePath = (...parts: string[]): string => join(import.meta.dirname, '../../..', ...parts);

const manifest = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as {
  version: string;
  license: string;
};

export const VERSION: string = manifest.version;
export const LICENSE: string = manifest.license;
