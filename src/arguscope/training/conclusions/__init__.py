"""Fine-tuning any BART to write a claim from its premises.

bart = Bart.load("facebook/bart-base", template="{premises}")
fine_tune(bart, pairs, Tuning(rank=None, learning_rate=3e-5), development=held_out)
bart.generate([pair.premises for pair in test], beam=4, max_tokens=70)
"""

from arguscope.training.conclusions.bart import Bart
from arguscope.training.conclusions.pairs import Pair, pairs_in
from arguscope.training.conclusions.tuning import Tuning, fine_tune, mean_loss

__all__ = ["Bart", "Pair", "Tuning", "fine_tune", "mean_loss", "pairs_in"]
