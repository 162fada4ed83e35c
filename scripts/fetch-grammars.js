// Puts the tree-sitter grammars in vendor/grammars. Their packages weigh 93 MB and compile native code
// when installed, so only the Wasm and the licence of each are taken.
import { fetchPinned } from './fetch-pinned.js';

const GRAMMARS = {
  java: {
    carrier: 'tree-sitter-java@0.23.5',
    wasm: '4fdeac4ca6ca089f06c6f7e562abcac1733cd465728cc7031ebb73c2019122c4',
    licence: '52ed137b039cd9c46409bc22e89938af911c95b157feae2d040b51e6084369a7',
  },
  kotlin: {
    carrier: '@tree-sitter-grammars/tree-sitter-kotlin@1.1.0',
    wasm: '7009d69453bc8735e438b2818a633efb21c88f99782769abba60dffedfab73f7',
    licence: '0eea8dc45e89deeb03c7799bbbc7b4688f365fb274562f4540ecfebdea82e727',
  },
  cpp: {
    carrier: 'tree-sitter-cpp@0.23.4',
    wasm: '174eb0deb75b2ec7881bcacda9f995648d8e683956e5c2267e69ab6dc503fcbf',
    licence: '2e0110e07abef7c2548b26ec9d6969775617ca539a0dc8dbeeb14d6452c711d1',
  },
};

for (const [name, { carrier, wasm, licence }] of Object.entries(GRAMMARS)) {
  const sha256 = { [`tree-sitter-${name}.wasm`]: wasm, LICENSE: licence };
  await fetchPinned({ carrier, into: `grammars/${name}`, sha256 });
}
