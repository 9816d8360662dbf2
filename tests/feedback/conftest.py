import pytest

from arguscope.feedback.settings import SETTINGS


@pytest.fixture(autouse=True)
def _even_settings(monkeypatch):
    """The rules are tested apart from the thresholds, which are set anew for each model."""
    for kind, settings in SETTINGS.items():
        monkeypatch.setitem(SETTINGS, kind, settings._replace(least_confidence=0.5, may_lead=True))
