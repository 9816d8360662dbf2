"""The `text` format. Brackets and names mark the components, so it reads without colour."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.segment import Segment, SegmentLines
from rich.text import Text
from rich.tree import Tree

from arguscope.document import Analysis, Component, Refusal
from arguscope.report.conclusions import ADVICE, HEADING, NO_CLAIM, NO_CONCLUSION
from arguscope.report.marked_text import Block
from arguscope.report.outline import Branch, links_of, outline
from arguscope.report.passages import Passage
from arguscope.report.view import FeedbackView, View, view_of
from arguscope.report.wording import labels_of, link_words, one_line, printable

_STYLES = {
    "major_claim": "bold magenta",
    "claim": "bright_blue",
    "premise": "green",
    "sufficient": "bold green",
    "insufficient": "bold yellow",
    "unsure": "bold",
    "other_side": "red",
}
_PLAIN_PUNCTUATION = str.maketrans("‘’“”–—", "''\"\"--")
_READABLE_WIDTH = 100
_TREE_INDENT = 4


def print_analysis(result: Analysis | Refusal, console: Console) -> None:
    width = min(console.width, _READABLE_WIDTH)
    writer = _Writer(console.encoding, width)
    parts = writer.refusal(result) if isinstance(result, Refusal) else writer.analysis(result)
    for part in parts:
        lines = console.render_lines(part, console.options.update_width(width), pad=False)
        console.print(SegmentLines([*map(_unpadded, lines), []], new_lines=True))


def _unpadded(line: list[Segment]) -> list[Segment]:
    """Trees and indents pad their lines, which shows in a file or a narrower window."""
    while line and not line[-1].text.strip():
        line = line[:-1]
    return [*line[:-1], *(Segment(last.text.rstrip(), last.style) for last in line[-1:])]


class _Writer:
    """Users' words enter only through `text`, which never reads them as markup or escapes."""

    def __init__(self, encoding: str, width: int) -> None:
        self._encoding = encoding
        self._max_depth = max(0, min(8, (width - 20) // _TREE_INDENT))
        self._indent = 3 if width >= 20 else 0

    def text(self, words: str, style: str = "") -> Text:
        return Text(_encodable(printable(words), self._encoding), style, overflow="fold")

    def refusal(self, refusal: Refusal) -> Iterator[RenderableType]:
        yield Group(
            *self._origin(refusal.author, refusal.source),
            self.text(f"Not analysed: {one_line(refusal.error)}"),
        )

    def analysis(self, analysis: Analysis) -> Iterator[RenderableType]:
        view, essay = view_of(analysis), analysis.essay
        yield from self._origin(essay.author, essay.source)
        for section in view.sections:
            yield from (self._block(view, block) for block in section.blocks)
        yield Group(self._heading("Argument"), self.text(view.summary))
        yield from self._trees(view)
        yield from self._feedback(view)
        yield from self._conclusions(view)
        if essay.left_out:
            lines = (f"- {part.reason}: {one_line(part.text)}" for part in essay.left_out)
            yield Group(self._heading("Left out of the analysis"), *map(self.text, lines))
        if view.caveat:
            yield self.text(view.caveat, "dim")

    def _origin(self, author: str | None, source: str | None) -> Iterator[Text]:
        if names := [one_line(name) for name in (author, source) if name]:
            yield self.text(f"== {' | '.join(names)} ==", "bold")

    def _heading(self, words: str) -> Text:
        return self.text(f"-- {words} --", "bold")

    def _block(self, view: View, block: Block) -> Text:
        line = self.text("", "bold" if block.paragraph is None else "")
        if block.paragraph is not None:
            number = f"({block.paragraph + 1}{', continued' * block.continues}) "
            line.append(self.text(number, "dim"))
        for run in block.runs:
            if run.component is None:
                line.append(self.text(run.text))
            else:
                marked = f"[{view.titles[run.component.id]}: {run.text}]"
                line.append(self.text(marked, _style_of(run.component, view)))
        return line

    def _trees(self, view: View) -> Iterator[RenderableType]:
        """A tree for each passage, and one for what else a paragraph holds, in text order.

        A link that leaves its tree is given in words.
        """
        analysis = view.analysis
        groups: list[tuple[int, RenderableType, Sequence[Component]]] = [
            (passage.argument.start, self._passage(passage), passage.components)
            for passage in view.passages
        ]
        grouped = {component for passage in view.passages for component in passage.components}
        loose = defaultdict(list)
        for component in analysis.components:
            if component not in grouped:
                loose[analysis.essay.paragraph_at(component.start)].append(component)
        for index, parts in loose.items():
            place = "Outside the paragraphs" if index is None else f"Paragraph {index + 1}"
            groups.append((parts[0].start, self.text(place, "bold"), parts))
        links, labels = defaultdict(list), labels_of(analysis)
        for link in links_of(analysis):
            links[link.source].append(link)
        for _, heading, components in sorted(groups, key=lambda group: group[0]):
            tree = Tree(heading, guide_style="dim")
            own = [link for component in components for link in links[component.id]]
            for branch in outline(components, own, self._max_depth):
                self._grow(tree, view, labels, branch)
            yield tree

    def _passage(self, passage: Passage) -> RenderableType:
        heading = self.text("").append(self.text(f"{passage.name} ({passage.place})", "bold"))
        if passage.headline:
            style = _STYLES[passage.argument.verdict or "other_side"]
            heading.append(": ").append(self.text(passage.headline, style))
        return Group(heading, self.text(passage.why, "dim")) if passage.why else heading

    def _grow(self, tree: Tree, view: View, labels: dict[str, str], branch: Branch) -> None:
        component = branch.component
        label = self.text("").append(view.titles[component.id], _style_of(component, view))
        for words in link_words(branch.links, labels):
            label.append(f" ({words})", "dim")
        label.append(self.text(f": {one_line(view.analysis.quote(component))}"))
        node = tree.add(label)
        for child in branch.children:
            self._grow(node, view, labels, child)

    def _feedback(self, view: View) -> Iterator[RenderableType]:
        leading = [self._note(note, f"{rank}.") for rank, note in enumerate(view.first, 1)]
        if view.strength:
            leading.append(self._note(view.strength, "+ "))
        if leading:
            yield Group(self._heading("Feedback"), *leading)
        if view.folded:
            more = (self._note(note, "- ") for note in view.folded)
            yield Group(self._heading("More to consider"), *more)

    def _conclusions(self, view: View) -> Iterator[RenderableType]:
        if view.conclusions:
            yield Group(self._heading(HEADING), self.text(ADVICE, "dim"))
        for pair in view.conclusions:
            lines = [self.text(NO_CONCLUSION, "dim")]
            if pair.conclusion:
                label = self.text("Your premises point to (machine-written): ")
                lines = [label.append(self.text(pair.conclusion, "italic"))]
                for claim in pair.claims:
                    own = self.text(claim, _STYLES["claim"])
                    lines.append(self.text("You claimed: ").append(own))
                if not pair.claims:
                    lines.append(self.text(NO_CLAIM))
            heading = self.text(f"{pair.passage.name} ({pair.passage.place})", "bold")
            yield Group(heading, Padding(Group(*lines), (0, 0, 0, self._indent)))

    def _note(self, note: FeedbackView, bullet: str) -> RenderableType:
        heading = self.text(f"{bullet} ").append(self.text(note.heading, "bold"))
        if note.place:
            heading.append(f" ({note.place.words})", "dim")
        lines = [self.text(note.message)]
        if lesson := note.lesson:
            taught = (
                f"{lesson.definition} On another topic:",
                f"Before: {lesson.before}",
                f"After: {lesson.after}",
            )
            lines += (self.text(line, "dim") for line in taught)
        return Group(heading, Padding(Group(*lines), (0, 0, 0, self._indent)))


def _style_of(component: Component, view: View) -> str:
    return _STYLES["other_side" if component.id in view.other_side else component.type]


def _encodable(text: str, encoding: str) -> str:
    """The text, with the nearest spelling for each character that the terminal lacks."""
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        if len(text) > 1:
            return "".join(_encodable(character, encoding) for character in text)
        plain = unicodedata.normalize("NFKD", text.translate(_PLAIN_PUNCTUATION))
        letters = "".join(part for part in plain if not unicodedata.combining(part))
        return letters.encode("ascii", "replace").decode()
    return text
