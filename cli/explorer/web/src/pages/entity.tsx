import { type Belief, type Branch, type Part, useAnswer } from "../api";
import { Await, counted, Particulars, Prose, spaced, Title, Words } from "../parts/basics";
import { SpellChart } from "../parts/time";
import { useView } from "../view";

function Tree({ branches }: { branches: Branch[] }) {
  return branches.length ? (
    <ul class="tree">
      {branches.map(({ member, years, spouses, branches: further }) => (
        <li key={member.entity}>
          <Words parts={[member]} /> <small>{years}</small>
          {spouses.map((spouse) => (
            <small key={spouse.entity}>
              {" "}
              ⚭ <Words parts={[spouse]} />
            </small>
          ))}
          <Tree branches={further} />
        </li>
      ))}
    </ul>
  ) : null;
}

function Model({ subject, beliefs, open }: { subject: Part; beliefs: Belief[]; open: boolean }) {
  const view = useView();
  const wrong = beliefs.filter((belief) => belief.isFalse).length;
  return (
    <details open={open}>
      <summary>
        <Words parts={[subject]} />{" "}
        <small>
          {counted(beliefs.length, "belief")}
          {wrong > 0 && `, ${wrong} false`}
        </small>
      </summary>
      <table>
        <thead>
          <tr>
            <th>Facet</th>
            <th>Believed</th>
            <th>True</th>
            <th>From</th>
          </tr>
        </thead>
        <tbody>
          {beliefs.map((belief) => (
            <tr class={belief.isFalse ? "false" : undefined}>
              <td>{spaced(belief.facet)}</td>
              <td>{belief.believed}</td>
              <td>{belief.isFalse ? belief.truth || "not so" : "✓"}</td>
              <td>
                <a href={view.link(`event/${belief.evidence}`, { facet: belief.facet })}>{belief.origin}</a>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

function Mind({ entity }: { entity: string }) {
  return (
    <section class="mind">
      <h2>Beliefs, beside the truth</h2>
      <Await asked={useAnswer("mind", { ...useView().place, entity })}>
        {(models) => {
          const firstWrong = models.findIndex((model) => model.beliefs.some((belief) => belief.isFalse));
          return models.length ? (
            models.map((model, place) => <Model key={model.subject.entity} {...model} open={place === firstWrong} />)
          ) : (
            <p class="quiet">No beliefs at this date. Move the slider into their lifetime.</p>
          );
        }}
      </Await>
    </section>
  );
}

export function EntityPage() {
  const view = useView();
  const entity = view.route.subject;
  const life = useAnswer("life", { ...view.timeless, entity });
  return (
    <Await asked={useAnswer("entity", { ...view.place, entity })}>
      {({ name, years, attributes, ancestors, descendants }) => (
        <>
          <Title text={name} note={years || entity} />
          <div class="sidebarred">
            <div>
              <Await asked={life}>
                {({ tale, ties }) => (
                  <>
                    <Prose tale={tale} />
                    <p class="actions">
                      <a href={view.link("events", { about: entity, all: tale.length ? undefined : "on" })}>
                        Every event about {name}
                      </a>
                    </p>
                    {ties.length > 0 && <h2>Over time</h2>}
                    <SpellChart ties={ties} />
                  </>
                )}
              </Await>
              {view.history.hasMinds && attributes.some((attribute) => attribute.name === "sex") && (
                <Mind entity={entity} />
              )}
            </div>
            <aside>
              {ancestors.branches.length > 0 && <h2>Ancestors</h2>}
              <Tree branches={ancestors.branches} />
              {descendants.branches.length > 0 && <h2>Descendants</h2>}
              <Tree branches={descendants.branches} />
              <h2>As of {view.spell(view.tick)}</h2>
              <Particulars
                rows={attributes.map((attribute) => [
                  attribute.name,
                  <Words key={attribute.name} parts={attribute.words} />,
                ])}
              />
            </aside>
          </div>
        </>
      )}
    </Await>
  );
}
