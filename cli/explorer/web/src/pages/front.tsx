import { useEffect, useState } from "preact/hooks";
import { ask, type Pattern, type Results, useAnswer } from "../api";
import { Await, counted, Problem, spaced, Title, Words, WorldMap } from "../parts/basics";
import { Told } from "../parts/story";
import { Curve } from "../parts/time";
import { useView } from "../view";

/** One at a time, so that a slow pattern never takes all of the browser's connections. */
function useBestStories(patterns: Pattern[]) {
  const { h } = useView().timeless;
  const [found, setFound] = useState<[Pattern, Results | Error][]>([]);
  useEffect(() => {
    const leaving = new AbortController();
    (async () => {
      for (const pattern of patterns) {
        const best = await ask("best", { h, pattern: pattern.name }, undefined, leaving.signal).catch(
          (error: Error) => error,
        );
        if (leaving.signal.aborted) return;
        setFound((earlier) => [...earlier, [pattern, best]]);
      }
    })();
    return () => leaving.abort();
  }, [patterns, h]);
  return found;
}

function BestStory({ pattern, best }: { pattern: Pattern; best: Results | Error }) {
  const view = useView();
  if (best instanceof Error) return <Problem error={best} />;
  return best.rows[0] ? (
    <article class="card">
      <h3>
        {spaced(pattern.name)}
        <a href={view.link("sift", { q: pattern.name, at: undefined })}>{counted(best.total, "match", "matches")}</a>
      </h3>
      <Told row={best.rows[0]} />
    </article>
  ) : null;
}

function BestStories() {
  const { patterns } = useView().history;
  const found = useBestStories(patterns);
  return patterns.length ? (
    <section>
      <h2>The most surprising stories</h2>
      <div class="cards">
        {found.map(([pattern, best]) => (
          <BestStory key={pattern.name} pattern={pattern} best={best} />
        ))}
      </div>
      {found.length < patterns.length && (
        <p class="sifting">Sifting for {spaced(patterns[found.length]?.name ?? "")}…</p>
      )}
    </section>
  ) : null;
}

export function FrontPage() {
  const view = useView();
  const { history } = view;
  return (
    <>
      <Title
        text={history.name}
        note={`${counted(history.events, "event")}, ${view.label(history.first)} to ${view.label(history.last)}`}
      />
      <Await asked={useAnswer("world", view.place)}>
        {({ map, rosters }) => (
          <div class={map ? "halves" : undefined}>
            {map && <WorldMap svg={map} />}
            <div>
              <Curve history={history} />
              {rosters.map((roster, place) => (
                <details key={roster.name} class="roster" open={place === 0}>
                  <summary>
                    {spaced(roster.name)} <small>{roster.size}</small>
                  </summary>
                  <ul>
                    {roster.members.map((member) => (
                      <li key={member.entity}>
                        <Words parts={[member]} />
                      </li>
                    ))}
                  </ul>
                  {roster.count > roster.members.length && <small>Find the rest by name.</small>}
                </details>
              ))}
            </div>
          </div>
        )}
      </Await>
      <BestStories />
    </>
  );
}
