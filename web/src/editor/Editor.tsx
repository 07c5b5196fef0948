import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { useLayoutEffect, useRef, useState, type ReactNode, type RefObject } from "react";
import { appearance } from "./appearance";
import { plainSql } from "./language";

interface Props {
  label: string;
  /** Read once: for another text, give the editor another key. */
  initialText: string;
  /** Without it the text is read-only. */
  onChange?: (text: string) => void;
  /** The language, and anything else. It should change rarely. */
  extension?: Extension;
  viewRef?: RefObject<EditorView | null>;
}

const changing = new Compartment();

// Left to itself, Chromium replaces highlighted text with inline styles, which the policy refuses.
const replaceWithoutStyles = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || data === null || view.state.selection.main.empty)
      return false;
    view.dispatch(view.state.replaceSelection(data), {
      userEvent: "input.type",
      scrollIntoView: true,
    });
    return true;
  },
});

// Tab only accepts a completion, so it still leaves the editor.
const editing = [
  replaceWithoutStyles,
  history(),
  highlightActiveLine(),
  bracketMatching(),
  autocompletion({ icons: false }),
  keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap]),
];

export function Editor(props: Props): ReactNode {
  const { onChange, extension = plainSql } = props;
  const [first] = useState(props);
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const notify = useRef(onChange);

  useLayoutEffect(() => {
    notify.current = onChange;
  });
  useLayoutEffect(() => {
    // In a shadow root CodeMirror uses constructed style sheets, which the security policy allows.
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open" });
    const created = new EditorView({
      root,
      parent: root,
      doc: first.initialText,
      extensions: [
        changing.of([]),
        appearance,
        lineNumbers(),
        first.onChange ? editing : [EditorState.readOnly.of(true), EditorView.lineWrapping],
        EditorView.contentAttributes.of({ "aria-label": first.label }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) notify.current?.(update.state.doc.toString());
        }),
      ],
    });
    view.current = created;
    if (first.viewRef) first.viewRef.current = created;
    return () => created.destroy();
  }, [first]);
  useLayoutEffect(() => {
    view.current?.dispatch({ effects: changing.reconfigure(extension) });
  }, [extension]);

  return <div ref={host} className="editor" />;
}

/** SQL to read. */
export function Code({ label, text }: { label: string; text: string }): ReactNode {
  return <Editor key={text} label={label} initialText={text} />;
}
