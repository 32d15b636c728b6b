/** A sentence from Python, with each "10^n" set as a power. */
export function Powers({ text }: { text: string }) {
  const parts = text.split(/10\^(-?\d+)/);
  return (
    <>
      {parts.map((part, i) =>
        i % 2 ? (
          <span key={i} class="power">
            10<span class="unseen"> to the power </span>
            <sup>{part.replace("-", "−")}</sup>
          </span>
        ) : (
          part
        ),
      )}
    </>
  );
}
