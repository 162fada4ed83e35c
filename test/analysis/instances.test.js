import { savedBlank } from '../../dist/services/analysis/engine/blank.js';
import { compiledEngine } from '../../dist/services/analysis/engine/head-start.js';
import { discard, instanceOf } from '../../dist/services/analysis/engine/instances.js';
import { Processor } from '../../dist/services/analysis/engine/processor.js';
import { isRecording } from '../../dist/services/analysis/engine/trace-file.js';
import { sha256 } from '../../dist/services/platform/hash.js';
import { listData, readData, realData } from '../support/real-data.js';
import { sampleTrace } from '../support/scenes.js';
import t from '../support/tap.js';

const LIMIT = 256 << 20;
const { module, binaryHash } = await compiledEngine();
const blank = savedBlank(binaryHash, 'plain');
const query = (instance, sql) => new Processor(instance).query(sql, { maxRows: 10, maxBytes: 1e6 }).rows;

function memoryOf(instance) {
  const { pages, copyPage } = instance.image();
  const page = Buffer.alloc(65_536);
  return pages.map((offset, index) => (copyPage(index, page), [offset, sha256(page)]));
}

t.test('an instance that is used again holds nothing of its earlier trace or SQL', (t) => {
  const used = instanceOf(module, blank, LIMIT);
  const whenNew = memoryOf(used);
  const processor = new Processor(used);
  processor.append(sampleTrace());
  processor.finalize();
  query(used, 'DROP VIEW slice; CREATE TABLE secret AS SELECT randomblob(3000000)');
  t.ok(used.bytes > blank.bytes, 'its memory grew');
  discard(used);
  t.ok(instanceOf(module, blank, LIMIT, 10e6) === used);
  t.strictSame(memoryOf(used), whenNew);
  t.end();
});

t.test('one is not used again if it is too large, or was stopped in a call', (t) => {
  const large = instanceOf(module, blank, LIMIT);
  query(large, 'SELECT length(randomblob(60000000))');
  discard(large);
  const small = instanceOf(module, blank, LIMIT);
  t.equal(small.bytes, blank.bytes, 'a small trace does not inherit large memory');
  t.throws(() => query(small, 'SELECT length(randomblob(900000000))'), { code: 'memory_limit_exceeded' });
  discard(small);
  const next = instanceOf(module, blank, LIMIT);
  t.ok(next !== small);
  t.strictSame(query(next, 'SELECT 1'), [[1]]);
  t.end();
});

t.test(
  'a recording is told by its first bytes, and loads as it does in an engine that has seen none',
  realData,
  (t) => {
    const recordings = listData('traces').filter((name) => isRecording(readData(`traces/${name}`)));
    t.ok(
      recordings.includes('nowinandroid-scroll.perfetto-trace') &&
        recordings.includes('ms-android-gpu.pftrace'),
    );
    t.strictSame(
      recordings.filter((name) => !/\.(perfetto-trace|pftrace)$/.test(name)),
      [],
    );
    t.notOk(isRecording(Buffer.from('\nr@12 # tracer: nop\n')), 'text may begin with a line end');

    const summaryOf = (kind, bytes) => {
      const instance = instanceOf(module, savedBlank(binaryHash, kind), LIMIT);
      const processor = new Processor(instance);
      processor.append(bytes);
      processor.finalize();
      return query(
        instance,
        `SELECT trace_type, size, (SELECT count() FROM slice), (SELECT group_concat(str_value) FROM metadata) FROM __intrinsic_trace_file`,
      );
    };
    const content = readData('traces/nowinandroid-scroll.perfetto-trace');
    t.strictSame(summaryOf('recording', content.subarray(1)), summaryOf('plain', content));
    t.end();
  },
);
