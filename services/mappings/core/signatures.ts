// The two ways in which ART spells a method's types: `void (a.b, int[])` and `(La/b;[I)V`.

export interface Signature {
  returns: string;
  parameters: string[];
}

const PRIMITIVES = new Map(
  Object.entries({
    V: 'void',
    Z: 'boolean',
    B: 'byte',
    C: 'char',
    S: 'short',
    I: 'int',
    J: 'long',
    F: 'float',
    D: 'double',
  }),
);
const LETTERS = new Map([...PRIMITIVES].map(([letter, name]) => [name, letter]));

export function fromDescriptor(descriptor: string): Signature {
  const types = [...descriptor.matchAll(/(\[{0,255})(?:L([^;]*);?|([A-Z]))/g)].map(
    ([, brackets = '', name, letter = '']) =>
      (name?.replaceAll('/', '.') ?? PRIMITIVES.get(letter) ?? letter) + '[]'.repeat(brackets.length),
  );
  return { returns: types.pop() ?? 'void', parameters: types };
}

function descriptorOf(type: string): string {
  const [name = '', ...dimensions] = type.split('[');
  return '['.repeat(dimensions.length) + (LETTERS.get(name) ?? `L${name.replaceAll('.', '/')};`);
}

export const toDescriptor = ({ returns, parameters }: Signature): string =>
  `(${parameters.map(descriptorOf).join('')})${descriptorOf(returns)}`;
