import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, linter } from "@codemirror/lint";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useEffect, useRef } from "preact/hooks";
import { ask, type Params, Refusal, type Word } from "../api";
import { useView } from "../view";

function highlighting(vocabulary: Word[]) {
  const keywords = new Set(vocabulary.filter((word) => word.sort === "keyword").map((word) => word.name));
  return StreamLanguage.define({
    token(stream) {
      if (stream.match(/^#.*/)) return "comment";
      if (stream.match(/^"(\\.|[^"\\])*"?/)) return "string";
      if (stream.match(/^\?\w+/)) return "variableName";
      if (stream.match(/^\d[\d.-]*/)) return "number";
      if (!stream.match(/^(`[^`]*`|[\p{L}_][\p{L}\d_]*)/u)) {
        stream.next();
        return null;
      }
      if (stream.peek() === ":") return "propertyName";
      if (stream.peek() === "(") return "typeName";
      return keywords.has(stream.current()) ? "keyword" : null;
    },
  });
}

/** Attributes after a dot, a kind's fields inside its brackets, and otherwise any name. */
function completions(vocabulary: Word[]) {
  return (context: CompletionContext) => {
    const typed = context.matchBefore(/[\w`]*/);
    const before = context.state.sliceDoc(0, typed?.from);
    if (!typed || before.endsWith("?") || (!typed.text && !context.explicit && !/[(.]$/.test(before))) return null;
    const call = /(\w+|`[^`]*`)\((?:[^()]*,)?\s*$/.exec(before)?.[1];
    const kind = vocabulary.find((word) => word.sort === "kind" && word.spelled === call);
    if (kind) return { from: typed.from, options: kind.fields.map((field) => ({ label: field, apply: `${field}: ` })) };
    const words = vocabulary.filter((word) => (word.sort === "attribute") === before.endsWith("."));
    return {
      from: typed.from,
      options: words.map((word) => ({ label: word.spelled, detail: word.sort, info: word.meaning || undefined })),
    };
  };
}

function checking(params: Params) {
  return async ({ state: { doc } }: EditorView): Promise<Diagnostic[]> => {
    try {
      if (doc.toString().trim()) await ask("check", params, doc.toString());
      return [];
    } catch (error) {
      if (!(error instanceof Refusal)) return [];
      const line = doc.line(Math.min(doc.lines, Math.max(1, error.line)));
      const from = line.from + [...line.text].slice(0, Math.max(0, error.column - 1)).join("").length;
      const to = from + (/^\??\w*/.exec(doc.sliceString(from, line.to))?.[0].length ?? 0);
      return [{ from, to, severity: "error", message: `${error.message}\n${error.hint}` }];
    }
  };
}

/** A form's field named `q`. Ctrl-Enter submits the form. */
export function SiftEditor({ text }: { text: string }) {
  const {
    history: { vocabulary },
    timeless: { h },
  } = useView();
  const field = useRef<HTMLInputElement>(null);
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const [input, parent] = [field.current, frame.current];
    if (!input || !parent) return;
    input.value = text;
    const submit = () => {
      input.form?.requestSubmit();
      return true;
    };
    const editor = new EditorView({
      doc: text,
      parent,
      extensions: [
        keymap.of([{ key: "Mod-Enter", run: submit }, ...defaultKeymap, ...historyKeymap]),
        history(),
        lineNumbers(),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Sift query" }),
        EditorView.updateListener.of(({ state }) => {
          input.value = state.doc.toString();
        }),
        placeholder("find ?e where ?e: any() limit 10"),
        highlighting(vocabulary),
        syntaxHighlighting(classHighlighter),
        autocompletion({ override: [completions(vocabulary)], icons: false }),
        linter(checking({ h }), { delay: 400 }),
      ],
    });
    return () => editor.destroy();
  }, [text, vocabulary, h]);
  return (
    <>
      <input type="hidden" name="q" ref={field} />
      <div class="editor" ref={frame} />
    </>
  );
}
