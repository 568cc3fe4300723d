import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const ADDED = 'color-mix(in srgb, var(--create) 11%, var(--surface))';

/** The editor lives in a shadow root, which the page's colours reach only as variables. */
export const editorTheme = [
  EditorView.theme({
    '&': { height: '100%', color: 'var(--text)', backgroundColor: 'var(--surface)', fontSize: '0.95rem' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.45' },
    '.cm-content': { caretColor: 'var(--text)' },
    // A line that wraps goes on further in, so that it is not taken for the next.
    '.cm-line, .cm-deletedLine': { paddingLeft: 'calc(6px + 6ch)', textIndent: '-6ch' },
    '.just-changed': { boxShadow: 'inset 3px 0 var(--select)' },
    '.cm-gutters': { color: 'var(--muted)', backgroundColor: 'var(--surface)', border: 'none' },
    '&.cm-merge-b .cm-changedLine': { backgroundColor: ADDED },
    '&.cm-merge-b .cm-changedText': { background: 'none', fontWeight: '700' },
    '.cm-deletedChunk': { paddingLeft: '0', backgroundColor: 'var(--danger-wash)' },
    '.cm-deletedChunk del': { textDecoration: 'line-through', textDecorationColor: 'var(--delete)' },
    '&.cm-merge-b .cm-deletedChunk .cm-deletedText': { background: 'none', fontWeight: '700' },
    '.cm-tooltip': {
      maxWidth: '32rem',
      color: 'var(--text)',
      backgroundColor: 'var(--surface)',
      border: '1px solid var(--line-strong)',
    },
    '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'var(--mono)' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': {
      color: 'var(--text)',
      backgroundColor: 'var(--select-wash)',
    },
    '.cm-completionDetail': {
      marginLeft: '1em',
      color: 'var(--muted)',
      fontFamily: 'var(--font)',
      fontStyle: 'normal',
    },
    '.forcing .cm-completionDetail': { color: 'var(--delete)' },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.keyword, tags.typeName], color: 'var(--select)' },
      { tag: [tags.string, tags.number, tags.bool, tags.null], color: 'var(--read)' },
      { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
    ]),
  ),
];
