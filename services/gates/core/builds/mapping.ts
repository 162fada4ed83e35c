// Which of a build's files is its R8 mapping.
import pMap from 'p-map';
import type { MappingFit, MappingSummary } from '../../../../schemas/generated/common.js';
import type { Benchmark, Iteration, Skipped } from '../../../../schemas/generated/gates/builds.js';
import { hasCode } from '../../../platform/errors.js';
import { mapInSlices } from '../../../platform/turns.js';
import type { BuildFile } from './archives.js';

const WORST_FIRST: MappingFit[] = ['none', 'partial', 'unconfirmed', 'good'];

export interface MappingIntake {
  /** Keeps a mapping's file, or throws if it is none. */
  storeMapping(file: BuildFile): Promise<MappingSummary>;
  /** From now on, a stored trace is read with that mapping. */
  attachMapping(traceId: string, mapping: MappingSummary): Promise<{ traceId: string; fit?: MappingFit }>;
}

interface Found {
  file: BuildFile;
  summary?: MappingSummary;
  problem?: string;
}

/** Collects the mappings among a build's files. One that was only found, and cannot be used, does not stop the build. */
export class BuildMappings {
  readonly #found: Found[] = [];

  constructor(readonly intake: MappingIntake) {}

  get isEmpty(): boolean {
    return this.#found.length === 0;
  }

  async add(file: BuildFile): Promise<void> {
    try {
      this.#found.push({ file, summary: await this.intake.storeMapping(file) });
    } catch (error) {
      if (file.isMapping || !hasCode(error, 'invalid_mapping')) throw error;
      this.#found.push({ file, problem: error.message });
    }
  }

  /** The one that was given or, failing that, the only one. Each benchmark is told if it goes without. */
  async chooseFor(
    benchmarks: Benchmark[],
    concurrency: number,
  ): Promise<{ mapping?: MappingSummary; benchmarks: Benchmark[]; skipped: Skipped[] }> {
    const [first] = this.#found;
    const isOnly = this.#found.every(({ summary }) => summary?.sha256 === first?.summary?.sha256);
    const mapping = (this.#found.find(({ file }) => file.isMapping) ?? (isOnly ? first : undefined))?.summary;
    const otherwise = mapping
      ? `${mapping.filename} was given as the mapping.`
      : 'The build has several R8 mappings. Name the app\'s with --mapping, or send it in the field "mapping".';
    const skipped = this.#found
      .filter(({ summary }) => !mapping || summary?.sha256 !== mapping.sha256)
      .map(({ file, problem }) => ({ filename: file.filename, reason: problem ?? otherwise }));

    const mapped = async (benchmark: Benchmark): Promise<Benchmark> => {
      if (!first || benchmark.iterations.every(({ traceId }) => traceId === undefined)) return benchmark;
      if (mapping) return this.#attach(benchmark, mapping, concurrency);
      return {
        ...benchmark,
        warnings: [...benchmark.warnings, `No R8 mapping was used. ${skipped[0]?.reason}`],
      };
    };
    return { mapping, skipped, benchmarks: await mapInSlices(benchmarks, mapped) };
  }

  async #attach(benchmark: Benchmark, mapping: MappingSummary, concurrency: number): Promise<Benchmark> {
    const fits = new Set<MappingFit | undefined>();
    const attach = async (iteration: Iteration): Promise<Iteration> => {
      if (iteration.traceId === undefined) return iteration;
      const { traceId, fit } = await this.intake.attachMapping(iteration.traceId, mapping);
      fits.add(fit);
      return { ...iteration, traceId };
    };
    const iterations = await pMap(benchmark.iterations, attach, { concurrency });
    return { ...benchmark, iterations, mappingFit: WORST_FIRST.find((fit) => fits.has(fit)) };
  }
}
