// Whether a mapping is of the build that was traced. Another build has the same short names, but for other things.
import type { MappingFit } from '../../../schemas/generated/common.js';
import { packageOf } from './mapping.js';

/** As many agreeing names as do not come about by chance. Most classes have a field `a` and a method `a`. */
const ENOUGH = { signatures: 5, methods: 30, fields: 30 };

/**
 * R8 may leave out a member whose name it kept, but never one that it named. Source has short names too: `x`, `id`, and
 * any in a library that came obfuscated.
 */
export const isMadeUp = (originalClass: string, member: string): boolean =>
  /^([a-wA-W]|[a-zA-Z]\d)$/.test(member) &&
  !/(^|\.)([a-z][a-z0-9]{0,4}|[A-Z]\w?)(\$[^.]*)?$/.test(originalClass);

/** What the names that were looked up tell of that. Only members with a name that R8 made up count. */
export class Clues {
  /** Classes that have their own name in the built app. */
  readonly kept = new Set<string>();
  /** Members that their class has. */
  readonly fields = new Set<string>();
  readonly methods = new Set<string>();
  /** Methods that have parameters, and the ones that the mapping says. */
  readonly signatures = new Set<string>();
  /** Methods with other parameters than an older mapping says, which R8 may have changed. */
  readonly unlike = new Set<string>();
  /** Members that their class has not, each with that class. */
  readonly lacking = new Map<string, string>();
  /** A source file was named after this mapping, or after another. */
  hasItsId = false;
  hasOtherId = false;

  get found(): number {
    return this.fields.size + this.methods.size;
  }

  /**
   * R8 names a package's classes in order, so one new class moves on those after it. The root package is left out, since
   * WebView has its classes there.
   */
  get doubtedPackages(): Set<string> {
    return new Set([...this.lacking.values()].map(packageOf).filter(Boolean));
  }

  get fit(): MappingFit {
    if (this.hasItsId) return 'good';
    // WebView and Play services run in an app's process, so a few names may be of other code.
    if (this.hasOtherId || 2 * this.lacking.size > this.found) return 'none';
    if (this.lacking.size > 0) return 'partial';
    const isBorneOut = (['signatures', 'methods', 'fields'] as const).some(
      (kind) => this[kind].size >= ENOUGH[kind],
    );
    return isBorneOut && 4 * this.unlike.size <= this.found ? 'good' : 'unconfirmed';
  }
}
