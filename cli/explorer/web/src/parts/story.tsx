import type { Row } from "../api";
import { type Kept, useCollection } from "../collection";
import { useView, type View } from "../view";
import { Words } from "./basics";

export const storyLink = (view: View, story: Kept) =>
  view.link(`story/${story.events.join(",")}`, { title: story.text });

export function storyOf(row: Row): Kept {
  return { text: row.text || row.cells.map((cell) => cell.text).join(", "), events: row.events };
}

export function KeepButton({ story }: { story: Kept }) {
  const collection = useCollection(useView().history);
  const kept = collection.has(story);
  return (
    <button type="button" aria-pressed={kept} onClick={() => collection.toggle(story)}>
      {kept ? "Kept" : "Keep"}
    </button>
  );
}

export function StoryActions({ story }: { story: Kept }) {
  const view = useView();
  return story.events.length ? (
    <p class="actions">
      <a href={storyLink(view, story)}>Read the story</a> <KeepButton story={story} />
    </p>
  ) : null;
}

/** A match as it is told, with a link wherever it names something in one of its columns. */
export function Told({ row }: { row: Row }) {
  const names = row.cells.filter((cell) => cell.entity && cell.text).sort((a, b) => b.text.length - a.text.length);
  let parts: Row["cells"] = [{ text: storyOf(row).text }];
  for (const name of names) {
    parts = parts.flatMap((part) =>
      part.entity
        ? [part]
        : part.text.split(name.text).flatMap((text, place) => (place ? [name, { text }] : [{ text }])),
    );
  }
  return (
    <>
      <p class="told">
        <Words parts={parts} />
      </p>
      {row.rare[0] && <p class="rare">Rare: {row.rare[0]}</p>}
      <StoryActions story={storyOf(row)} />
    </>
  );
}
