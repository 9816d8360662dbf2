"""A trained network, packed into a bundle that appears whole or not at all."""

from dataclasses import asdict, replace

from arguscope.analyzer import Analyzer
from arguscope.evaluation.scoring import score_model
from arguscope.files import Output, file_hash
from arguscope.model import bundle, labels
from arguscope.model.bundle import Bundle, Manifest, fingerprint, write_manifest
from arguscope.model.calibration import Calibration, Decoding
from arguscope.model.encoding import TextEncoder
from arguscope.model.essay_model import EssayModel
from arguscope.training.batches import sample_batches
from arguscope.training.calibration import calibrate
from arguscope.training.dataset import Dataset
from arguscope.training.export import export_graphs
from arguscope.training.network import Network
from arguscope.training.recipe import DEFAULT_LICENCE, RECIPE, Recipe
from arguscope.training.smoothing import input_shrinks

# Paths say nothing on another machine, and the rest stand elsewhere in the manifest.
_NOT_RECORDED = {"name", "version", "licence", "encoder", "data", "credit", "decoding", "unsure"}
_NOT_RECORDED |= {"from_model", "teacher"}


def pack(
    network: Network,
    encoder: TextEncoder,
    recipe: Recipe,
    dataset: Dataset,
    out: Output,
    parent: Bundle | None = None,
    *,
    int8: bool = True,
) -> Manifest:
    """Export, then calibrate and score the exported graphs, which are what users run.

    `parent` is the bundle that training went on from. Its settings hold unless others are given.
    """
    with out.folder() as draft:
        sample = sample_batches(encoder, dataset.pools["annotated"])
        shrinks = input_shrinks(network, sample) if int8 else None
        export_graphs(network, draft, shrinks, recipe.relevance_shift)
        encoder.tokenizer.save(str(draft / bundle.TOKENIZER), pretty=False)
        seen = {fingerprint(e.body.text) for pool in dataset.pools.values() for e in pool}
        seen |= parent.fingerprints if parent else set()
        (draft / bundle.FINGERPRINTS).write_bytes("".join(f"{s}\n" for s in sorted(seen)).encode())
        inherited = parent.manifest if parent and parent.manifest.format > 1 else None
        manifest = Manifest(
            name=recipe.name,
            version=recipe.version,
            licence=recipe.licence or (parent.manifest.licence if parent else DEFAULT_LICENCE),
            encoder=parent.manifest.encoder if parent else recipe.encoder,
            precision="int8" if int8 else "fp32",
            windowing=encoder.windowing,
            calibration=inherited.calibration if inherited else None,
            sha256={p: file_hash(draft / p) for p in bundle.PARTS_BY_FORMAT[bundle.FORMAT_VERSION]},
            review_calibration=inherited.review_calibration if inherited else None,
            reads_prompts=bool(inherited and inherited.reads_prompts)
            or any(stage.variation.wrong_prompt for stage in recipe.stages),
            links_far=bool(inherited and inherited.links_far) or dataset.teaches_far_links(),
            decoding=recipe.decoding or (inherited.decoding if inherited else Decoding()),
            architecture=asdict(network.encoder.config),
            training_data=dataset.summary(recipe.credit)
            + (parent.manifest.training_data if parent else []),
            recipe=RECIPE.dump_python(recipe, mode="json", exclude=_NOT_RECORDED),
        )
        manifest = _calibrated(Bundle(draft, manifest), recipe, dataset)
        write_manifest(draft, manifest)
        if dataset.development:
            scores = score_model(Analyzer(draft), dataset.development, split="dev")
            development = {name: asdict(score) for name, score in scores.items()}
            manifest = replace(manifest, scores={"development": development})
            write_manifest(draft, manifest)
    return manifest


def _calibrated(draft: Bundle, recipe: Recipe, dataset: Dataset) -> Manifest:
    model, manifest = EssayModel(draft), draft.manifest
    if dataset.teaches(labels.ENOUGH):
        labelled = [
            (
                gold.essay,
                [
                    (a.span, p >= 0.5)
                    for a in gold.arguments
                    if (p := a.local_sufficiency) is not None
                ],
            )
            for gold in dataset.development.values()
        ]
        fitted = calibrate(model, labelled, manifest.calibration or Calibration(), local=True)
        manifest = replace(manifest, calibration=fitted)
    if dataset.teaches(labels.SOUND):
        reviewed = [
            (essay, [(passage.span, not passage.faults) for passage in review.passages])
            for essay, review in dataset.reviewed_development
        ]
        fitted = calibrate(
            model, reviewed, manifest.review_calibration or Calibration(), local=False
        )
        if recipe.unsure:
            fitted = replace(fitted, unsure_from=recipe.unsure[0], unsure_to=recipe.unsure[1])
        manifest = replace(manifest, review_calibration=fitted)
    return manifest
