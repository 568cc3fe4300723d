import { autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { getOriginalDoc, originalDocChangeEffect, unifiedMergeView } from '@codemirror/merge';
import { ChangeSet, EditorState, type Text } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { hcl } from 'codemirror-lang-hcl';
import { useEffect, useRef, type ReactNode } from 'react';
import type { Problem } from '../../src/core/api';
import { useSession } from '../session/hooks';
import type { Session } from '../session/session';
import { completions } from './completion';
import { editorTheme } from './editor-theme';
import { lineDiff } from './line-diff';
import { fromOutside, outsideChange } from './outside-change';
import { MOST_CHARACTERS, type Versions } from './versions';

interface EditorProps {
  version: keyof Versions;
  readOnly: boolean;
  /** The problem to put the cursor at. */
  sought: Problem | null;
}

function createState(session: Session, version: keyof Versions, readOnly: boolean): EditorState {
  const { playground } = session;
  const versions = playground.state.versions ?? { before: '', after: '' };
  return EditorState.create({
    doc: versions[version],
    extensions: [
      lineNumbers(),

      history(),
      hcl(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      autocompletion({
        override: [completions(session)],
        icons: false,
        optionClass: ({ detail }) => (detail?.includes('force') ? 'forcing' : ''),
      }),
      // Tab is left to the browser, so that the keyboard can leave the editor.
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      version === 'after'
        ? unifiedMergeView({
            original: versions.before,
            mergeControls: false,
            gutter: false,
            diffConfig: { override: lineDiff },
          })
        : [],
      outsideChange,
      editorTheme,
      EditorView.lineWrapping,
      EditorState.readOnly.of(readOnly),
      EditorView.contentAttributes.of({
        'aria-label': `The configuration as ${version === 'after' ? 'edited' : 'applied'}`,
        tabindex: '0',
      }),
      EditorState.changeFilter.of(({ newDoc }) => {
        if (newDoc.length > MOST_CHARACTERS)
          session.notify({ text: 'That is more than the playground takes. Use `planwalk analyze --before`.' });
        return newDoc.length <= MOST_CHARACTERS;
      }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged && state.doc.toString() !== playground.state.versions?.[version])
          playground.edit({ [version]: state.doc.toString() });
      }),
    ],
  });
}

/** Only what differs, so that the cursor and the scroll stay where they are. */
function changesBetween(doc: Text, text: string): { from: number; to: number; insert: string }[] {
  return lineDiff(doc.toString(), text).map(({ fromA, toA, fromB, toB }) => ({
    from: fromA,
    to: toA,
    insert: text.slice(fromB, toB),
  }));
}

/** CodeMirror's own way would scroll the page too, away from a lesson's text on a phone. */
function scrollTo(view: EditorView, position: number | undefined): void {
  if (position === undefined) return;
  view.requestMeasure({
    read: ({ scrollDOM, state }) =>
      view.lineBlockAt(Math.min(position, state.doc.length)).top - scrollDOM.clientHeight / 2,
    write: (top, { scrollDOM }) => (scrollDOM.scrollTop = top),
  });
}

function diagnosticOf(doc: Text, { line, severity, message }: Problem): Diagnostic {
  const { from, to, text } = doc.line(Math.min(line, doc.lines));
  return { from: from + Math.max(0, text.search(/\S/)), to, severity, message: message.replaceAll('`', '') };
}

/** Brings the editor in line with what an action outside it, such as a fix, has made of the text. */
function follow(view: EditorView, { playground }: Session, version: keyof Versions): void {
  const { versions, checked, problems } = playground.state;
  if (!versions) return;
  if (view.state.doc.toString() !== versions[version]) {
    const changes = changesBetween(view.state.doc, versions[version]);
    view.dispatch({ changes, annotations: fromOutside.of(true) });
    scrollTo(view, changes[0]?.from);
  }
  const original = version === 'after' ? getOriginalDoc(view.state) : null;
  if (original && original.toString() !== versions.before) {
    const changes = ChangeSet.of(changesBetween(original, versions.before), original.length);
    view.dispatch({ effects: originalDocChangeEffect(view.state, changes) });
  }
  if (checked !== versions) return;
  const own = problems.filter((problem) => problem.version === version);
  view.dispatch(
    setDiagnostics(
      view.state,
      own.map((problem) => diagnosticOf(view.state.doc, problem)),
    ),
  );
}

/** CodeMirror styles a shadow root without a `style` element, which the page's content policy would refuse. */
export function Editor({ version, readOnly, sought }: EditorProps): ReactNode {
  const session = useSession();
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);

  useEffect(() => {
    const root = host.current!.shadowRoot ?? host.current!.attachShadow({ mode: 'open' });
    const view = (editor.current = new EditorView({
      state: createState(session, version, readOnly),
      parent: root,
      root,
    }));
    // The page takes single keys as shortcuts and pasted text as a plan, and cannot see that these come from a field.
    for (const type of ['keydown', 'paste']) view.dom.addEventListener(type, (event) => event.stopPropagation());
    const { before = '' } = session.playground.state.versions ?? {};
    if (version === 'after') scrollTo(view, changesBetween(view.state.doc, before)[0]?.from);
    follow(view, session, version);
    let isOpen = true;
    // The store may change during the editor's own update, when it takes no other.
    const unsubscribe = session.playground.subscribe(() =>
      queueMicrotask(() => isOpen && follow(view, session, version)),
    );
    return () => {
      isOpen = false;
      unsubscribe();
      view.destroy();
    };
  }, [session, version, readOnly]);

  useEffect(() => {
    const view = editor.current;
    if (!view || sought?.version !== version) return;
    view.dispatch({ selection: { anchor: diagnosticOf(view.state.doc, sought).from }, scrollIntoView: true });
    view.focus();
  }, [sought, version]);

  return <div ref={host} className="playground-editor grow" />;
}
