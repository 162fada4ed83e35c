import { blank, numbersIn } from './numbers.js';

const LIST_MARKER = /^[\s#>*]{0,12}\d{1,2}[.)] /;
const QUOTED = /`([^`]{1,300})`|"([^"]{1,300})"/g;
/** A place in a file, such as Main.kt:42. */
const SOURCE_LINE = /[\w/.-]{1,300}\.[a-z]{1,10}:\d+(?:[-:]\d+)?/g;
/** A word and the id after it, as in Choreographer#doFrame 191185. */
const NUMBERED = /(?<![\w#])[\w#]{0,99}[a-z][A-Z#]\w{1,99} \d+\b/g;
const NAMES = [
  /\.(?:kts?|java|dart|[ch]|cc|[ch]pp|rs|[jt]sx?|xml|gradle|py|swift|aidl|smali):\d+(?:[-:]\d+)?/g,
  /\b(?:Pixel|Nexus|Galaxy|OnePlus|Xiaomi|Redmi|Snapdragon|Dimensity|Exynos|Gen|Android|API|SDK|JDK)(?: level)? ?\d+(?:\.\d+)*\+?/g,
  /(?:\b(?:versions?|lines?)|版本号?|安卓|小米) ?\d+(?:[.-]\d+)*|第 ?\d+ ?行/gi,
  /\b(?:Compose|Kotlin|Flutter|Gradle|AGP|Chrome|Perfetto|Vulkan|OpenGL ES|[A-Z][a-z]+[A-Z][a-z]+) \d+(?:\.\d+)+/g,
  /(?<![\d.])\d+(?:\.\d+){2,}(?:-\w+)?|(?<![\d.,])\b\d{1,4}(?:[acdgipDGT]|-bit)\b/g,
];

/** Hides a list's numbering, devices, versions, places in files, and the names that the evidence holds. */
export function withoutNames(line: string, isKnown: (name: string) => boolean): string {
  const shown = line
    .replace(LIST_MARKER, blank)
    .replaceAll(SOURCE_LINE, (place) => (isKnown(place) ? blank(place) : place))
    .replaceAll(QUOTED, (quoted, code?: string, prose?: string) => {
      const name = code ?? prose ?? '';
      const numbers = numbersIn(name);
      const isName = numbers.length > 0 && /\p{L}/u.test(name) && numbers.every(({ unit }) => !unit);
      return isName && isKnown(name) ? blank(quoted) : quoted;
    });
  // A unit or a counted noun makes a figure of it, as in "on Android 450 ms".
  const figures = numbersIn(shown).filter(({ unit, isCount }) => unit ?? isCount);
  const hide = (name: string, index: number): string =>
    figures.some(({ start, end }) => start < index + name.length && end > index) ? name : blank(name);
  return NAMES.reduce((text, pattern) => text.replaceAll(pattern, hide), shown).replaceAll(
    NUMBERED,
    (name, index: number) => (isKnown(name) ? hide(name, index) : name),
  );
}
