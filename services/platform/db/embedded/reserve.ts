import { randomBytes } from 'node:crypto';
import { fstatSync, fsyncSync, ftruncateSync, openSync, constants, statfsSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { freeBytes, isNoRoom, MIB } from '../../disk.js';

export const LOG_SEGMENT_BYTES = 16 * MIB;
/** Deleting a row logs every page of it, so the reserve bounds what can be deleted at once on a full disk. */
const [SMALLEST, LARGEST] = [48 * MIB, 96 * MIB];
/** Recovery may have to begin a segment before it can free any. */
const FOR_RECOVERY = LOG_SEGMENT_BYTES + 2 * MIB;
const STEP = MIB;

/** A file that holds room for the database, so that it has some even when another program fills the disk. */
export interface Reserve {
  /** How much of it is given up. */
  readonly missingBytes: number;
  /** What a running database could write: the disk's free room and the reserve's. */
  readonly spendableBytes: number;
  /** Gives a little room back to the disk. False if there is none to give. */
  draw(isRecovering: boolean): boolean;
  /** Takes what it lacks, as far as the disk has it. */
  refill(): void;
}

export const reserveIn = (dataDir: string): string => join(dataDir, 'reserve');

/** The file closes with its thread. */
export function openReserve(dataDir: string): Reserve {
  const file = openSync(reserveIn(dataDir), constants.O_RDWR | constants.O_CREAT);
  const { blocks, bsize } = statfsSync(dataDir);
  const wanted = Math.min(LARGEST, Math.max(SMALLEST, (blocks * bsize) / 4));
  let held = fstatSync(file).size;
  // Zeros would take no room on a file system that compresses.
  const filling = randomBytes(STEP);
  // Less than recovery needs is not worth keeping for it.
  const spare = (): number => (held < FOR_RECOVERY ? held : held - FOR_RECOVERY);

  return {
    get missingBytes() {
      return Math.max(0, wanted - held);
    },
    get spendableBytes() {
      return freeBytes(dataDir) + spare();
    },

    draw(isRecovering) {
      const bytes = Math.min(STEP, isRecovering ? held : spare());
      if (bytes === 0) return false;
      ftruncateSync(file, (held -= bytes));
      // Some file systems reuse freed blocks only after this.
      fsyncSync(file);
      return true;
    },

    refill() {
      try {
        while (held < wanted && freeBytes(dataDir) > 3 * STEP)
          held += writeSync(file, filling, 0, STEP, held);
      } catch (error) {
        if (!isNoRoom(error)) throw error;
      }
    },
  };
}
