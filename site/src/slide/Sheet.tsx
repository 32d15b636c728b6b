// What a slide shows of a frame: its pictures with no controls, its result, and its settings.
import type { ComponentChildren } from "preact";
import { Picture as StoryPicture } from "../figures/story";
import type * as frames from "../frames";
import { Marked } from "../kit/Marked";
import { Panel } from "../kit/Panel";
import { Powers } from "../kit/Powers";
import { Table } from "../kit/Table";
import { Stage } from "../machine/Stage";
import { type Act, Beat } from "../machine/script";
import { Damage } from "../pictures/Damage";
import { Controls } from "../runtime/controls";
import type { Declaration, Values } from "../runtime/types";
import { Walk } from "../vocabulary/Walk";

const MOST_PIECES = 220;
const LONGEST_SETTING = 40;

interface Content {
  picture: ComponentChildren;
  said: (string | undefined)[];
  /** Controls that had no part in this frame. */
  idle?: string[];
}

function Text({
  caption,
  pieces,
  shaded = true,
}: {
  caption?: string;
  pieces: frames.Piece[];
  shaded?: boolean;
}) {
  return (
    <div>
      {caption && <p class="caption">{caption}</p>}
      <p class={shaded ? "prose shaded" : "prose"} dir="auto">
        <Marked pieces={pieces.slice(0, MOST_PIECES)} />
        {pieces.length > MOST_PIECES && " …"}
      </p>
    </div>
  );
}

const panels = (...children: ComponentChildren[]) => <div class="panels">{children}</div>;
const verdict = (data: frames.VerdictData) => [`${data.headline}.`, data.explanation, data.note];

function scene(frame: frames.StandardFrame, values: Values, { controls }: Declaration): Content {
  const unfinished = values.clock !== controls.clock?.default && frame.meanwhile;
  const picture = (
    <div class={frame.beside ? "panels beside" : "panels"}>
      {frame.panels.map((panel, i) => (
        <Panel key={i} data={panel} />
      ))}
    </div>
  );
  return { picture, said: [unfinished || frame.result] };
}

function comparison(frame: frames.Comparison, idle: string[], about?: string): Content {
  const passages = (
    <div class="panels beside">
      <Text caption="Marked" pieces={frame.marked.pieces} />
      <Text caption="Plain: the same darts and no key" pieces={frame.plain.pieces} />
    </div>
  );
  return {
    picture: panels(passages, frame.reading && <Walk data={frame.reading.walk} />),
    said: [`Marked text. ${frame.marked.verdict}.`, `Plain text. ${frame.plain.verdict}.`, about],
    idle: [...idle, "act", "step", "trials"],
  };
}

/** By view. Any other has a standard frame. */
const VIEWS: Record<string, (frame: never, values: Values, figure: Declaration) => Content> = {
  activity: (frame: frames.ActivityFrame, { test }) => ({
    picture: <Text pieces={frame.pieces} shaded={Boolean(test)} />,
    said: [frame.result],
  }),
  check: ({ answer, result, tested_for }: frames.CheckFrame, { detector }) => ({
    picture:
      answer &&
      panels(
        <Text caption={answer.page.title} pieces={answer.page.pieces} />,
        <Walk data={answer.walk} />,
      ),
    said: answer
      ? [answer.lead, ...verdict(answer.verdict), `Tested for ${tested_for.title}.`]
      : [result],
    idle: ["scheme", "page", "detector", ...(detector ? ["key", "settings"] : [])],
  }),
  classroom: (frame: frames.ClassroomFrame) => ({
    picture: <Table data={frame.table} />,
    said: [frame.result],
    idle: ["show"],
  }),
  erase: (frame: frames.EraseFrame) => ({
    picture: panels(
      <Text pieces={frame.pieces} />,
      <Damage {...frame.damage} />,
      <Walk data={frame.walk} />,
    ),
    said: [frame.result],
    idle: ["word"],
  }),
  live: (frame: frames.LiveFrame, values) => comparison(frame, Object.keys(values), frame.about),
  machine: ({ writing, readings }: frames.MachineFrame, values) => {
    const reading = readings[values.checker === "wrong" ? 1 : 0];
    const act = values.act as Act;
    const last = act === "check" ? reading.checks.length : writing.steps.length - 1;
    const position = { act, at: Math.min(Number(values.step), last), beat: Beat.done };
    return {
      picture: <Stage writing={writing} reading={reading} position={position} ahead="faint" />,
      said: verdict(reading.verdict),
      idle: ["step"],
    };
  },
  passage: (frame: frames.PassageFrame, { shade }) => ({
    picture: panels(
      <Text pieces={frame.pieces} shaded={Boolean(shade)} />,
      <Walk data={frame.walk} />,
    ),
    said: verdict(frame.verdict),
    idle: ["word"],
  }),
  simulator: (frame: frames.Comparison, { scheme }, { constants }) => {
    const { dials } = constants as frames.Dials;
    const used = dials[String(scheme)] ?? [];
    return comparison(
      frame,
      Object.values(dials)
        .flat()
        .filter((name) => !used.includes(name)),
    );
  },
  story: (frame: frames.StoryFrame, values) => {
    const shown = frame.scenes[Number(values.scene)] as frames.Scene;
    return {
      picture: <StoryPicture frame={frame} values={values as never} set={() => {}} scene={shown} />,
      said: [shown.card.map(([words]) => words).join("")],
    };
  },
};

/** "Scheme: SynthID", for each control that the frame depends on, and any other that has moved. */
function settings({ controls }: Declaration, values: Values, idle: string[]): string[] {
  return Object.values(controls).flatMap(({ name, label, kind, stops, local, default: usual }) => {
    const value = values[name];
    const unmoved = JSON.stringify(value) === JSON.stringify(usual);
    const isExtra = local || kind === "button" || (kind === "text" && !String(usual ?? ""));
    if (idle.includes(name) || (unmoved && (isExtra || typeof usual === "object"))) return [];
    if (kind === "switch") return `${label}: ${value ? "on" : "off"}`;
    if (kind === "button") return `${label}: ${value} ×`;
    const plain = typeof value === "object" ? JSON.stringify(value) : String(value);
    const shown = stops.find(([stop]) => stop === value)?.[1];
    return shown || plain.length <= LONGEST_SETTING ? `${label}:\u00a0${shown ?? plain}` : [];
  });
}

export function Sheet({
  figure,
  frame,
  values,
}: {
  figure: Declaration;
  frame: unknown;
  values: Values;
}) {
  const {
    picture,
    said,
    idle = [],
  } = (VIEWS[figure.view] ?? scene)(frame as never, values, figure);
  const controls = Object.fromEntries(
    Object.values(figure.controls).map((c) => [c.name, { ...c, value: values[c.name], set() {} }]),
  );
  return (
    <Controls.Provider value={controls}>
      <div class={`figure standard slide-picture slide-${figure.view}`}>{picture}</div>
      <div class="slide-words">
        <h1>{figure.title}</h1>
        {said.filter(Boolean).map((sentence) => (
          <p key={sentence}>
            <Powers text={sentence ?? ""} />
          </p>
        ))}
      </div>
      <div class="slide-caption">
        <p>{settings(figure, values, idle).join(" · ")}</p>
        <p>{figure.source.replace(/ ?(Nothing|What) (you|is) .*/, "")} From Lucky Words.</p>
      </div>
    </Controls.Provider>
  );
}
