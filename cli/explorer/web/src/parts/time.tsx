import type { History, Ties } from "../api";
import { useView } from "../view";
import { submitTo, Why, Words } from "./basics";

export function DateSlider() {
  const view = useView();
  const { first, last, countsSteps } = view.history;
  // Dragging passes a hundred dates, and none of them should become a step of the Back button.
  const slide = (tick: number) =>
    location.replace(view.changed({ at: tick < last ? view.spell(tick) : undefined, first: undefined }));
  return (
    <form class="slider" onSubmit={submitTo((fields) => view.changed(fields))}>
      <span>{view.label(first)}</span>
      <input
        type="range"
        aria-label={countsSteps ? "Step" : "Date"}
        min={first}
        max={last}
        value={view.tick}
        onInput={(event) => slide(event.currentTarget.valueAsNumber)}
      />
      <span>{view.label(last)}</span>
      <input name="at" aria-label="As of" value={view.spell(view.tick)} size={10} />
    </form>
  );
}

export function Curve({ history }: { history: History }) {
  const view = useView();
  const { label, points } = history.curve;
  const [width, height] = [600, 150];
  const peak = Math.max(1, ...points.map(([, value]) => value));
  const x = (tick: number) => view.share(tick, history) * width;
  const line = points.map(([tick, value]) => `${x(tick)},${height - (value / peak) * (height - 4)}`).join(" ");
  return (
    <figure class="curve">
      <figcaption>
        {label} <small>from 0 to {peak.toLocaleString("en")}</small>
      </figcaption>
      <svg viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none" role="img" aria-label={`${label} over time`}>
        <polygon points={`0,${height} ${line} ${width},${height}`} />
        <polyline points={line} />
        <line x1={x(view.tick)} x2={x(view.tick)} y1={0} y2={height} />
      </svg>
      <div class="axis">
        {[0, 0.25, 0.5, 0.75, 1].map((part) => (
          <span key={part}>{view.label(Math.round(history.first + part * (history.last - history.first)))}</span>
        ))}
      </div>
    </figure>
  );
}

/** Each spell of each fact as a bar, on one scale that spans them all. */
export function SpellChart({ ties }: { ties: Ties[] }) {
  const view = useView();
  const spells = ties.flatMap((group) => group.spells);
  const from = spells.reduce((least, spell) => Math.min(least, spell.from), Infinity);
  const end = spells.reduce((most, spell) => Math.max(most, spell.to ?? view.history.last), from);
  const percent = (tick: number) => (100 * (tick - from)) / Math.max(1, end - from);
  const holds = (spell: Ties["spells"][number]) => spell.from <= view.tick && view.tick < (spell.to ?? Infinity);
  return (
    <div class="spells">
      {ties.map((group) => (
        <details key={group.heading} open={group.spells.length <= 6}>
          <summary>
            {group.heading}{" "}
            <small>
              {group.spells.filter(holds).length} at this date, {group.spells.length} in all
            </small>
          </summary>
          {group.spells.map((spell) => (
            <div class={holds(spell) ? "spell holding" : "spell"}>
              <span>
                <Words parts={spell.others} />
                <Why event={spell.start} />
              </span>
              <span class="track">
                <i style={{ left: `${percent(spell.from)}%`, right: `${100 - percent(spell.to ?? end)}%` }} />
              </span>
              <small>
                {view.label(spell.from)}–{spell.to === null ? "" : view.label(spell.to)}
              </small>
            </div>
          ))}
        </details>
      ))}
    </div>
  );
}
