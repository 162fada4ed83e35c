// Perfetto's own way to hand its engine original names: a DeobfuscationMapping packet in a protobuf trace.
import protobuf from 'protobufjs/light.js';
import { groupBy } from '../../platform/collections.js';
import { packageOf as ownerOf, type Mapping } from './mapping.js';
import type { Renaming, Sighting } from './owner.js';

/** Field numbers of trace.proto, trace_packet.proto and deobfuscation.proto. */
const FIELD = {
  packet: 1,
  mapping: 64,
  package: 1,
  classes: 3,
  built: 1,
  original: 2,
  fields: 3,
  methods: 4,
};
const PLAIN_NAME = /^[^\s<[]+(<(cl)?init>)?$/;

type Field = [number: number, value: string | Field[]];

function encode(fields: Field[], writer = protobuf.Writer.create()): protobuf.Writer {
  for (const [number, value] of fields) {
    writer.uint32((number << 3) | 2);
    if (typeof value === 'string') writer.string(value);
    else encode(value, writer.fork()).ldelim();
  }
  return writer;
}

/**
 * Holds only what the trace has. The engine renames fields, JIT frames and classes of no known file in every process, so
 * a class that any other code also has is left out. So is a merged one, which has no one name. Undefined if nothing remains.
 */
export function packetFor(
  mapping: Mapping,
  sightings: Sighting[],
  { app, originals }: Renaming,
): Uint8Array | undefined {
  const reached = sightings.filter(({ kind }) => kind === 'frame' || kind === 'class' || kind === 'field');
  const classOf = ({ kind, name }: Sighting): string =>
    kind === 'class' ? name.replaceAll(/^java\.lang\.Class<|[[\]>]/g, '') : ownerOf(name);

  const classes = [...groupBy(reached, classOf)].flatMap(([built, own]): Field[] => {
    const original = mapping.originalOf(built);
    const renamed = own.filter(({ id }) => originals.has(id));
    if (original === undefined || renamed.length === 0 || mapping.isMerged(built)) return [];
    const renamedNames = new Set(renamed.map(({ name }) => name));
    if (own.some(({ id, name }) => !originals.has(id) && (built !== original || renamedNames.has(name))))
      return [];
    const members = new Map<string, Field>();
    for (const { id, kind, name } of renamed) {
      if (kind === 'class' || !PLAIN_NAME.test(name)) continue;
      const names: Field[] = [
        [FIELD.built, name.slice(built.length + 1)],
        [FIELD.original, originals.get(id) ?? ''],
      ];
      members.set(kind + name, [kind === 'field' ? FIELD.fields : FIELD.methods, names]);
    }
    return [[FIELD.classes, [[FIELD.built, built], [FIELD.original, original], ...members.values()]]];
  });
  if (app === undefined || classes.length === 0) return undefined;
  return encode([[FIELD.packet, [[FIELD.mapping, [[FIELD.package, app], ...classes]]]]]).finish();
}
