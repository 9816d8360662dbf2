"""The conclusions to be ranked, from a run's cache."""

import json

from arguscope.errors import InputError
from arguscope.studies.gurcke_2021.folds import PARTS
from arguscope.studies.gurcke_2021.generation.names import FULL, unit_name
from arguscope.studies.harness.store import Store


def out_of_fold_conclusions(store: Store) -> dict[str, dict[str, str]]:
    """By model and paragraph: the first repetition's, of the models that were tuned on Full."""
    results = store.results()
    generated: dict[str, dict[str, str]] = {}
    rows = results.facts.get("generation", {}).get("rows", ())
    for model in dict.fromkeys(row["model"] for row in rows):
        names = (f"{unit_name(model, FULL, fold)}/conclusions" for fold in range(PARTS))
        for name in filter(results.saved.__contains__, names):
            path = store.artifact_path(name, results.planned[name])
            try:
                generated.setdefault(model, {}).update(json.loads(path.read_bytes())["conclusions"])
            except FileNotFoundError:
                raise InputError(
                    f"{store.cache} lacks the text of {name}. Give the run's --cache, or run the "
                    f"study again with --only 'generation/*/full/*/conclusions' --refill-cache."
                ) from None
            except (OSError, ValueError, KeyError, TypeError):
                raise InputError(
                    f"{path} cannot be read. Delete it, and run the study again with "
                    f"--only {name} --refill-cache."
                ) from None
    if not generated:
        raise InputError(
            f"{store.folder} has no generated conclusions. "
            "Run the study gurcke-2021 there first; --only generation is enough."
        )
    return generated
