// Stands in for trace_processor_shell: the Wasm engine, served over the shell's two transports.
//   --stdiod                         the RPC stream on standard input and output
//   --httpd --http-port PORT TRACE   POST /rpc at 127.0.0.1
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { Processor } from '../../dist/services/analysis/engine/processor.js';
import { WasmInstance } from '../../dist/services/analysis/engine/wasm-instance.js';

const [mode, , port, file] = process.argv.slice(2);
const wasm = readFileSync(new URL('../../vendor/engine/trace_processor.wasm', import.meta.url));
const engine = new WasmInstance(new WebAssembly.Module(wasm), 2 ** 31);

if (mode === '--stdiod') {
  for await (const bytes of process.stdin) engine.send(bytes, (reply) => process.stdout.write(reply.slice()));
} else if (mode === '--httpd') {
  const processor = new Processor(engine);
  processor.append(readFileSync(file));
  processor.finalize();
  const server = createServer(async (request, response) => {
    if (request.url !== '/rpc') return response.writeHead(404).end();
    engine.send(await buffer(request), (reply) => response.write(reply.slice()));
    response.end();
  });
  server.listen(Number(port), '127.0.0.1');
}
