// Where the reader is. All of it is in the URL, so that every view can be linked to.
import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { type History, type Params, queryString } from "./api";

export type Route = { page: string; subject: string; params: Record<string, string | undefined> };

function currentRoute(): Route {
  const url = new URL(location.hash.slice(1) || "/", location.origin);
  const [, page = "", subject = ""] = url.pathname.split("/");
  return { page, subject, params: Object.fromEntries(url.searchParams) };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = () => setRoute(currentRoute());
    addEventListener("hashchange", follow);
    follow(); // The address may have changed since the first drawing.
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}

const millisecondsADay = 86_400_000;

export class View {
  readonly history: History;
  /** The history and the date, which every link and question carries along. */
  readonly place: Params;

  constructor(
    readonly histories: [History, ...History[]],
    readonly route: Route,
  ) {
    this.history = histories[Number(route.params.h ?? 0)] ?? histories[0];
    this.place = { h: histories.indexOf(this.history) || undefined, at: route.params.at };
  }

  /** For what does not depend on the date. */
  get timeless(): Params {
    return { h: this.place.h };
  }

  link(path: string, params: Params = {}): string {
    const query = queryString({ ...this.place, ...params });
    return `#/${path}${query && `?${query}`}`;
  }

  /** This view, with some of its parameters changed. */
  changed(params: Params): string {
    const { page, subject } = this.route;
    return this.link(subject ? `${page}/${subject}` : page, { ...this.route.params, ...params });
  }

  /** A tick as the command line spells it. */
  spell(tick: number): string {
    if (this.history.countsSteps) return String(tick);
    const day = new Date(tick * millisecondsADay);
    const two = (number: number) => String(number).padStart(2, "0");
    return `${day.getUTCFullYear()}-${two(day.getUTCMonth() + 1)}-${two(day.getUTCDate())}`;
  }

  /** A year, or a step. */
  label(tick: number): string {
    return String(this.history.countsSteps ? tick : new Date(tick * millisecondsADay).getUTCFullYear());
  }

  /** The tick of the view's date. A short date means the end of its period. */
  get tick(): number {
    const [, year, month = 12, day] = /^(-?\d+)(?:-(\d+))?(?:-(\d+))?$/.exec(this.route.params.at ?? "") ?? [];
    if (year === undefined) return this.history.last;
    if (this.history.countsSteps) return Number(year);
    // Day 0 of a month is the last of the month before.
    return new Date(0).setUTCFullYear(Number(year), Number(month) - (day ? 1 : 0), Number(day ?? 0)) / millisecondsADay;
  }

  /** How far through the history a tick is, from 0 to 1. */
  share(tick: number, history = this.history): number {
    return Math.min(1, Math.max(0, (tick - history.first) / Math.max(1, history.last - history.first)));
  }
}

export const ViewContext = createContext<View | undefined>(undefined);

export function useView(): View {
  const view = useContext(ViewContext);
  if (!view) throw new Error("a page is drawn outside the app");
  return view;
}
