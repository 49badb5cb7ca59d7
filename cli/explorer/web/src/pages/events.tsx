import { useAnswer } from "../api";
import { Await, Lines, submitTo, Title } from "../parts/basics";
import { useView } from "../view";

export function EventsPage() {
  const view = useView();
  const { kind, about, from, all, first } = view.route.params;
  const kinds = view.history.vocabulary
    .filter((word) => word.sort === "kind")
    .map((word) => word.name)
    .sort();
  return (
    <>
      <Title text="Events" note={`as far as ${view.spell(view.tick)}`} />
      <form
        class="filters"
        key={String([kind, about, from, all])}
        onSubmit={submitTo((fields) => view.link("events", fields))}
      >
        <label>
          Kind
          <select name="kind">
            <option value="">Any</option>
            {kinds.map((name) => (
              <option key={name} selected={name === kind}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <label>
          About <input name="about" defaultValue={about} placeholder="A name or a reference" />
        </label>
        <label>
          From <input name="from" defaultValue={from} placeholder={view.label(view.history.first)} size={10} />
        </label>
        <label class="check">
          <input type="checkbox" name="all" defaultChecked={Boolean(all)} /> Routine kinds too
        </label>
        <button type="submit">Filter</button>
      </form>
      <Await asked={useAnswer("events", { ...view.place, kind, about, from, all, first })}>
        {({ lines, next }) => (
          <>
            {lines.length ? <Lines lines={lines} /> : <p class="quiet">No event fits.</p>}
            <p class="actions">
              {first && <a href={view.changed({ first: undefined })}>First page</a>}
              {next && (
                <a href={view.changed({ first: next })} onClick={() => scrollTo(0, 0)}>
                  Next page
                </a>
              )}
            </p>
          </>
        )}
      </Await>
    </>
  );
}
