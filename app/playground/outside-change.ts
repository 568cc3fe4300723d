/** Points out the lines that a lesson or a fix has just changed, until the next edit. */
import { Annotation, StateField } from '@codemirror/state';
import { Decoration, EditorView, type DecorationSet } from '@codemirror/view';

export const fromOutside = Annotation.define<true>();

const MARK = Decoration.line({ class: 'just-changed' });

export const outsideChange = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, transaction) {
    if (!transaction.docChanged) return marks;
    const { changes, newDoc } = transaction;
    const starts = new Set<number>();
    if (transaction.annotation(fromOutside))
      changes.iterChangedRanges((_from, _to, from, to) => {
        for (let line = newDoc.lineAt(from).number; line <= newDoc.lineAt(Math.max(from, to - 1)).number; line++)
          starts.add(newDoc.line(line).from);
      });
    return Decoration.set([...starts].map((start) => MARK.range(start)));
  },
  provide: (field) => EditorView.decorations.from(field),
});
