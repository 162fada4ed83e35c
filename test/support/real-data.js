import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Published traces, which are not ours to ship. docs/development.md lists their sources. */
export const DATA_DIR = resolve(
  process.env.TEST_DATA_DIR ?? join(import.meta.dirname, '../../../shared/data'),
);

const isPresent = existsSync(DATA_DIR);
if (!isPresent && process.env.CI)
  throw new Error(`The real traces are missing from ${DATA_DIR}. Set TEST_DATA_DIR.`);

/** Options for a test that needs them. */
export const realData = {
  skip: !isPresent && `needs the real traces: set TEST_DATA_DIR (looked in ${DATA_DIR})`,
};

export const readData = (path) => readFileSync(join(DATA_DIR, path));
export const listData = (folder) => readdirSync(join(DATA_DIR, folder)).sort();

/** Each of the 20 Macrobenchmark traces, with the values that Macrobenchmark published for it. */
export function macrobenchmarkIterations() {
  const files = listData('macrobenchmark');
  const { benchmarks } = JSON.parse(
    readData(`macrobenchmark/${files.find((name) => name.endsWith('.json'))}`),
  );
  return benchmarks.flatMap(({ name, metrics }) =>
    metrics.timeToInitialDisplayMs.runs.map((ttid, index) => {
      const filename = files.find((file) => file.includes(`${name}_iter00${index}`));
      const ttfd = metrics.timeToFullDisplayMs.runs[index];
      return { benchmark: name, filename, content: readData(`macrobenchmark/${filename}`), ttid, ttfd };
    }),
  );
}
