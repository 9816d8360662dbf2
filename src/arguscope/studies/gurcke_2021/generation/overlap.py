"""Word overlap between generated texts and their references, on a scale of 0 to 100."""

from collections.abc import Sequence
from statistics import fmean

from nltk.corpus import wordnet
from nltk.translate.meteor_score import single_meteor_score
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu.metrics.bleu import BLEU

from arguscope.document import Span
from arguscope.errors import InputError
from arguscope.studies.harness.nltk_data import how_to_get
from arguscope.studies.harness.sentences import sentences_in
from arguscope.studies.product import is_near_copy, words_of

NO_WORDNET = f"METEOR needs WordNet, which NLTK cannot find or refuses. {how_to_get('wordnet')}"


def bleu(texts: Sequence[str], references: Sequence[str]) -> dict[str, float]:
    """Corpus BLEU up to unigrams and up to bigrams, and the two precisions that it is made of."""
    scores = {}
    for order in (1, 2):
        metric = BLEU(max_ngram_order=order, smooth_method="none", force=True)
        result = metric.corpus_score(texts, [references])
        scores[f"bleu_{order}"] = result.score
        scores[f"bleu_precision_{order}"] = result.precisions[-1]
    return scores


def rouge(texts: Sequence[str], references: Sequence[str]) -> dict[str, float]:
    """The mean F of ROUGE-1 and of ROUGE-2, on stems."""
    scorer = RougeScorer(["rouge1", "rouge2"], use_stemmer=True)
    pairs = [scorer.score(*pair) for pair in zip(references, texts, strict=True)]
    return {
        f"rouge_{order}": 100 * fmean(pair[f"rouge{order}"].fmeasure for pair in pairs)
        for order in (1, 2)
    }


def is_mostly_copied(text: str, premises: Sequence[str]) -> bool:
    """Sentence by sentence, as a text that repeats every premise is a near copy of none."""
    if not text:
        return False
    sentences = [text[s.start : s.end] for s in sentences_in(text, Span(0, len(text)))]
    copied = sum(len(words_of(s)) for s in sentences if is_near_copy(s, premises))
    return 2 * copied > len(words_of(text))


def has_wordnet() -> bool:
    try:
        wordnet.ensure_loaded()
    except (LookupError, PermissionError):
        return False
    return True


def meteor(texts: Sequence[str], references: Sequence[str]) -> dict[str, float]:
    """The mean METEOR, with words split at white space."""
    if not has_wordnet():
        raise InputError(NO_WORDNET)
    pairs = zip(references, texts, strict=True)
    return {"meteor": 100 * fmean(single_meteor_score(r.split(), t.split()) for r, t in pairs)}
