import { ENTITIES, type Measured } from '../measure/index.js';
import { Phrases } from './phrases.js';
import type { Reading } from './reading.js';
import type { Voice } from './voice.js';
import { ORDINALS } from './words.js';

/** The thing that is asked for: "the longest frame in X". */
export function askedOf(reading: Reading, measured: Measured, voice: Voice): string {
  const phrases = new Phrases(measured, voice);
  const { entity } = measured.request;
  const { shape } = ENTITIES[entity];
  const { fn, by, percentile = 50, ascending } = measured.aggregate;
  const { scope, quantity } = phrases;
  const [nth, zhNth] = ORDINALS[reading.rank - 1] ?? ['', ''];
  const of = (en: string, zh: string): string =>
    voice.say(`the ${en} ${scope}`, `${scope}${scope && '的'}${zh}`);
  if (entity === 'device')
    return voice.say(
      `the ${measured.selection.name?.names[0]}`,
      voice.term(measured.selection.name?.names[0]),
    );
  const isLevel = shape === 'level';
  const [one, many] = [phrases.things(false), phrases.things()];
  if (!by && reading.ask === 'whether' && !reading.test && shape === 'event')
    return voice.say(`whether there are ${many} ${scope}`, `${scope}是否有${many}`);
  if (by === 'detail' && fn === 'count' && !ascending)
    return of(
      `${nth}most frequent ${phrases.field(by)} of the ${many}`,
      `${many}中出现${zhNth || '最'}多的${phrases.field(by)}`,
    );
  if (by) {
    const what =
      fn === 'count'
        ? many
        : isLevel || fn === 'sum'
          ? quantity
          : voice.say(`time for each ${one}`, `${one}平均耗时`);
    if (fn === 'change')
      return of(
        `${phrases.field(by)} with the ${nth}${ascending ? 'least' : 'most'} growth in ${quantity}`,
        `${quantity}增长${zhNth || '最'}${ascending ? '少' : '多'}的${phrases.field(by)}`,
      );
    const [most, zhMost] = ascending ? ['least', '最少'] : isLevel ? ['highest', '最高'] : ['most', '最多'];
    return of(
      `${phrases.field(by)} with the ${nth}${most} ${what}`,
      `${what}${zhNth ? zhNth + zhMost.slice(1) : zhMost}的${phrases.field(by)}`,
    );
  }
  if (fn === 'count') return of(`number of ${many}`, `${many}数量`);
  if (fn === 'sum')
    return entity === 'power'
      ? of(quantity.replace('power', 'energy'), quantity.replace(/功耗$/, '能耗'))
      : of(quantity, quantity);
  const each = isLevel ? quantity : voice.say(`duration of ${many}`, `${many}耗时`);
  if (fn === 'change') return of(`change in ${each}`, `${each}变化量`);
  if (fn === 'avg') return of(`average ${each}`, `${each}平均值`);
  if (fn === 'percentile')
    return percentile === 50
      ? of(`median ${each}`, `${each}中位数`)
      : of(`p${percentile} ${each}`, `${each} p${percentile} `);
  if (isLevel)
    return of(
      `${{ max: 'peak', min: 'lowest', first: 'first', last: 'last' }[fn]} ${quantity}`,
      `${quantity}${{ max: '峰值', min: '最低值', first: '初始值', last: '最终值' }[fn]}`,
    );
  if (phrases.summary.row.count === 1) return of(one, one);
  const [en, zh] = {
    max: entity === 'object' ? ['largest', '最大'] : ['longest', '最长'],
    min: entity === 'object' ? ['smallest', '最小'] : ['shortest', '最短'],
    first: ['first', '最早'],
    last: ['last', '最晚'],
  }[fn];
  return of(`${nth}${en} ${one}`, `${zhNth ? zhNth + zh?.slice(1) : zh}的${one}`);
}
