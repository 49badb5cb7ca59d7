// The stories that a reader has kept. They live in the browser, under the history's digest.
import { useEffect, useState } from "preact/hooks";
import type { History } from "./api";

export type Kept = { text: string; events: number[] };

export function useCollection(history: History) {
  const key = `hearsay ${history.digest}`;
  const [, redraw] = useState({});
  useEffect(() => {
    const notice = () => redraw({});
    addEventListener("storage", notice);
    return () => removeEventListener("storage", notice);
  }, []);

  const stories: Kept[] = JSON.parse(localStorage.getItem(key) ?? "[]");
  const same = (one: Kept, other: Kept) => one.text === other.text && String(one.events) === String(other.events);
  const has = (story: Kept) => stories.some((kept) => same(kept, story));
  const toggle = (story: Kept) => {
    const changed = has(story) ? stories.filter((kept) => !same(kept, story)) : [...stories, story];
    localStorage.setItem(key, JSON.stringify(changed));
    // A browser sends this only to other tabs.
    dispatchEvent(new Event("storage"));
  };
  return { stories, has, toggle };
}
