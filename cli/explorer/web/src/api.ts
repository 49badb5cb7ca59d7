// What the server answers, as cli/explorer/*_answers.cpp makes it.
import { useEffect, useState } from "preact/hooks";

export type Part = { text: string; entity?: string; event?: number };
export type Line = { id: number; kind: string; tick: number; when: string; words: Part[] };
export type Tale = { words: Part[]; events: number[] }[][];
export type Word = { sort: string; name: string; spelled: string; fields: string[]; meaning: string };
export type Pattern = { name: string; comment: string; source: string };
export type History = {
  name: string;
  provenance: string;
  digest: string;
  countsSteps: boolean;
  events: number;
  first: number;
  last: number;
  hasMinds: boolean;
  curve: { label: string; points: [tick: number, value: number][] };
  patterns: Pattern[];
  vocabulary: Word[];
};
export type Branch = { member: Part; years: string; spouses: Part[]; branches: Branch[] };
export type Ties = { heading: string; spells: { others: Part[]; start: number; from: number; to: number | null }[] };
export type Belief = {
  facet: string;
  believed: string;
  isFalse: boolean;
  truth: string;
  evidence: number;
  origin: string;
};
export type Row = { number: number; text: string; rare: string[]; cells: Part[]; events: number[] };
export type Results = { columns: string[]; rows: Row[]; total: number; note: string };

type Answers = {
  histories: History[];
  world: { map: string; rosters: { name: string; count: number; size: string; members: Part[] }[] };
  search: { name: Part; years: string }[];
  diff: {
    identical: boolean;
    sharedEvents: number;
    next: ({ id: number; sentence: string } | null)[];
    measures: { section: string; name: string; left: number; right: number }[];
    fateCount: number;
    fates: { name: string; left: string; right: string; leftEntity: string; rightEntity: string }[];
  };
  entity: {
    name: string;
    years: string;
    attributes: { name: string; words: Part[] }[];
    ancestors: Branch;
    descendants: Branch;
  };
  life: { tale: Tale; ties: Ties[] };
  mind: { subject: Part; beliefs: Belief[] }[];
  events: { lines: Line[]; next: number | null };
  event: { line: Line; fields: { name: string; values: Part[][] }[]; facets: string[] };
  links: { links: { role: string; line: Line }[]; leftOut: number };
  spread: { source: number; line: Line }[];
  best: Results;
  sift: Results;
  check: null;
  tale: Tale;
};

export type Params = Record<string, string | number | undefined>;

export function queryString(params: Params): string {
  const given = Object.entries(params).filter(([, value]) => value !== undefined && value !== "");
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

/** A question that has no answer, with its place if it was in Sift. */
export class Refusal extends Error {
  hint = "";
  line = 0;
  column = 0;
}

/** Aborting also stops any query that the request started on the server. */
export async function request(name: string, params: Params, body?: string, signal?: AbortSignal): Promise<Response> {
  const ticket = Math.random().toString(36).slice(2);
  const cancel = () => void fetch(`api/cancel?ticket=${ticket}`, { keepalive: true });
  signal?.addEventListener("abort", cancel);
  try {
    const method = body === undefined ? "GET" : "POST";
    const response = await fetch(`api/${name}?${queryString({ ...params, ticket })}`, { method, body, signal });
    if (response.headers.has("Hearsay-Error")) throw Object.assign(new Refusal(), await response.json());
    if (!response.ok) throw new Refusal(`the server answered "${response.statusText}"`);
    return response;
  } finally {
    signal?.removeEventListener("abort", cancel);
  }
}

export async function ask<Name extends keyof Answers>(
  name: Name,
  params: Params,
  body?: string,
  signal?: AbortSignal,
): Promise<Answers[Name]> {
  return (await request(name, params, body, signal)).json();
}

export type Asked<Answer> = { answer?: Answer; error?: Error; busy: boolean; cancel: () => void };

/** Asks again whenever the question changes, and keeps the last answer until the next comes. */
export function useAnswer<Name extends keyof Answers>(name: Name, params: Params, body?: string): Asked<Answers[Name]> {
  const question = JSON.stringify([name, params, body]);
  const [settled, setSettled] = useState<{ question: string; answer?: Answers[Name]; error?: Error }>();
  const [controller, setController] = useState<AbortController>();
  useEffect(() => {
    const asking = new AbortController();
    setController(asking);
    ask(name, params, body, asking.signal).then(
      (answer) => setSettled({ question, answer }),
      (error) => asking.signal.aborted || setSettled({ question, error }),
    );
    return () => asking.abort();
  }, [question]);
  const cancel = () => {
    controller?.abort();
    setSettled({ question, error: new Refusal("the query was cancelled") });
  };
  return { answer: settled?.answer, error: settled?.error, busy: settled?.question !== question, cancel };
}
