import pytest


@pytest.fixture
def _even_settings():
    """Here the real settings hold."""


def test_the_sample_essays_anecdote_is_among_the_first_three(analyzer, shared):
    analysis = analyzer.analyze(shared / "forms" / "essay" / "clean.txt")
    first = [(f.kind, analysis.essay.paragraph_at(f.start)) for f in analysis.feedback[:3]]
    assert ("insufficient", 2) in first


def test_the_sample_essays_survey_suffices_and_its_anecdote_does_not(analyzer, shared):
    survey, anecdote, _ = analyzer.analyze(shared / "forms" / "essay" / "clean.txt").arguments
    assert (survey.verdict, anecdote.verdict) == ("sufficient", "insufficient")
