import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS, type Note } from '../../src/core/api';
import { hclAt, inEffect, openingSettings, teaches } from './deck';

const EXPERIMENT = { ...DEFAULT_SETTINGS, deleteFirst: ['a.b'], guesses: { 'same:a.b.c': false } };
const FIRST: Note = { id: '1', text: '', hcl: 'x = 1' };
const ASKING: Note = {
  id: '2',
  text: '',
  settings: EXPERIMENT,
  question: { prompt: '?', choices: [], answer: 0, explanation: '' },
};
const LAST: Note = { id: '3', text: '' };
const NOTES = [FIRST, ASKING, LAST];

test('a question holds back its own note, and no later one', () => {
  expect([inEffect(NOTES, ASKING, false), inEffect(NOTES, ASKING, true), inEffect(NOTES, LAST, false)]).toEqual([
    [FIRST],
    [FIRST, ASKING],
    NOTES,
  ]);
});

test('HCL stays until a later note has its own', () => {
  expect([hclAt(NOTES, LAST), hclAt([LAST, FIRST], LAST)]).toEqual(['x = 1', undefined]);
});

test('what a slide brings is off before it, and all else is as the teacher left it', () => {
  expect(openingSettings({ ...EXPERIMENT, only: 'pulumi' }, NOTES)).toEqual({ ...DEFAULT_SETTINGS, only: 'pulumi' });
  const slides = [{ ...LAST, settings: { replay: false } }];
  expect(openingSettings({ ...EXPERIMENT, replay: false }, slides)).toEqual(EXPERIMENT);
});

test('plain notes are no lesson', () => {
  expect([teaches([LAST]), teaches(NOTES)]).toEqual([false, true]);
});
