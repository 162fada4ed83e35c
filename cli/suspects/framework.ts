// Android's and its libraries' own slices. Most say nothing of the app's code, and some are known to run one callback.
import { regionOf, type Clue, type Region } from './clues.js';
import type { Range } from './range.js';
import type { Named } from './source.js';

interface Callback {
  slice: RegExp;
  methods: string[];
  /** One of the class's supertypes matches this. */
  of?: RegExp;
  weight: number;
}

const CALLBACKS: Callback[] = [
  {
    slice: /^(bindApplication|makeApplication|app\.onCreate)$/,
    methods: ['onCreate', 'attachBaseContext'],
    of: /Application$|ContentProvider$/,
    weight: 0.5,
  },
  { slice: /^(bindApplication|Startup)$/, methods: ['create'], of: /^Initializer$/, weight: 0.4 },
  { slice: /^activityStart$/, methods: ['onCreate', 'onStart'], of: /Activity$/, weight: 0.35 },
  { slice: /^activityResume$/, methods: ['onResume'], of: /Activity$|Fragment$/, weight: 0.35 },
  { slice: /^RV (OnBindView|onBindViewHolder)/, methods: ['onBindViewHolder'], weight: 0.5 },
  { slice: /^RV (CreateView|onCreateViewHolder)/, methods: ['onCreateViewHolder'], weight: 0.5 },
  { slice: /^(obtainView|setupListItem)$/, methods: ['getView'], of: /Adapter$/, weight: 0.5 },
  { slice: /^measure$/, methods: ['onMeasure'], weight: 0.35 },
  { slice: /^layout$/, methods: ['onLayout'], weight: 0.35 },
  { slice: /^(draw(-VRI.*)?|Record View#draw\(\))$/, methods: ['onDraw', 'dispatchDraw'], weight: 0.35 },
];

/** These would match the app's own words only by chance. */
const OTHERS =
  /^(Choreographer#|Compose:|Recomposer:|AndroidOwner:|RV |GC:|Lock contention|binder |AIDL::|DrawFrames?\b|ActivityThread|ResourcesManager#|JIT compiling$|(traversal|animation|input|inflate|commit|insets_animation)$)/;

export const isFramework = ({ name, isThread }: Clue): boolean =>
  !isThread && (OTHERS.test(name) || CALLBACKS.some(({ slice }) => slice.test(name)));

/** Texts by which to find the files with a slice's callbacks, where those are few in any app. */
export const callbackTexts = ({ name }: Clue): string[] =>
  CALLBACKS.filter(({ slice }) => slice.test(name)).flatMap(({ methods, of }) =>
    of?.test('Application')
      ? ['Application()', 'extends Application']
      : of?.test('Initializer')
        ? ['Initializer<']
        : of
          ? []
          : methods,
  );

const isCallback = ({ name, owner }: Named, { methods, of }: Callback): boolean =>
  methods.includes(name) && (!of || (owner?.supertypes.some((type) => of.test(type)) ?? false));

export async function callbacksOf({ name, isBlamed }: Clue, range: Range): Promise<Region[]> {
  const regions: Region[] = [];
  for (const callback of CALLBACKS.filter(({ slice }) => slice.test(name))) {
    for (const source of range.everySource()) {
      if (!callback.methods.some((method) => source.text.includes(`${method}(`))) continue;
      for (const declaration of (await source.outline()).declarations.filter((one) =>
        isCallback(one, callback),
      ))
        regions.push({ ...regionOf(source, declaration, callback.weight), leadsOn: isBlamed });
    }
  }
  return regions;
}
