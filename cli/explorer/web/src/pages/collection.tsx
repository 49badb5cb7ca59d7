import { useState } from "preact/hooks";
import { request } from "../api";
import { useCollection } from "../collection";
import { counted, Problem, Title } from "../parts/basics";
import { StoryActions } from "../parts/story";
import { useView } from "../view";

const formats = [
  { name: "md", extension: "md", title: "Dossier (Markdown)" },
  { name: "html", extension: "html", title: "Web page" },
  { name: "twee", extension: "twee", title: "Twine story" },
  { name: "gedcom", extension: "ged", title: "Family tree (GEDCOM)" },
  { name: "prov", extension: "json", title: "PROV-JSON" },
  { name: "graphml", extension: "graphml", title: "GraphML" },
  { name: "dot", extension: "dot", title: "Graphviz" },
  { name: "jsonl", extension: "jsonl", title: "JSON Lines" },
  { name: "csv", extension: "csv", title: "CSV" },
];

export function CollectionPage() {
  const view = useView();
  const { stories } = useCollection(view.history);
  const [error, setError] = useState<Error>();
  const download = async ({ name, extension }: (typeof formats)[number]) => {
    const response = await request("export", { ...view.timeless, as: name }, JSON.stringify(stories));
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: `stories.${extension}` }).click();
    URL.revokeObjectURL(href);
  };
  return (
    <>
      <Title text="Collection" note={counted(stories.length, "story", "stories")} />
      {stories.length ? (
        <>
          <div class="cards">
            {stories.map((story) => (
              <article key={`${story.text} ${story.events}`} class="card">
                <p class="told">{story.text}</p>
                <StoryActions story={story} />
              </article>
            ))}
          </div>
          <h2>Export, with everything that led to them</h2>
          <p class="actions">
            {formats.map((format) => (
              <button
                key={format.name}
                type="button"
                onClick={() => download(format).then(() => setError(undefined), setError)}
              >
                {format.title}
              </button>
            ))}
          </p>
          {error && <Problem error={error} />}
        </>
      ) : (
        <p class="quiet">Press Keep on any story to put it here. It stays in this browser.</p>
      )}
    </>
  );
}
