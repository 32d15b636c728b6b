// Draws the pictures of figures/pictures/world.py.
import { line } from "d3-shape";
import { Fragment } from "preact";
import type { CarriersPanel, MessagesPanel, SkylinePanel, SwarmPanel, SwarmRow } from "../frames";
import { percent } from "../kit/percent";
import { Coin } from "../vocabulary/Coin";
import { Grip } from "../vocabulary/Grip";
import { Key } from "../vocabulary/Key";
import { Tile } from "../vocabulary/Tiles";

export function Skyline({ question, towers, ending }: SkylinePanel) {
  return (
    <div class="skyline">
      <p class="caption">
        <span class="room">Tower: how open the choice was.</span>{" "}
        <span class="won">Coin: the word’s luck.</span> Hatched: not scored.
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it */}
      <div key={question + towers.length} class="boxed" tabIndex={0}>
        <p class="asked">{question}</p>
        <p class="towers">
          {towers.map(({ text, height, coin }, i) => (
            <span key={i} class="tower" style={{ "--height": height }}>
              {coin && <Coin coin={coin} />}
              <i class="room" />
              <Tile word={text} />
            </span>
          ))}
          {ending && <small>{ending}</small>}
        </p>
      </div>
    </div>
  );
}

/** Specks, scattered up and down by the golden ratio so that few hide each other. */
const specks = (places: number[]) =>
  places.map((place, i) => `M${place} ${((0.5 + i * 0.618) % 1).toFixed(2)}h.0001`).join("");

function Row({ name, passed, flagged, post, text, apart }: SwarmRow) {
  return (
    <div class="swarm-row" data-apart={apart}>
      <span>{name}</span>
      <span class="swarm-lane">
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
          <path d={specks(passed)} />
          <path class="flagged" d={specks(flagged)} />
        </svg>
        {post !== null && <i class="post" style={{ left: percent(post) }} />}
      </span>
      <b>{text}</b>
    </div>
  );
}

export function Swarm({ heading, column, rows, ticks, legend, gate, grip }: SwarmPanel) {
  return (
    <div class="swarm" data-gated={gate !== null}>
      <p class="caption">
        <span>{heading}</span> <small>{column}</small>
      </p>
      <div class="swarm-rows">
        <div class="over" aria-hidden="true">
          {ticks.map(([place, text]) => (
            <span key={text} class="tick" style={{ left: percent(place) }}>
              <span>{text}</span>
            </span>
          ))}
          {gate !== null && <i class="swarm-gate" style={{ left: percent(gate) }} />}
          {grip && <Grip grip={grip} />}
        </div>
        {rows.map((row) => (
          <Row key={row.name} {...row} />
        ))}
      </div>
      {legend && (
        <p class="swarm-legend">
          <span class="flagged">{legend[0]}</span> <span>{legend[1]}</span>
        </p>
      )}
    </div>
  );
}

export function Messages({ data }: { data: MessagesPanel }) {
  const { heading, heights, gate, found, grip } = data;
  const bars = heights.map((height, n) => `M${n + 0.5} 0V${-height}`).join("");
  return (
    <div class="messages">
      <p class="caption">
        {heading} <Key secret={data.key} />
      </p>
      <div class="field-of-bars" aria-hidden="true">
        <svg viewBox={`0 -1 ${heights.length} 1`} preserveAspectRatio="none" aria-hidden="true">
          <path d={bars} />
        </svg>
        <span class="level" style={{ bottom: percent(gate) }}>
          gate
        </span>
        {found !== null && (
          <b
            style={{
              left: percent((found + 0.5) / heights.length),
              height: percent(heights[found] ?? 0),
            }}
          >
            <span>{found}</span>
          </b>
        )}
      </div>
      <div class="number-line" aria-hidden="true">
        <span>0</span>
        <span>{heights.length - 1}</span>
        <Grip grip={grip} />
      </div>
    </div>
  );
}

const cells = (checks: boolean[], passing: boolean) =>
  checks.map((ok, i) => (ok === passing ? `M${i % 16} ${i >> 4}h.85v.85h-.85` : "")).join("");

export function Carriers({ carriers, hidden, checks, walk, floor, gate }: CarriersPanel) {
  const climb = line<number>(
    (_, i) => i / (walk.length - 1),
    (height) => -height,
  );
  const pictures = [
    <Fragment key="hidden">{hidden && <span class="smuggled">{hidden}</span>}</Fragment>,
    <svg key="checks" class="checks" viewBox="0 0 16 16" aria-hidden="true">
      <path d={cells(checks, true)} />
      <path class="failed" d={cells(checks, false)} />
    </svg>,
    <svg key="walk" class="climb" viewBox="0 -1 1 1" preserveAspectRatio="none" aria-hidden="true">
      <path class="floor" d={`M0 ${-floor}H1`} />
      <path class="bar" d={`M.75 ${-gate}H1V-1`} />
      <path d={climb(walk) ?? ""} />
    </svg>,
  ];
  return (
    <div class="carriers">
      {carriers.map(({ name, found, verdict, meaning }, i) => (
        <div key={name} data-found={found}>
          <span class="exhibit">{pictures[i]}</span>
          <p>
            <b>{name}</b> <strong>{verdict}</strong> <span>{meaning}</span>
          </p>
        </div>
      ))}
    </div>
  );
}
