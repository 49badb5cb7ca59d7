import { type History, useAnswer } from "../api";
import { Await, counted, spaced, Title, WorldMap } from "../parts/basics";
import { Curve } from "../parts/time";
import { useView } from "../view";

function Side({ history, h }: { history: History; h: number }) {
  const view = useView();
  return (
    <section>
      <h2>
        <a href={view.link("", { h })}>{history.name}</a>
      </h2>
      <Curve history={history} />
      <Await asked={useAnswer("world", { ...view.place, h })}>{({ map }) => map && <WorldMap svg={map} />}</Await>
    </section>
  );
}

export function ComparePage() {
  const view = useView();
  const [left, right = left] = view.histories;
  const head = (title: string) => (
    <thead>
      <tr>
        <th>{title}</th>
        <th>{left.name}</th>
        <th>{right.name}</th>
      </tr>
    </thead>
  );
  const fate = (words: string, entity: string, h: number) => (
    <td>{entity ? <a href={view.link(`entity/${entity}`, { h })}>{words || "there"}</a> : "never"}</td>
  );
  return (
    <>
      <Title text="Side by side" />
      <div class="halves">
        {view.histories.map((history, h) => (
          <Side history={history} h={h} />
        ))}
      </div>
      <Await asked={useAnswer("diff", { at: view.place.at, left: 0, right: view.histories.length - 1 })}>
        {({ identical, sharedEvents, next, measures, fates, fateCount }) => (
          <>
            <h2>{identical ? "They are the same so far" : `They part after ${counted(sharedEvents, "event")}`}</h2>
            <div class="halves">
              {next.map((event, h) => (
                <p>{event && <a href={view.link(`event/${event.id}`, { h })}>{event.sentence}</a>}</p>
              ))}
            </div>
            {fateCount > 0 && (
              <details open>
                <summary>
                  Other fates <small>{fateCount}</small>
                </summary>
                <div class="scrolling tall">
                  <table>
                    {head("Who")}
                    <tbody>
                      {fates.map((one) => (
                        <tr>
                          <td>{one.name}</td>
                          {fate(one.left, one.leftEntity, 0)}
                          {fate(one.right, one.rightEntity, 1)}
                        </tr>
                      ))}
                    </tbody>
                  </table>
                </div>
              </details>
            )}
            {[...new Set(measures.map((measure) => measure.section))].map((section) => (
              <details key={section} open={section === "world"}>
                <summary>Counts of the {section}</summary>
                <table class="numbers">
                  {head("")}
                  <tbody>
                    {measures
                      .filter((measure) => measure.section === section)
                      .map((measure) => (
                        <tr key={measure.name}>
                          <td>{spaced(measure.name)}</td>
                          <td>{measure.left.toLocaleString("en")}</td>
                          <td>{measure.right.toLocaleString("en")}</td>
                        </tr>
                      ))}
                  </tbody>
                </table>
              </details>
            ))}
          </>
        )}
      </Await>
    </>
  );
}
