import "../runtime/common";
import { useState } from "preact/hooks";
import { saveFile } from "../kit/files";
import { useInView } from "../kit/useInView";
import { encode } from "../runtime/fragment";
import { isEmbed } from "../runtime/links";
import type { Session } from "../runtime/session";
import { pageFromRoot, publicRoot } from "../runtime/site";
import type { Declaration } from "../runtime/types";
import { Unpublished, useCopier } from "./Copier";
import { embedPath, fittingHeight, iframeSnippet, OFFER_MODEL } from "./snippet";

const SCANNABLE = 500; // characters in a QR code that the back of a room can still read

export default function Share({
  declaration,
  session,
}: {
  declaration: Declaration;
  session: Session;
}) {
  const { name, id, title, source, controls } = declaration;
  const [model, offerModel] = useState(false);
  const panel = useInView(true);
  const root = publicRoot();
  const state = encode(controls, session.values);
  const { copy, tell, output } = useCopier(`${state} ${model}`);
  const typed = Object.values(controls).some(
    (c) =>
      (c.kind === "text" || c.free) &&
      typeof session.values[c.name] === "string" &&
      session.values[c.name] !== c.default,
  );
  const caution = typed ? "It includes the text and any key that you typed." : "";

  const link = (base: URL, fragment: string) => {
    const page = pageFromRoot().replace(/(^|\/)index\.html$/, "$1");
    return new URL(
      isEmbed() ? embedPath(name, fragment) : `${page}#figure=${id}${fragment && `&${fragment}`}`,
      base,
    );
  };
  const copyEmbed = (base: URL) =>
    copy(
      fittingHeight(name).then((height) =>
        iframeSnippet(
          new URL(embedPath(name, encode(controls, session.values, { model })), base),
          title,
          height,
        ),
      ),
      caution,
    );
  const whole = state.length <= SCANNABLE;
  const pictureNote = `${caution}${root && !whole ? " Your text is too long for a QR code, so that opens the figure afresh." : ""}`;
  const drawn = { values: session.values, frame: session.drawn.frame };
  const draw = async (kind: "svg" | "png") => {
    tell("Drawing…");
    const { slideSvg, asPng } = await import("../slide/slide");
    const svg = await slideSvg(declaration, drawn, root && link(root, whole ? state : ""));
    return kind === "svg" ? svg : asPng(svg);
  };
  const savePicture = (kind: "svg" | "png", picture = draw(kind)) =>
    picture.then(
      (blob) => {
        saveFile(`${name}.${kind}`, blob);
        tell(`Picture downloaded. ${pictureNote}`);
      },
      (error) => tell(`The picture could not be made: ${error.message}.`),
    );
  const copyPicture = async () => {
    const picture = draw("png");
    try {
      await navigator.clipboard.write([new ClipboardItem({ "image/png": picture })]);
      tell(`Picture copied. ${pictureNote}`);
    } catch {
      await savePicture("png", picture);
    }
  };
  const download = () => {
    saveFile(`${name}.json`, JSON.stringify({ figure: name, title, source, ...drawn }, null, 1));
    tell(`Downloaded. ${caution}`);
  };
  const unsettled = session.stale || Boolean(session.problem);
  return (
    <div ref={panel} class="share">
      {!root && <Unpublished />}
      <div class="row">
        {root && (
          <>
            <button type="button" onClick={() => copy(link(root, state).href, caution)}>
              Copy link
            </button>
            <button type="button" onClick={() => copyEmbed(root)}>
              Copy embed code
            </button>
          </>
        )}
        <button type="button" disabled={unsettled} onClick={copyPicture}>
          Copy picture for slides
        </button>
        {(["svg", "png"] as const).map((kind) => (
          <button key={kind} type="button" disabled={unsettled} onClick={() => savePicture(kind)}>
            Save as {kind.toUpperCase()}
          </button>
        ))}
        <button type="button" disabled={unsettled} onClick={download}>
          Download data
        </button>
      </div>
      {root && declaration.model && (
        <label>
          <input type="checkbox" checked={model} onChange={() => offerModel(!model)} />{" "}
          {OFFER_MODEL}
        </label>
      )}
      {output}
    </div>
  );
}
