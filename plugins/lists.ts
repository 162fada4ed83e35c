import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import type { JsonPieces } from '../services/platform/db/paging.js';

/** Sends `{success, [name]: [...], count}` piece by piece, for a list that has no pages. */
export function sendList(reply: FastifyReply, name: string, pieces: JsonPieces): FastifyReply {
  async function* text(): AsyncGenerator<string> {
    let count = 0;
    yield `{"success":true,"${name}":[`;
    for await (const items of pieces) {
      if (items.length > 0) yield (count > 0 ? ',' : '') + items.join(',');
      count += items.length;
    }
    yield `],"count":${count}}`;
  }
  return reply.type('application/json; charset=utf-8').send(Readable.from(text(), { objectMode: false }));
}
