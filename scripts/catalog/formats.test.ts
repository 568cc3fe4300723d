import { describe, expect, it } from 'vitest';
import { DEFAULT_TEXT, guessFromName, suggestedBy } from './formats';

describe('suggestedBy', () => {
  it.each([
    'expected tier to be one of ["Standard" "Middle" "Advanced"], got alpha',
    'Attribute tier value must be one of: ["Standard" "Advanced" ""], got: "alpha"',
    'Given Value: alpha\nValid Values: [Standard Middle Advanced ]',
  ])('takes the first and last choice from: %s', (message) => {
    expect(suggestedBy(message, 'string')).toEqual([['Standard', 'Advanced']]);
  });

  it('stays inside a range and avoids zero', () => {
    expect(suggestedBy('expected days to be in the range (0 - 7), got 10', 'number')).toEqual([[1, 2]]);
    expect(suggestedBy('expected size to be at least (100), got 10', 'number')).toEqual([[100, 101]]);
  });

  it("copies the example in an Azure ID's error", () => {
    const id = '/subscriptions/1/resourceGroups/example-resource-group/providers/Some/things/thing';
    const [pair] = suggestedBy(`Expected a Thing ID that matched (containing 8 segments):\n\n> ${id}\n`, 'string');
    expect(pair?.[0]).toBe(id);
    expect(pair?.[1]).not.toBe(id);
  });

  it('learns nothing from a conflict', () => {
    expect(suggestedBy('"cidr_block": conflicts with ipv6_pool', 'string')).toEqual([]);
  });
});

it('guesses a format from the last word of a name only', () => {
  expect(guessFromName('role_arn')[0]).toMatch(/^arn:/);
  expect(guessFromName('policy_name')).toEqual(DEFAULT_TEXT);
});
