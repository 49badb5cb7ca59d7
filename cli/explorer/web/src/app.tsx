import { type ComponentType, render } from "preact";
import { useEffect } from "preact/hooks";
import { type History, useAnswer } from "./api";
import { useCollection } from "./collection";
import { CollectionPage } from "./pages/collection";
import { ComparePage } from "./pages/compare";
import { EntityPage } from "./pages/entity";
import { EventPage } from "./pages/event";
import { EventsPage } from "./pages/events";
import { FrontPage } from "./pages/front";
import { SearchPage } from "./pages/search";
import { SiftPage } from "./pages/sift";
import { StoryPage } from "./pages/story";
import { Await, submitTo } from "./parts/basics";
import { DateSlider } from "./parts/time";
import { useRoute, useView, View, ViewContext } from "./view";
import "./app.css";

const pages: Record<string, ComponentType> = {
  entity: EntityPage,
  event: EventPage,
  events: EventsPage,
  story: StoryPage,
  sift: SiftPage,
  search: SearchPage,
  collection: CollectionPage,
  compare: ComparePage,
};
const undatedPages = ["event", "story", "search", "collection"];

function Masthead() {
  const view = useView();
  const kept = useCollection(view.history).stories.length;
  const tab = (page: string, title: string) => (
    <a href={view.link(page)} aria-current={view.route.page === page ? "page" : undefined}>
      {title}
    </a>
  );
  return (
    <header>
      <nav>
        <a class="brand" href={view.link("")}>
          Hearsay
        </a>
        {tab("", view.history.name)}
        {tab("events", "Events")}
        {tab("sift", "Sift")}
        {tab("collection", kept ? `Collection (${kept})` : "Collection")}
        {view.histories.length > 1 && tab("compare", "Compare")}
        <form onSubmit={submitTo((fields) => view.link("search", fields))}>
          <input type="search" name="name" placeholder="Find by name" aria-label="Find by name" required />
        </form>
      </nav>
      {!undatedPages.includes(view.route.page) && <DateSlider />}
    </header>
  );
}

function Explorer({ histories }: { histories: [History, ...History[]] }) {
  const route = useRoute();
  const view = new View(histories, route);
  const Page = (Object.hasOwn(pages, route.page) && pages[route.page]) || FrontPage;
  const pageKey = `${view.place.h} ${route.page} ${route.subject}`;
  useEffect(() => void scrollTo(0, 0), [pageKey]);
  return (
    <ViewContext.Provider value={view}>
      <Masthead />
      <main key={pageKey}>
        <Page />
      </main>
      <footer>{view.history.provenance}</footer>
    </ViewContext.Provider>
  );
}

function App() {
  return (
    <Await asked={useAnswer("histories", {})}>
      {([first, ...rest]) => first && <Explorer histories={[first, ...rest]} />}
    </Await>
  );
}

render(<App />, document.body);
