"""The ranking study's section of the page. It has no figures of ours, as it needs raters."""

SECTION = """\
## Ranking study

**Not run**: it needs raters. Tables 5.9 and 5.10 and figures 5.3 and 5.4 have no figures of ours,
and these findings of the thesis (five raters, 100 arguments) are untested:

| Finding | The thesis's figures |
|---|---|
| Raters agree only slightly (5.9a) | mean τ 0.25, from 0.14 to 0.39 for a pair |
| They agree most on the worst conclusion (5.9b) | τ 0.48 for ranks 1 and 4, 0.06 for 1 and 2 |
| They agree more on sufficient arguments (5.10) | τ 0.31 against 0.19 |
| Generated conclusions rank with the authors' (figure 5.3) | mean rank: BART-large 2.32, \
author 2.50, BART-CNN 2.53, BART-XSum 2.55 |
| Ranks hardly depend on the class (figure 5.4) | BART-large: 2.26 if sufficient, 2.54 if not |

To run it with your own raters, after a run of the study:

```sh
arguscope study gurcke-2021 sheets RUN --data DATA --out rating
# Send each rater one sheet and instructions.txt from rating/sheets/. Keep rating/key.json.
arguscope study gurcke-2021 rankings returned/*.xlsx --key rating/key.json --out rating
```

`sheets` draws `--arguments` (100, half of them sufficient) for `--raters` (5), as XLSX or, with
`--format csv`, as CSV. Each argument has its author's claim and the out-of-fold conclusion of every
model that was fine-tuned on Full, under random codes and in another order for each rater. `--seed`
gives another draw. The conclusions come from the run's `--cache`. The sheets hold corpus text, so
the corpus's licence covers them; the key holds none. After a `reduced` run they hold three
conclusions in place of four, and only arguments of fold 0, which both generators have written.

`rankings` reads XLSX, CSV or TSV, with rows and columns in any order, and prints the tables.
`--out` also saves them as `rankings.md` and `rankings.json`. If ranks are missing, repeated or out
of range, it lists each such argument by file and code, and computes nothing.

| Measure | Rule |
|---|---|
| Agreement between raters | Kendall's τ for each argument that both ranked, averaged; a \
one-sample t-test of those values against zero. An argument with no ranks counts as skipped |
| Agreement between ranks | The thesis gives no formula. Here: τ on the two conclusions to which \
one rater gave those ranks, averaged over ordered pairs of raters and over arguments |
| Majority rank | The commonest rank. A tie goes to the rank nearer the remaining votes; if both \
are as near, to the better |
| Difference between classes | Sufficient minus insufficient, with a Mann-Whitney test (the thesis \
names no test) |
"""
