"""Words that announce a premise or a claim. The lists are ours, not the thesis's."""

import re


def _any_of(phrases: str) -> re.Pattern[str]:
    # The longest first, so that "because of" is not also counted as "because".
    ordered = sorted((phrase.strip() for phrase in phrases.split(",")), key=len, reverse=True)
    alternatives = "|".join(r"\s+".join(phrase.split()) for phrase in ordered)
    return re.compile(rf"\b(?:{alternatives})\b", re.IGNORECASE)


PREMISE = _any_of(
    """according to, after all, also, another reason, as shown by, because, because of, besides,
    considering, due to, evidence, first, firstly, for example, for instance, for one thing,
    furthermore, given that, in addition, in fact, in my experience, in particular, moreover,
    on account of, one reason, owing to, research shows, second, secondly, since, specifically,
    studies show, such as, thanks to, the reason, thirdly, to illustrate, what is more"""
)
CLAIM = _any_of(
    """accordingly, all in all, as a result, clearly, consequently, for this reason,
    for these reasons, hence, I agree, I am convinced, I believe, I disagree, I think,
    in conclusion, in my opinion, in my view, in short, in summary, it follows that,
    it is clear that, must, ought to, overall, personally, should, that is why, therefore,
    this means, this proves, this shows, thus, to conclude, to sum up, undoubtedly"""
)
