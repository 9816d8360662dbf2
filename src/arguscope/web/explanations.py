"""The answer to "Why?", as a piece of the page."""

from dataclasses import dataclass

from fastapi.responses import HTMLResponse

from arguscope.analyzer import Analyzer
from arguscope.document import Analysis
from arguscope.feedback.why import explain
from arguscope.web.pages import render


@dataclass(frozen=True, slots=True)
class Row:
    """In whole percent, so that the figures on the page add up."""

    words: str
    percent: int | None


def render_why(
    analyzer: Analyzer, analysis: Analysis, paragraph: int, prompt: str | None
) -> HTMLResponse:
    explanation = explain(analysis, paragraph, analyzer.sufficiency_of, prompt)
    rows = [
        Row(
            analysis.essay.quote(omission.span),
            None if omission.probability is None else round(100 * omission.probability),
        )
        for omission in explanation.omissions
    ]
    percent = round(100 * explanation.probability)
    return render("why.html", explanation=explanation, percent=percent, rows=rows)
