// Tells a benchmark that a commit has dropped from one that another of its jobs runs, such as a shard or a nightly job.

/** One nightly run looks like a benchmark that was added and then dropped, so it must have been run by more. */
const COMMITS_IN_A_ROW = { least: 2, most: 5 };

/** The benchmarks that one job ran. */
export type Job<Benchmark> = Set<Benchmark>;

export interface CommitJobs<Benchmark> {
  isAccepted: boolean;
  jobs: Job<Benchmark>[];
}

const isWithin = <T>(job: Job<T>, other: Job<T>): boolean =>
  job.size <= other.size && [...job].every((benchmark) => other.has(benchmark));

/** Without repeats, and without a job that runs all that another does and more, as a nightly one may. */
const usualJobs = <T>(jobs: Job<T>[]): Job<T>[] =>
  jobs.filter(
    (job, index) => !jobs.some((other, at) => isWithin(other, job) && (other.size < job.size || at < index)),
  );

/**
 * Gives a test for whether the candidate's commit, of which `own` are the jobs so far, has dropped a benchmark that
 * they lack. `commits` are the branch's, newest first, and `known` is all that it has run. On the branch itself, an
 * earlier commit's drop counts too.
 */
export function dropTest<T>(
  commits: CommitJobs<T>[],
  own: Job<T>[],
  known: Set<T>,
  isOwnBranch: boolean,
): (benchmark: T) => boolean {
  const usual = commits.map(({ jobs }) => usualJobs(jobs));
  const jobsDone = usualJobs(own).length;
  const isOwn = (benchmark: T): boolean => own.some((job) => job.has(benchmark));
  const hasNewJob = own.some((job) => ![...job].some((benchmark) => known.has(benchmark)));
  return (benchmark) => {
    if (isOwn(benchmark)) return false;
    const ranIt = (jobs: Job<T>[]): boolean => jobs.some((job) => job.has(benchmark));
    const last = usual.findIndex(ranIt);
    if (last < 0) return false;
    const earlier = usual.slice(last, last + COMMITS_IN_A_ROW.most);
    const gap = earlier.findIndex((jobs) => !ranIt(jobs));
    const inARow = gap < 0 ? earlier : earlier.slice(0, gap);
    if (inARow.length < Math.min(COMMITS_IN_A_ROW.least, commits.length)) return false;
    const counts = inARow.map(({ length }) => length);
    const fewest = Math.min(...counts);
    // A commit whose jobs are still running, or were cancelled, has too few. So the fewest will do only once this
    // benchmark's own job seems to have come. Until then, those that have come are other shards or a nightly job.
    const hasCome = hasNewJob || usual[last]?.some((job) => job.has(benchmark) && [...job].some(isOwn));
    const jobsDue = hasCome ? fewest : Math.max(2, ...counts);
    const isSettled = commits
      .slice(0, last)
      .some(({ isAccepted }, index) => (isOwnBranch ? isAccepted : (usual[index]?.length ?? 0) >= fewest));
    return jobsDone >= jobsDue && !isSettled;
  };
}
