import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { type Asked, type Line, type Params, type Part, Refusal, type Tale } from "../api";
import { useView } from "../view";

export const spaced = (name: string) => name.replaceAll("_", " ");
export const plainText = (parts: Part[]) => parts.map((part) => part.text).join("");
export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** A form's handler that goes to the address which its fields make. */
export function submitTo(address: (fields: Params) => string) {
  return (event: SubmitEvent) => {
    event.preventDefault();
    location.hash = address(Object.fromEntries(new FormData(event.target as HTMLFormElement)) as Params);
  };
}

export function Title({ text, note }: { text: string; note?: string }) {
  useEffect(() => {
    document.title = `${text} · Hearsay`;
  }, [text]);
  return (
    <h1>
      {text} {note && <small>{note}</small>}
    </h1>
  );
}

export function Problem({ error }: { error: Error }) {
  const refusal = error instanceof Refusal ? error : undefined;
  return (
    <p class="problem" role="alert">
      {refusal?.line ? `${refusal.line}:${refusal.column}: ` : ""}
      {error.message}
      {refusal?.hint && <span>{refusal.hint}</span>}
    </p>
  );
}

export function Await<Answer>({
  asked,
  children,
}: {
  asked: Asked<Answer>;
  children: (answer: Answer) => ComponentChildren;
}) {
  return (
    <div aria-busy={asked.busy} class="await">
      {asked.error && <Problem error={asked.error} />}
      {asked.answer !== undefined && children(asked.answer)}
    </div>
  );
}

export function Words({ parts }: { parts: Part[] }) {
  const view = useView();
  const linked = ({ text, entity, event }: Part) => {
    const path = entity ? `entity/${entity}` : event && `event/${event}`;
    return path ? <a href={view.link(path)}>{text}</a> : text;
  };
  return <>{parts.map(linked)}</>;
}

export function Why({ event }: { event: number | undefined }) {
  const view = useView();
  return event ? (
    <a class="why" href={view.link(`event/${event}`)}>
      why
    </a>
  ) : null;
}

export function Prose({ tale }: { tale: Tale }) {
  return (
    <div class="prose">
      {tale.map((paragraph) => (
        <p>
          {paragraph.map((sentence) => (
            <>
              <Words parts={sentence.words} />
              <Why event={sentence.events[0]} />{" "}
            </>
          ))}
        </p>
      ))}
    </div>
  );
}

export function Lines({ lines }: { lines: Line[] }) {
  const view = useView();
  return (
    <ol class="lines">
      {lines.map((line) => (
        <li key={line.id}>
          <a class="when" href={view.link("", { at: view.spell(line.tick) })}>
            {line.when}
          </a>
          <span>
            <Words parts={line.words} />
            <Why event={line.id} />
          </span>
        </li>
      ))}
    </ol>
  );
}

export function Particulars({ rows }: { rows: [name: string, value: ComponentChildren][] }) {
  return (
    <dl class="particulars">
      {rows.map(([name, value]) => (
        <div key={name}>
          <dt>{spaced(name)}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** The server draws it, escaping every name as the exports do. */
export function WorldMap({ svg }: { svg: string }) {
  return <figure class="map" dangerouslySetInnerHTML={{ __html: svg }} />;
}
