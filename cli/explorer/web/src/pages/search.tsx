import { useAnswer } from "../api";
import { Await, Title, Words } from "../parts/basics";
import { useView } from "../view";

export function SearchPage() {
  const view = useView();
  const { name } = view.route.params;
  return (
    <>
      <Title text={`Named “${name}”`} />
      <Await asked={useAnswer("search", { ...view.timeless, name })}>
        {(found) =>
          found.length ? (
            <ul class="index">
              {found.map((one) => (
                <li key={one.name.entity}>
                  <Words parts={[one.name]} /> <small>{one.years || one.name.entity?.split(":")[0]}</small>
                </li>
              ))}
            </ul>
          ) : (
            <p class="quiet">Nothing has had such a name.</p>
          )
        }
      </Await>
    </>
  );
}
