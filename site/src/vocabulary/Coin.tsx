import { useLayoutEffect, useRef } from "preact/hooks";
import type { Coin as CoinData, CoinsPanel } from "../frames";

const CROWD = 8;

/** Luck: an amber coin, filled from the bottom. With `valued`, its number stands beside it. */
export function Coin({ coin, valued }: { coin: CoinData; valued?: boolean }) {
  const face = <i class="coin" style={{ "--fill": coin.fill }} />;
  if (!valued) return face;
  return (
    <span class="luck">
      {face}
      <span>{coin.text}</span>
    </span>
  );
}

/** New coins drop in, unless they come in a crowd: each would need a layer of its own. */
export function Coins({ heading, coins, room }: CoinsPanel) {
  const [row, before] = [useRef<HTMLParagraphElement>(null), useRef(coins.length)];
  useLayoutEffect(() => {
    const added = [...(row.current?.children ?? [])].slice(before.current);
    if (added.length <= CROWD) for (const coin of added) coin.classList.add("dropped");
    before.current = coins.length;
  }, [coins.length]);
  return (
    <div>
      <p class="caption">{heading}</p>
      <p ref={row} class="coins" style={{ "--room": room }}>
        {coins.map((coin, i) => (
          <Coin key={i} coin={coin} />
        ))}
      </p>
    </div>
  );
}
