// Whether a mapping is of the build that was traced. Another build has the same short names, but for other things.
import type { MappingFit } from '../../../schemas/generated/common.js';

/** As many agreeing names as do not come about by chance. Most classes have a field `a` and a method `a`. */
const ENOUGH = { signatures: 5, methods: 30, fields: 30 };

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
  /** Members that their class has not. */
  readonly lacking = new Set<string>();
  /** A source file was named after this mapping, or after another. */
  hasItsId = false;
  hasOtherId = false;

  get found(): number {
    return this.fields.size + this.methods.size;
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
