// Which of a build's files is its R8 mapping.
import type { MappingSummary } from '../../../../schemas/generated/common.js';
import type { Benchmark, Skipped } from '../../../../schemas/generated/gates/builds.js';
import { FITS_NO_APP } from '../../../mappings/core/index.js';
import { hasCode } from '../../../platform/errors.js';
import { mapInSlices } from '../../../platform/turns.js';
import type { BuildFile } from './archives.js';

export interface MappingIntake {
  /** Keeps a mapping's file, or throws if it is none. */
  storeMapping(file: BuildFile): Promise<MappingSummary>;
  /** The warnings on a stored trace when it is read with that mapping. */
  warningsWith(traceId: string, mapping: MappingSummary): Promise<string[]>;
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

    const warned = async (benchmark: Benchmark): Promise<Benchmark> => {
      const traceId = benchmark.iterations.find((iteration) => iteration.traceId)?.traceId;
      if (!first || traceId === undefined) return benchmark;
      const warnings = mapping
        ? (await this.intake.warningsWith(traceId, mapping)).filter((warning) => warning === FITS_NO_APP)
        : [`No R8 mapping was used. ${skipped[0]?.reason}`];
      const hasMapping = warnings.length === 0 || undefined;
      return { ...benchmark, hasMapping, warnings: [...benchmark.warnings, ...warnings] };
    };
    return { mapping, skipped, benchmarks: await mapInSlices(benchmarks, warned) };
  }
}
