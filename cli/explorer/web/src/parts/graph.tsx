import { graphlib, layout } from "@dagrejs/dagre";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Line } from "../api";
import { useView } from "../view";
import { plainText, spaced, Words } from "./basics";

export type Edge = { from: number; to: number; label: string };
type Point = { x: number; y: number };

const cardWidth = 214;

/** A card has to be sized before it is drawn, so its lines of text are estimated. */
const cardHeight = (line: Line, footing: number) => 36 + footing + 18 * Math.ceil(plainText(line.words).length / 27);

function curveThrough(points: Point[]): string {
  const bend = (to: Point, from: Point) =>
    `C${from.x},${(from.y + to.y) / 2} ${to.x},${(from.y + to.y) / 2} ${to.x},${to.y}`;
  return points
    .map((point, place) => (place ? bend(point, points[place - 1] ?? point) : `M${point.x},${point.y}`))
    .join(" ");
}

type Props = { lines: Line[]; edges: Edge[]; focus: number; footer?: (line: Line) => ComponentChildren };

/** Events as cards, earlier above later. */
export function EventGraph({ lines, edges, focus, footer }: Props) {
  const view = useView();
  const graph = new graphlib.Graph().setGraph({ nodesep: 16, ranksep: 52, marginx: 4, marginy: 4 });
  for (const line of lines)
    graph.setNode(String(line.id), { width: cardWidth, height: cardHeight(line, footer ? 30 : 0) });
  for (const edge of edges)
    graph.setEdge(String(edge.from), String(edge.to), { width: edge.label ? 60 : 0, height: 12, labelpos: "c" });
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();

  const frame = useRef<HTMLDivElement>(null);
  const focusX = graph.node(String(focus))?.x ?? 0;
  useEffect(() => frame.current?.scrollTo({ left: focusX - frame.current.clientWidth / 2 }), [focusX]);

  return (
    <div class="graph" ref={frame}>
      <div style={{ width: `${width}px`, height: `${height}px` }}>
        <svg width={width} height={height} role="img" aria-label="Links between the events">
          {edges.map((edge) => {
            const { points = [], x, y } = graph.edge(String(edge.from), String(edge.to));
            return (
              <g key={`${edge.from} ${edge.to}`}>
                <path d={curveThrough(points)} />
                <text x={x} y={y}>
                  {edge.label}
                </text>
              </g>
            );
          })}
        </svg>
        {lines.map((line) => {
          const { x = 0, y = 0, height: tall } = graph.node(String(line.id));
          const box = {
            left: `${x - cardWidth / 2}px`,
            top: `${y - tall / 2}px`,
            width: `${cardWidth}px`,
            height: `${tall}px`,
          };
          return (
            <div key={line.id} class={line.id === focus ? "node focus" : "node"} style={box}>
              <a class="when" href={view.link(`event/${line.id}`)}>
                {line.when} · {spaced(line.kind)}
              </a>
              <p>
                <Words parts={line.words} />
              </p>
              {footer?.(line)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
