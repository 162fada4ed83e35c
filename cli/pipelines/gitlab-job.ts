// The script of templates/tracehound.gitlab-ci.yml. Without a server, the baseline is the artifact of the same job on the
// target branch. GitLab's cache will not do, since a protected branch shares none with merge requests.
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ciVariables, loadConfig } from '../../services/platform/config.js';
import { messageOf } from '../../services/platform/errors.js';
import { openZip } from '../../services/platform/zip.js';
import { findJob, withoutEmpty } from '../ci/systems.js';
import { outboundFetch } from '../network.js';
import { plain } from '../terminal.js';
import { baselineOf, exitWith, runGate, VERDICTS } from './step.js';

const FOLDER = '.tracehound';
const KEPT = `${FOLDER}/kept`;
const DOWNLOAD_WITHIN_MS = 600_000;
/** Of the upload limit, which is one build's. */
const MAX_BUILDS = 4;

const inputs = withoutEmpty(ciVariables());
const job = findJob(inputs) ?? {};
const baseline = baselineOf(inputs, job);

/** GitLab may send the download on to its storage, which must not see the token. */
async function downloadArtifacts(path: string): Promise<void> {
  const {
    CI_API_V4_URL: api,
    GITLAB_TOKEN: token,
    CI_JOB_TOKEN: jobToken = '',
    CI_JOB_NAME: name = '',
  } = inputs;
  const project = inputs.CI_MERGE_REQUEST_PROJECT_ID ?? inputs.CI_PROJECT_ID;
  const url = `${api}/projects/${project}/jobs/artifacts/${encodeURIComponent(baseline)}/download?job=${encodeURIComponent(name)}`;
  const [header, secret] = token ? ['private-token', token.trim()] : ['job-token', jobToken];
  if (!/^[!-~]+$/.test(secret)) throw new Error('there is no usable token');
  const signal = AbortSignal.timeout(DOWNLOAD_WITHIN_MS);
  let response = await outboundFetch(url, { headers: { [header]: secret }, redirect: 'manual', signal });
  const moved = response.headers.get('location');
  if (moved) {
    await response.body?.cancel();
    response = await outboundFetch(new URL(moved, url).href, { signal });
  }
  if (!response.ok) {
    await response.body?.cancel();
    const advice = token ? '' : ". On GitLab's free tier, CI_JOB_TOKEN may be refused here: set GITLAB_TOKEN";
    throw new Error(`GitLab answered ${response.status}${advice}`);
  }
  await pipeline(response.body as unknown as AsyncIterable<Uint8Array>, createWriteStream(path));
}

async function restoreKept(): Promise<void> {
  const archive = join(FOLDER, 'artifacts.zip');
  try {
    await downloadArtifacts(archive);
    // The reader refuses a name that would lead out of the folder.
    const zip = await openZip(archive);
    try {
      const entries = zip.entries.filter(({ name }) => name.startsWith(`${KEPT}/`));
      if (
        entries.reduce((bytes, { sizeBytes }) => bytes + sizeBytes, 0) >
        MAX_BUILDS * loadConfig().maxUploadBytes
      )
        throw new Error('they unpack to too much. Raise SMARTPERFETTO_TRACE_UPLOAD_MAX_BYTES');
      for (const entry of entries) {
        await mkdir(dirname(entry.name), { recursive: true });
        await pipeline(await entry.open(), createWriteStream(entry.name));
      }
    } finally {
      zip.close();
    }
  } catch (error) {
    await rm(KEPT, { recursive: true, force: true });
    console.error(
      plain(`Could not get this job's artifacts from ${baseline}: ${messageOf(error).replace(/\.$/, '')}.`),
    );
  } finally {
    await rm(archive, { force: true });
  }
}

await exitWith(async () => {
  const keeps = !inputs.TRACEHOUND_SERVER && job.branch === baseline;
  // An earlier job of this pipeline may have left its own there.
  await rm(FOLDER, { recursive: true, force: true });
  await mkdir(FOLDER);
  if (!inputs.TRACEHOUND_SERVER) await restoreKept();
  const junit = `${FOLDER}/gate.xml`;
  const code = await runGate(inputs, job, KEPT, { html: `${FOLDER}/gate.html`, junit });
  if (!keeps) await rm(KEPT, { recursive: true, force: true });
  if (!keeps || code === 0 || !existsSync(junit)) return code;
  // GitLab hands out only the artifacts of a pipeline that succeeded, so a failure would freeze the baseline for good.
  console.error(
    `The verdict is "${VERDICTS[code]}". The job still succeeds, so that this build becomes the baseline.`,
  );
  return 0;
});
