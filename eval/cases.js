// Questions with known answers. A real trace's answer is its published result, and a built trace's is how it was built.
//
// figures  [value, unit, subject]: the answer gives this number, on a line about that subject
// names    the answer names each of these
// blames   the first cause that the answer names, of those in CAUSES, is this one
// opens    with nothing to find, the answer begins by saying that all is `fine`, or that it is `unknown`
// absent   causes that the trace does not hold. To report one is to invent a finding.
import { FIRST_CASES } from './first-cases.js';
import { LATER_CASES } from './later-cases.js';

export const CASES = { ...FIRST_CASES, ...LATER_CASES };
