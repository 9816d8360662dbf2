from itertools import product

import pytest
import torch

from arguscope.model import labels
from arguscope.model.labels import BEGIN, END, INSIDE, OUTSIDE
from arguscope.training.batches import UNKNOWN
from arguscope.training.losses import tag_path_loss

TRUE = [BEGIN, INSIDE, END, OUTSIDE, BEGIN, END]


@pytest.mark.parametrize("length", [3, 4, 6])
def test_the_loss_of_a_tag_path_matches_brute_force_and_ignores_what_is_unknown(length):
    logits = torch.randn(2, 8, labels.TAG_COUNT, generator=torch.Generator().manual_seed(length))
    tags = torch.full((2, 8), UNKNOWN)
    tags[0, :length] = torch.tensor(TRUE[:length])

    def score(path):
        return logits[0, range(length), list(path)].sum()

    paths = product(range(labels.TAG_COUNT), repeat=length)
    allowed = [p for p in paths if labels.ALLOWED[[OUTSIDE, *p], [*p, OUTSIDE]].all()]
    expected = torch.stack([score(p) for p in allowed]).logsumexp(dim=0) - score(TRUE[:length])
    torch.testing.assert_close(tag_path_loss(logits, tags), expected)
