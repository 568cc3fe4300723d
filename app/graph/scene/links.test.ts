import { expect, test } from 'vitest';
import { dependencyOrder, markImplied } from './links';

/** "0>1" is a plain link, "0=1" one that carries a replacement. A chain of filler makes the links more than a few. */
function implied(text) {
  const links = `${text} 3>4 4>5 5>6 6>7`.split(' ').map(([from, sign, to]) => ({
    from: Number(from),
    to: Number(to),
    kind: 'value',
    bridged: false,
    cascade: sign === '=' ? { opentofu: {} } : {},
    cycle: [],
    implied: false,
  }));
  markImplied(dependencyOrder(8, links), links);
  return links.filter((link) => link.implied).map(({ from, to }) => `${from}>${to}`);
}

test('a link that a longer path implies is not drawn', () => {
  expect(implied('0>1 1>2 0>2')).toEqual(['0>2']);
  expect(implied('0=1 1=2 0=2')).toEqual(['0>2']);
});

test('a cascade stays when the longer path does not carry it', () => {
  expect(implied('0>1 1>2 0=2')).toEqual([]);
});

test('nodes that need each other keep both links', () => {
  expect(implied('0>1 1=0')).toEqual([]);
});
