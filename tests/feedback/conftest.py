import pytest

from tests.feedback.drafts import even_settings


@pytest.fixture(autouse=True)
def _even_settings():
    with even_settings():
        yield
