// Draws figures/pictures/outside.py.
import type { ComponentChildren } from "preact";
import type { HeapsPanel, KeysPanel, PagesPanel, ReachPanel, StripesPanel } from "../frames";
import { Coin } from "../vocabulary/Coin";
import { Grip } from "../vocabulary/Grip";
import { Key } from "../vocabulary/Key";
import { Dart, Strip } from "../vocabulary/Strip";
import { Tile } from "../vocabulary/Tiles";

const upTo = (count: number) => Array.from({ length: count }, (_, i) => i);

/** A cell is darker, the more often its answer came up. */
export function Stripes({ question, fillers, answers, times, heading, grids }: StripesPanel) {
  return (
    <div class="stripes">
      <p class="caption">{heading}</p>
      {grids.map(({ name, counts, verdict, flagged }) => (
        <table key={name} data-flagged={flagged}>
          <caption>
            <b>{name}</b> <span>{verdict || "marked?"}</span>
          </caption>
          <thead>
            <tr>
              <td>{question}</td>
              {answers.map((answer) => (
                <th key={answer} scope="col">
                  <Tile word={answer} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {counts.map((row, i) => (
              <tr key={i}>
                <th scope="row">
                  <span>
                    <Tile word={fillers[i] ?? ""} />
                  </span>
                </th>
                {row.map((count, j) => (
                  <td key={j} style={{ "--share": count / times }}>
                    {count || <span class="unseen">0</span>}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </div>
  );
}

export function Pages({ heading, marked, plain, room, then }: PagesPanel) {
  const kind = (i: number) => (i < marked ? "marked" : i < marked + plain ? "plain" : "unread");
  return (
    <div class="page-pile">
      <p class="caption">{heading}</p>
      <p aria-hidden="true">
        {upTo(room).map((i) => (
          <i key={i} data-page={kind(i)} />
        ))}
      </p>
      <p class="caption">↓ {then}</p>
    </div>
  );
}

const ACROSS = 2;

/** Sightings heap up over each word. Below are the thief's picks, and then the truth. */
export function Heaps({ window, unit, room, heaps }: HeapsPanel) {
  const row = (name: string, cell: (heap: HeapsPanel["heaps"][number]) => ComponentChildren) => (
    <tr>
      <th scope="row">{name}</th>
      {heaps.map((heap, i) => (
        <td key={i}>{cell(heap)}</td>
      ))}
    </tr>
  );
  return (
    <div class="heaps" style={{ "--rows": room / ACROSS, "--across": ACROSS }}>
      <p>
        After
        <span class="bracket-grip">
          {window.map((word, i) => (
            <Tile key={i} word={word} />
          ))}
          {!window.length && <small>anything</small>}
        </span>
      </p>
      <table>
        <tbody>
          {row("Times seen", ({ dots, usual, picked }) => (
            <span
              class="heap"
              role="img"
              aria-label={`${dots}, usually ${usual}`}
              data-picked={picked}
            >
              {upTo(dots).map((i) => (
                <i key={i} />
              ))}
              <b style={{ "--usual": usual }} />
            </span>
          ))}
          {row("Next word", ({ word }) => (
            <Tile word={word} />
          ))}
          {row("Thief’s pick", ({ picked }) => (picked ? <b class="pick">▲</b> : ""))}
          {row("Really lucky?", ({ coin }) => (
            <>
              <Coin coin={coin} />
              <span class="unseen">{coin.text}</span>
            </>
          ))}
        </tbody>
      </table>
      <p class="caption">{unit}</p>
    </div>
  );
}

export function Reach({ tokens, knows, edited, redealt, captions }: ReachPanel) {
  const sides = [
    (i: number) => (knows.includes(i) ? "known" : "plain"),
    (i: number) => (edited.includes(i) ? "edited" : redealt.includes(i) ? "redealt" : "plain"),
  ];
  return (
    <div class="token-squares">
      {sides.map((state, side) => (
        <div key={side} class={side ? "tone-edit" : "tone-key"}>
          <p class="caption">{captions[side]}</p>
          <p aria-hidden="true">
            {upTo(tokens).map((i) => (
              <i key={i} data-token={state(i)} />
            ))}
          </p>
        </div>
      ))}
    </div>
  );
}

export function Keys({ heading, keys, shares, darts, grip, detected }: KeysPanel) {
  const [left, right] = keys;
  return (
    <div class="two-keys">
      <p class="caption">{heading}</p>
      {left && <Key secret={left} />}
      <Strip shares={shares}>
        {darts.map((at, i) => (
          <Dart key={i} at={at} />
        ))}
        <Grip grip={grip} />
      </Strip>
      {right && <Key secret={right} />}
      <p class="detected-share" style={{ "--length": detected[0] }}>
        {detected[1]} <i />
      </p>
    </div>
  );
}
