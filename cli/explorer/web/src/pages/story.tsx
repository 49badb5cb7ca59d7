import { useAnswer } from "../api";
import { Await, Prose, plainText, Title } from "../parts/basics";
import { KeepButton } from "../parts/story";
import { useView } from "../view";

export function StoryPage() {
  const view = useView();
  const events = view.route.subject.split(",").map(Number);
  const { title } = view.route.params;
  return (
    <>
      <Title text="A story" />
      {title && <p class="lede">{title}</p>}
      <Await asked={useAnswer("tale", view.timeless, JSON.stringify(events))}>
        {(tale) => {
          const sentence = tale.flat().find((one) => one.events.some((event) => events.includes(event)));
          return (
            <>
              <Prose tale={tale} />
              <p class="actions">
                <KeepButton story={{ text: title ?? plainText(sentence?.words ?? []), events }} />
              </p>
            </>
          );
        }}
      </Await>
    </>
  );
}
