import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeNotebooks } from './merge-notebooks';

const text = fc.constantFrom('', 'one', 'two', 'three');
const notebook = fc.record({
  title: text,
  summary: text,
  notes: fc.uniqueArray(fc.record({ id: fc.constantFrom('a', 'b', 'c'), text }), { selector: ({ id }) => id }),
});

test('whatever either tab wrote stays, and a tab that wrote nothing changes nothing', () => {
  fc.assert(
    fc.property(notebook, notebook, notebook, (base, mine, theirs) => {
      const merged = mergeNotebooks(base, mine, theirs);
      for (const own of [mine, theirs]) {
        const written = own.notes.filter((note) => base.notes.find(({ id }) => id === note.id)?.text !== note.text);
        expect(merged.notes.map((note) => note.text)).toEqual(expect.arrayContaining(written.map((note) => note.text)));
        for (const field of ['title', 'summary'])
          expect(merged[field]).toContain(own[field] === base[field] ? '' : own[field]);
        expect(mergeNotebooks(base, base, own)).toEqual(own);
        expect(mergeNotebooks(base, own, base)).toEqual(own);
      }
    }),
    { seed: 1 },
  );
});
