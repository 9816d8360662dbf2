import httpx
import pytest

from tests.feedback.drafts import even_settings
from tests.web.scripted import Scripted
from tests.web.serving import serving


@pytest.fixture(scope="module")
def _scripted(analyzer):
    return Scripted(analyzer)


@pytest.fixture(scope="module")
def address(_scripted):
    with even_settings(), serving(_scripted) as address:
        yield address


@pytest.fixture
def held_back(_scripted):
    """Essays with "slow" in their source wait until this event is set."""
    _scripted.go.clear()
    yield _scripted.go
    _scripted.go.set()


@pytest.fixture
def client(address):
    with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture
def example(examples):
    return (examples / "school-start.txt").read_text("utf-8")
