// The forms in which a trace holds Java's names, and each of them with the original names in it.
import type { Retracer } from './retrace.js';
import { fromDescriptor, toDescriptor } from './signatures.js';

export type NameKind = 'slice' | 'frame' | 'symbol' | 'class' | 'field';

const WORD = String.raw`[\p{L}\p{N}_$-]+`;
const CLASS = String.raw`${WORD}(?:\.${WORD})*`;
const MEMBER = String.raw`(?:${WORD}|<init>|<clinit>)`;
const TYPE = String.raw`${CLASS}(?:\[\])*`;

const pattern = (source: string, flags = ''): RegExp => new RegExp(source, `u${flags}`);

/** `void a.b.c(int, a.d)`, as the JIT names its work. A monitor adds `(SourceFile:12)`, with any text as the file. */
const SPELT_METHOD = pattern(
  String.raw`(?<=^| )(${TYPE}) (${CLASS})\.(${MEMBER})\(([^()]*)\)(?:\(((?:[^()]|\([^()]*\))*):(-?\d+)\))?`,
  'g',
);
/** `a.b.c: (ILa/d;)V`, in a method trace. */
const TRACED_METHOD = pattern(String.raw`^(${CLASS})\.(${MEMBER}): (\([^()]*\)\S+)$`);
const LOADED_CLASS = /^(\[*L)([^\s;.]+);$/;
/** Where nothing but a class can stand, one without a package counts too. A Looper names a handler and its callback. */
const NAMED_CLASS = pattern(String.raw`^(VerifyClass |[\w.$]*Handler: )(${TYPE})$`);
const CLASS_IN_A_PACKAGE = pattern(String.raw`(?<=^|[\s:=({,])${WORD}(?:\.${WORD})+(?=$|[\s:@#)},])`, 'g');
const QUALIFIED_MEMBER = pattern(String.raw`^(${CLASS})\.(${MEMBER})( \[DEDUPED\])?$`);
const CLASS_OBJECT = /^(java\.lang\.Class<)?([^<>]+)(>)?$/;

function withSpeltMethods(text: string, retracer: Retracer): string {
  return text.replaceAll(SPELT_METHOD, (whole, ...groups: (string | undefined)[]) => {
    const [returns = '', owner = '', name = '', parameters = '', file, line] = groups;
    const built = { returns, parameters: parameters.match(/[^ ,]+/g) ?? [] };
    const found = retracer.method({ owner, name, signature: built, file, line: Number(line ?? -1) });
    if (!found) return whole;
    const { signature = built, place } = found;
    const at = line === undefined ? '' : `(${place?.file ?? file}:${place?.line ?? line})`;
    return `${signature.returns} ${found.name}(${signature.parameters.join(', ')})${at}`;
  });
}

function sliceName(text: string, retracer: Retracer): string {
  const [, start, path] = LOADED_CLASS.exec(text) ?? [];
  if (path) return `${start}${retracer.type(path.replaceAll('/', '.')).replaceAll('.', '/')};`;

  const [, owner, name = '', descriptor = ''] = TRACED_METHOD.exec(text) ?? [];
  if (owner) {
    const found = retracer.method({ owner, name, signature: fromDescriptor(descriptor) });
    return found?.signature ? `${found.name}: ${toDescriptor(found.signature)}` : text;
  }
  if (text.search(SPELT_METHOD) >= 0) return withSpeltMethods(text, retracer);

  const withClasses = (part: string): string =>
    part.replaceAll(CLASS_IN_A_PACKAGE, (type) => retracer.objectType(type));
  const [, label, type = ''] = NAMED_CLASS.exec(text) ?? [];
  if (label === 'VerifyClass ') return label + retracer.type(type);
  return label ? withClasses(label) + retracer.objectType(type) : withClasses(text);
}

function frameName(text: string, retracer: Retracer): string {
  const [, owner, name = '', remark = ''] = QUALIFIED_MEMBER.exec(text) ?? [];
  if (!owner) return withSpeltMethods(text, retracer);
  const found = retracer.method({ owner, name });
  return found ? found.name + remark : text;
}

function className(text: string, retracer: Retracer): string {
  const [, before = '', type, after = ''] = CLASS_OBJECT.exec(text) ?? [];
  if (!type) return text;
  return before ? before + retracer.type(type) + after : retracer.objectType(type);
}

function fieldName(text: string, retracer: Retracer): string {
  const [, owner, name = ''] = QUALIFIED_MEMBER.exec(text) ?? [];
  return (owner && retracer.field(owner, name)) ?? text;
}

const FORMS = { slice: sliceName, frame: frameName, symbol: frameName, class: className, field: fieldName };

export const originalName = (kind: NameKind, text: string, retracer: Retracer): string =>
  FORMS[kind](text, retracer);
