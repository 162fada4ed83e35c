// What every wording of a measurement starts from.
import { ENTITIES, type Entity, type EntityName, type Measured } from '../measure/index.js';
import { askedOf } from './asked.js';
import { Phrases } from './phrases.js';
import type { Reading } from './reading.js';
import { Tally } from './tally.js';
import { Cells, type Voice } from './voice.js';
import { isSo } from './yes-or-no.js';

export class Telling {
  readonly subject: string;
  readonly entity: EntityName;
  readonly shape: Entity['shape'];
  readonly tally: Tally;
  readonly phrases: Phrases;
  /** The rows or groups that are to be told. */
  readonly rows: Cells[];
  /** Yes or no, if that was asked. */
  readonly verdict: string;

  constructor(
    readonly reading: Reading,
    readonly measured: Measured,
    readonly voice: Voice,
  ) {
    this.subject = askedOf(reading, measured, voice);
    this.entity = measured.request.entity;
    this.shape = ENTITIES[this.entity].shape;
    this.tally = new Tally(reading, measured, voice);
    this.phrases = new Phrases(measured, voice);
    this.rows = Cells.all(measured.rows).slice(reading.rank - 1, reading.rank - 1 + reading.listed);
    const holds = reading.ask === 'whether' ? isSo(reading, measured) : undefined;
    this.verdict =
      holds === undefined ? '' : holds ? voice.say('Yes: ', '是的，') : voice.say('No: ', '不是，');
  }

  is(value: string, ...more: unknown[]): string {
    const { voice, subject, verdict } = this;
    return voice.sentence(verdict + voice.say(`${subject} is ${value}`, `${subject}是 ${value}`), ...more);
  }
}
