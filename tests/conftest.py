import os
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import settings

# The test models are tiny, and torch's threads spin for each other on a busy machine.
os.environ["OMP_NUM_THREADS"] = "1"
# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared():
    """The corpora and sample files, which may not be redistributed."""
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("the corpora are not in ../shared")
    return folder


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture(scope="session")
def analyzer():
    from arguscope import Analyzer

    return Analyzer()


@pytest.fixture(autouse=True)
def one_torch_thread():
    """A study that a test ran in this process may have asked for every core."""
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)
