"""Each way of reading a text, at a usual length and at ten times it."""

import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import docx
from fpdf import FPDF

from luckywords import Detector
from luckywords.browser.workbench.starts import starts
from luckywords.distance import align
from luckywords.edits import Editor
from luckywords.hub import load_tokenizer
from luckywords.text.tokenizer import gpt2

from .memory import command
from .texts import prose
from .timing import OURS, Row, ms, race

SIZES, TURNS = (1000, 10_000), 3
OTHER_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def rows(more: bool) -> Iterator[Row]:
    yield from in_python()
    with TemporaryDirectory() as folder:
        yield from by_command(Path(folder))


def in_python() -> Iterator[Row]:
    detector, other = Detector("textgrain", 1), load_tokenizer(OTHER_MODEL)
    jobs: dict[str, Callable[[str], object]] = {
        "`detect` with `locate`": lambda text: detector.detect(text, locate=True),
        "`detect`, of quoted and wrapped mail": lambda text: detector.detect(_mailed(text)),
        "`detect`, under two keys": Detector("gumbel", 1, dual=0.1).detect,
        "`detect`, in another model’s tokens": Detector("synthid", 1, tokenizer=other).detect,
        "A result drawn for Jupyter": lambda text: detector.detect(text)._repr_html_(),
        "Editing a fifth, and aligning": _edited_and_aligned,
    }
    for number, (what, job) in enumerate(jobs.items()):
        times = []
        for size in SIZES:
            texts = [prose(size, 45_000 * number + size * turn) for turn in range(TURNS + 1)]
            times.append(race({OURS: job}, texts)[OURS])
        yield Row(f"Python: {what}", " and ".join(map(ms, times)))


def by_command(folder: Path) -> Iterator[Row]:
    (folder / "own.py").write_text(starts()["exercise-2"].code, "utf-8")
    for size in SIZES:
        _save(prose(size), folder / str(size))
    for what, suffix, scheme in (
        ("plain text", "txt", "textgrain"),
        ("a .docx", "docx", "textgrain"),
        ("a PDF", "pdf", "textgrain"),
        ("a scheme of your own", "txt", "own.py"),
    ):
        times = []
        for size in SIZES:
            words = ["detect", f"{size}.{suffix}", "--scheme", scheme, "--key", "1"]
            times.append(median(command(words, str(folder))[0] for _ in range(TURNS)))
        yield Row(f"The command, from cold: {what}", " and ".join(map(ms, times)))


def _mailed(text: str) -> str:
    return textwrap.fill(text, 72, initial_indent="> ", subsequent_indent="> ")


def _edited_and_aligned(text: str) -> object:
    return align(gpt2().encode(text), gpt2().encode(Editor(text).edited(0.2)))


def _save(text: str, stem: Path) -> None:
    stem.with_suffix(".txt").write_text(text, "utf-8")
    document = docx.Document()
    for paragraph in text.split("\n\n"):
        document.add_paragraph(paragraph)
    document.save(f"{stem}.docx")
    pdf = FPDF()
    pdf.set_font("Times")
    pdf.add_page()
    pdf.multi_cell(0, text=text.encode("latin-1", "replace").decode("latin-1"))
    pdf.output(f"{stem}.pdf")
