// A mapping in memory. A trace names few of its classes, so their members stay compressed until they are asked for.
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import { membersIn, type Members } from './format.js';

const BLOCK_CHARS = 16 << 10;
const PARSED_CHARS = 8 << 20;
/** What the tables below hold for a class, beside its names. */
const BYTES_PER_CLASS = 250;

interface Entry {
  original: string;
  isMerged: boolean;
  block: number;
  start: number;
  end: number;
}

/** A piece of a longer string would keep all of that alive. */
const copyOf = (text: string): string => Buffer.from(text).toString();

export const packageOf = (name: string): string => name.slice(0, Math.max(0, name.lastIndexOf('.')));

export class Mapping {
  /** The packages that had classes in the source. */
  readonly packages = new Set<string>();
  /** From version 2.2 of the format, it says where R8 changed a method's parameters. */
  knowsSignatures = false;
  /** R8 may give it to every class as the name of its source file. */
  id?: string;
  readonly #byBuiltName = new Map<string, Entry>();
  readonly #byOriginal = new Map<string, Entry>();
  readonly #blocks: Buffer[] = [];
  readonly #parsed = new LRUCache<Entry, Members>({
    maxSize: PARSED_CHARS,
    sizeCalculation: (_members, { start, end }) => Math.min(PARSED_CHARS, end - start + BYTES_PER_CLASS),
  });
  #openBlock = '';
  #bytes = 0;

  get classCount(): number {
    return this.#byBuiltName.size;
  }

  /** About how much memory it takes. */
  get bytes(): number {
    return this.#bytes;
  }

  add(original: string, built: string, members: string): void {
    const start = this.#openBlock.length;
    const entry = {
      original: copyOf(original),
      isMerged: members.includes('$r8$classId'),
      block: this.#blocks.length,
      start,
      end: start + members.length,
    };
    this.#byBuiltName.set(copyOf(built), entry);
    this.#byOriginal.set(entry.original, entry);
    this.packages.add(packageOf(entry.original));
    this.#bytes += BYTES_PER_CLASS + original.length + built.length;
    this.#openBlock += members;
    if (entry.end < BLOCK_CHARS) return;
    // zlib's result is a view of a larger buffer.
    const block = Buffer.from(deflateRawSync(this.#openBlock, { level: 1 }));
    this.#blocks.push(block);
    this.#bytes += block.length;
    this.#openBlock = '';
  }

  originalOf(built: string): string | undefined {
    return this.#byBuiltName.get(built)?.original;
  }

  /** R8 made one class of several, and lists it under one of their names. */
  isMerged(built: string): boolean {
    return this.#byBuiltName.get(built)?.isMerged ?? false;
  }

  membersOf(built: string): Members | undefined {
    return this.#membersAt(this.#byBuiltName.get(built));
  }

  sourceFileOf(original: string): string | undefined {
    return this.#membersAt(this.#byOriginal.get(original))?.sourceFile;
  }

  #membersAt(entry: Entry | undefined): Members | undefined {
    if (!entry) return undefined;
    const known = this.#parsed.get(entry);
    if (known) return known;
    const block = this.#blocks[entry.block];
    const text = block ? inflateRawSync(block).toString() : this.#openBlock;
    const members = membersIn(entry.original, text.slice(entry.start, entry.end));
    this.#parsed.set(entry, members);
    return members;
  }
}
