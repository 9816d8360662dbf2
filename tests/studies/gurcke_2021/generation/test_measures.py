import math

import pytest
import torch

from arguscope.errors import InputError
from arguscope.studies.gurcke_2021.generation import overlap
from arguscope.studies.gurcke_2021.generation.bertscore import BertScorer, greedy_match
from arguscope.studies.harness.encoders import TINY, load_encoder


def test_bleu_has_the_brevity_penalty_and_its_precisions_do_not():
    scores = overlap.bleu(["towns need big parks"], ["towns need many green parks"])
    penalty = math.exp(1 - 5 / 4)
    assert scores == pytest.approx(
        {
            "bleu_precision_1": 75,
            "bleu_precision_2": 100 / 3,
            "bleu_1": 75 * penalty,
            "bleu_2": 50 * penalty,
        }
    )


def test_rouge_is_the_mean_f_of_stems():
    texts, references = ["towns need parks", ""], ["Towns need a park.", "Trains are slow."]
    assert overlap.rouge(texts, references) == pytest.approx({"rouge_1": 300 / 7, "rouge_2": 20})


@pytest.mark.parametrize(
    ("text", "copied"),
    [
        ("Buses are cheap to run.", True),
        ("Buses are cheap to run. They take cars off the road. Their exhaust is small.", True),
        ("Towns should spend more of their money on buses. Buses are cheap.", False),
        ("Towns need buses.", False),
        ("", False),
    ],
)
def test_a_text_may_copy_one_premise_or_all_in_turn(text, copied):
    premises = ["buses are cheap to run", "they take cars off the road", "their exhaust is small"]
    assert overlap.is_mostly_copied(text, premises) == copied


def test_meteor_matches_synonyms():
    if not overlap.has_wordnet():
        pytest.skip("NLTK has no WordNet here")
    # All four words match, in one chunk.
    score = overlap.meteor(["we need a car"], ["we need a auto"])["meteor"]
    assert score == pytest.approx(100 * (1 - 0.5 / 4**3))


def test_meteor_without_wordnet_gives_the_remedy(monkeypatch):
    monkeypatch.setattr(overlap, "has_wordnet", lambda: False)
    with pytest.raises(InputError, match=r"nltk\.downloader wordnet"):
        overlap.meteor(["a"], ["a"])


def test_each_token_takes_its_best_match_and_markers_are_not_scored():
    marker, a, b, c = [0.0, 0, 1], [1.0, 0, 0], [0.6, 0.8, 0], [0, 0.6, 0.8]
    text, reference = torch.tensor([marker, a, marker]), torch.tensor([marker, a, b, c, marker])
    assert greedy_match(text, reference) == pytest.approx((1, 0.8, 1.6 / 1.8))


def test_bertscore_is_rescaled_and_does_not_depend_on_padding(tmp_path):
    short, other, long = "towns need parks", "towns need trains", "parks " * 30
    for part in load_encoder(TINY, [short, other]):
        part.save_pretrained(tmp_path)
    scorer = BertScorer(str(tmp_path), layer=1, baseline=(0.2, 0.5, 0.75))
    same, empty, padded, _ = scorer.pairs([short, "", other, long], [short] * 4)
    assert same == pytest.approx((100, 100, 100), abs=1e-3)
    assert empty == pytest.approx((-25, -100, -300))
    assert padded == pytest.approx(scorer.pairs([other], [short])[0], abs=1e-3)
    assert padded[2] < 99


def test_a_missing_scoring_model_is_one_line(tmp_path):
    with pytest.raises(InputError, match=r"^BERTScore needs .* cannot be loaded .*again\.$"):
        BertScorer(str(tmp_path))
