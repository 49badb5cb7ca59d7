import { type Results, useAnswer } from "../api";
import { Await, counted, spaced, submitTo, Title, Words } from "../parts/basics";
import { SiftEditor } from "../parts/editor";
import { StoryActions, storyOf, Told } from "../parts/story";
import { useView } from "../view";

function Rows({ results: { columns, rows } }: { results: Results }) {
  if (rows.every((row) => row.text)) {
    return (
      <div class="cards">
        {rows.map((row) => (
          <article key={row.number} class="card">
            <h3>Match {row.number}</h3>
            <Told row={row} />
          </article>
        ))}
      </div>
    );
  }
  return (
    <div class="scrolling">
      <table>
        <thead>
          <tr>
            <th>#</th>
            {columns.map((column) => (
              <th key={column}>{column}</th>
            ))}
            <th />
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.number}>
              <td>{row.number}</td>
              {row.cells.map((cell) => (
                <td>
                  <Words parts={[cell]} />
                </td>
              ))}
              <td>
                <StoryActions story={storyOf(row)} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Matches({ text }: { text: string }) {
  const view = useView();
  const { skip, run } = view.route.params;
  const asked = useAnswer("sift", { ...view.place, skip, run }, text);
  return (
    <section class="matches">
      {asked.busy && (
        <p class="sifting">
          Sifting…{" "}
          <button type="button" onClick={asked.cancel}>
            Cancel
          </button>
        </p>
      )}
      <Await asked={asked}>
        {(results) => {
          const shown = results.rows.at(-1)?.number ?? 0;
          return results.note ? (
            <pre>{results.note}</pre>
          ) : (
            <>
              <h2>{counted(results.total, "match", "matches")}</h2>
              <Rows results={results} />
              <p class="actions">
                {skip && <a href={view.changed({ skip: undefined })}>First page</a>}
                {shown < results.total && <a href={view.changed({ skip: shown })}>Next page</a>}
              </p>
            </>
          );
        }}
      </Await>
    </section>
  );
}

export function SiftPage() {
  const view = useView();
  const { q: text = "", run } = view.route.params;
  // Running the same text again, as after a cancel, needs an address of its own.
  const address = (q: unknown) =>
    view.link("sift", { q: String(q), run: q === text ? Number(run ?? 1) + 1 : undefined });
  return (
    <>
      <Title text="Sift" note="Ctrl-Enter runs a query, and Ctrl-Space completes a name" />
      <form onSubmit={submitTo((fields) => address(fields.q))}>
        <SiftEditor text={text} />
        <p class="actions">
          <button type="submit" class="primary">
            Run
          </button>
        </p>
      </form>
      {view.history.patterns.length > 0 && (
        <details open={!text}>
          <summary>Start from a stock pattern</summary>
          <p class="chips">
            {view.history.patterns.map(({ name, comment, source }) => (
              <a key={name} title={comment} href={view.link("sift", { q: `# ${comment}\n${source}` })}>
                {spaced(name)}
              </a>
            ))}
          </p>
        </details>
      )}
      {text && <Matches text={text} />}
    </>
  );
}
