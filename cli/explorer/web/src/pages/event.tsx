import { useEffect, useState } from "preact/hooks";
import { ask, type Line, useAnswer } from "../api";
import { Await, Particulars, Problem, spaced, Title, Words } from "../parts/basics";
import { type Edge, EventGraph } from "../parts/graph";
import { useView } from "../view";

type Expansion = { lines: Line[]; edges: Edge[]; leftOut: number };

/** An expansion is named "c12" for the causes of event 12, and "e12" for its effects. */
async function expand(name: string, h: string | number | undefined): Promise<Expansion> {
  const [id, isEffects] = [Number(name.slice(1)), name.startsWith("e")];
  const { links, leftOut } = await ask("links", { h, id, effects: isEffects ? 1 : undefined });
  const edges = links.map(({ role, line }) =>
    isEffects ? { from: id, to: line.id, label: role } : { from: line.id, to: id, label: role },
  );
  return { lines: links.map((link) => link.line), edges, leftOut };
}

const distinct = <Item,>(items: Item[], key: (item: Item) => unknown) => [
  ...new Map(items.map((item) => [key(item), item])).values(),
];

function CausalGraph({ root }: { root: Line }) {
  const view = useView();
  const { h } = view.timeless;
  const names = view.route.params.open ?? `c${root.id}.e${root.id}`;
  const [known, setKnown] = useState<Record<string, Expansion>>({});
  const [error, setError] = useState<Error>();
  const missing = names.split(".").find((name) => !known[name]);
  useEffect(() => {
    if (missing)
      expand(missing, h).then((found) => setKnown((earlier) => ({ ...earlier, [missing]: found })), setError);
  }, [missing, h]);

  const open = names.split(".").flatMap((name) => known[name] ?? []);
  const lines = distinct([root, ...open.flatMap((one) => one.lines)], (line) => line.id);
  const drawn = new Set(lines.map((line) => line.id));
  const edges = distinct(
    open.flatMap((one) => one.edges),
    (edge) => `${edge.from} ${edge.to}`,
  ).filter((edge) => drawn.has(edge.from) && drawn.has(edge.to));
  const control = (name: string, what: string) => {
    const found = names.split(".").includes(name) ? known[name] : undefined;
    if (!found) return <a href={view.changed({ open: `${names}.${name}` })}>+ {what}</a>;
    return <span>{found.leftOut ? `${found.leftOut} more ${what}` : !found.lines.length && `no ${what}`}</span>;
  };
  return (
    <div aria-busy={Boolean(missing) && !error}>
      {error && <Problem error={error} />}
      <EventGraph
        lines={lines}
        edges={edges}
        focus={root.id}
        footer={(line) => (
          <p class="expand">
            {control(`c${line.id}`, "causes")}
            {control(`e${line.id}`, "effects")}
          </p>
        )}
      />
    </div>
  );
}

function Spread({ id, facet }: { id: number; facet: string }) {
  return (
    <Await asked={useAnswer("spread", { ...useView().timeless, id, facet })}>
      {(passings) => (
        <EventGraph
          focus={id}
          lines={passings.map((passing) => passing.line)}
          edges={passings
            .filter((passing) => passing.source)
            .map(({ source, line }) => ({ from: source, to: line.id, label: "" }))}
        />
      )}
    </Await>
  );
}

export function EventPage() {
  const view = useView();
  return (
    <Await asked={useAnswer("event", { ...view.timeless, id: view.route.subject })}>
      {({ line, fields, facets }) => {
        const facet = view.route.params.facet ?? facets[0];
        return (
          <>
            <Title text={`Event ${line.id}`} note={`${spaced(line.kind)}, ${line.when}`} />
            <p class="lede">
              <Words parts={line.words} />
            </p>
            <p class="actions">
              <a href={view.link(`story/${line.id}`)}>Read its story</a>
              <a href={view.link("", { at: view.spell(line.tick) })}>See the world then</a>
            </p>
            {facet && facets.includes(facet) && (
              <section class="spread">
                <h2>How it spread</h2>
                <p class="chips">
                  {distinct(facets, String).map((one) => (
                    <a key={one} href={view.changed({ facet: one })} aria-current={one === facet}>
                      {spaced(one)}
                    </a>
                  ))}
                </p>
                <Spread id={line.id} facet={facet} />
              </section>
            )}
            <h2>Why, and what came of it</h2>
            <CausalGraph root={line} />
            <h2>Fields</h2>
            <Particulars
              rows={fields.map(({ name, values }) => [
                name,
                <Words
                  key={name}
                  parts={values.flatMap((value, place) => (place ? [{ text: ", " }, ...value] : value))}
                />,
              ])}
            />
          </>
        );
      }}
    </Await>
  );
}
