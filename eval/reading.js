// Reads an answer's text, for both scorers.

const readable = (markdown) =>
  markdown.replaceAll(/ ?\[ev_[^\]]*]/g, '').replaceAll(/\\(?=\p{P}|\p{S})|[*`]/gu, '');

/** The lines of plain text, without citations or headings. */
export const linesOf = (markdown) =>
  readable(markdown)
    .split('\n')
    .filter((line) => line.trim() && !line.startsWith('#'));

export const sentencesOf = (line) => line.split(/(?<=[.!?]) |(?<=[。！？])/);

/** Each number that is no part of a name, with the word or sign that follows it. */
export const numbersIn = (text) =>
  [...text.matchAll(/(?<![\w.#])(\d[\d,]*(?:\.(\d+))?) ?([a-zµμ]+|%|毫秒|微秒|秒|毫瓦|赫兹)?/gi)].map(
    ([, digits, decimals = '', spelt = '']) => ({
      number: Number(digits.replaceAll(',', '')),
      decimals: decimals.length,
      spelt: spelt.toLowerCase(),
    }),
  );
