import { runCommand } from '../support/command.js';
import { BUILDS, runGate, tryBuild, uploadBuild, zipOf } from '../support/gates.js';
import { lockedLaunch, shopMapping } from '../support/mappings.js';
import { folderOf } from '../support/planted.js';
import { exportRun, sha256 } from '../support/replay.js';
import { GIT_ENV, newRepository, scratchFolder, writeFiles } from '../support/repositories.js';
import { APP } from '../support/scenes.js';
import { localServer } from '../support/shared-servers.js';
import t from '../support/tap.js';
import { inDatabase, refusal, succeed } from '../support/teams.js';
import { TraceBuilder } from '../support/trace-builder.js';

// The two classes change places between the builds, and the wait for the lock grows by 50 ms.
const SWAPPED = { cart: 'a.b', prices: 'a.a' };
const launches = (ms, names) =>
  folderOf(5, (index) => lockedLaunch(new TraceBuilder(), ms + index / 4, names));
const [before, after] = [launches(10), launches(60, SWAPPED)];
const [OLD, NEW] = [shopMapping(), shopMapping(SWAPPED)];
const CAUSE = {
  path: ['bindApplication', `monitor contention in ${APP}.Prices.refresh`],
  kind: 'grew',
  deltaMs: 50,
};

const server = await localServer();
const files = scratchFolder(t);
writeFiles(`${files}/before`, before);
writeFiles(`${files}/after`, after);
writeFiles(files, { 'old.txt': OLD, 'new.txt': NEW });

async function gate(line, cwd = files) {
  const args = ['gate', ...line.split(' '), '--json'];
  const { stdout, stderr } = await runCommand(args, { cwd, env: GIT_ENV });
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout).gate.benchmarks[0];
}
const aboutMappings = ({ warnings }) => warnings.filter((warning) => warning.includes('R8'));

t.test('builds are compared by their original names, which lead to the code', async (t) => {
  const app = newRepository(t);
  const source = (name, body) => ({
    [`app/${name}.kt`]: `package ${APP}\n\nclass ${name} {\n  fun refresh() {\n${body}  }\n}\n`,
  });
  const base = app.commit({ ...source('Prices', ''), ...source('Banner', '') });
  const guilty = app.commit(source('Prices', '    download()\n'));
  app.commit(source('Banner', '    blink()\n'));
  const mappings = `--baseline-mapping ${files}/old.txt --mapping ${files}/new.txt`;
  const found = await gate(`${files}/before ${files}/after ${mappings} --base ${base}`, app.folder);
  t.hasStrict(found.causes[0], { ...CAUSE, suspects: [{ commit: guilty, file: 'app/Prices.kt', line: 5 }] });
  t.strictSame(aboutMappings(found), []);
});

t.test("a side that lacks its mapping, or has the other's, is named", async (t) => {
  t.match(aboutMappings(await gate('before after --mapping new.txt')), [/^Only the candidate has/]);
  const stale = await gate('before after --baseline-mapping old.txt --mapping old.txt');
  t.match(aboutMappings(stale), [/^In the candidate: The R8 mapping fits no app/, /^Only the baseline has/]);
});

t.test('a kept build and an uploaded one keep their mappings', async (t) => {
  for (const where of ['--keep kept', `--server ${server.url}`]) {
    await gate(`main before ${where} --commit one --branch main --mapping old.txt`);
    const found = await gate(`main after ${where} --commit two --branch topic --mapping new.txt`);
    t.hasStrict(found.causes[0], CAUSE, where);
  }
  for (const { id } of (await succeed(server.get(BUILDS))).builds)
    await succeed(server.delete(`${BUILDS}/${id}`));
  t.strictSame(await inDatabase(server, 'SELECT * FROM blobs'), []);
});

t.test("a mapping among a build's files, and the gate's replay", async (t) => {
  const baseline = await uploadBuild(server, {
    'out.zip': await zipOf({ ...before, 'release/names.map': OLD }),
  });
  const candidate = await uploadBuild(server, { ...after, 'mapping.txt': NEW });
  t.hasStrict(candidate, { mapping: { sha256: sha256(NEW) }, benchmarks: [{ mappingFit: 'good' }] });
  const { trace } = await succeed(server.get(`/api/traces/${candidate.benchmarks[0].iterations[4].traceId}`));
  t.hasStrict(trace, { mapping: candidate.mapping, quality: { mappingFit: 'good' } });

  const decided = await runGate(server, {
    baseline: { buildId: baseline.id },
    candidate: { buildId: candidate.id },
  });
  t.hasStrict(decided.benchmarks[0].causes[0], CAUSE);
  writeFiles(files, { 'replay.zip': (await exportRun(server, decided.id)).zip });
  const verify = 'replay verify replay.zip before after --mapping old.txt --mapping new.txt';
  t.match(await runCommand(verify.split(' '), { cwd: files }), {
    status: 0,
    stdout: /Evidence: (\d+) of \1 /,
  });
});

t.test('of several, none is guessed, and one that was named must be sound', async (t) => {
  const several = { ...after, 'app/mapping.txt': NEW, 'test/mapping.txt': OLD };
  const unnamed = await uploadBuild(server, several);
  t.equal(unnamed.mapping, undefined);
  t.match(aboutMappings(unnamed.benchmarks[0]), [/several R8 mappings/]);
  const named = await uploadBuild(server, several, { mapping: new Blob([NEW]) });
  t.equal(named.mapping.sha256, sha256(NEW));
  t.equal(await refusal(tryBuild(server, after, { mapping: new Blob(['{}']) })), '422 invalid_mapping');
});
