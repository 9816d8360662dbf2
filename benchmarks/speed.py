"""Throughput, cold start and memory, each against a baseline from the same run.

    python benchmarks/speed.py --data DATA

Needs the [train] extra for the baselines, and an idle Unix machine. Prints JSON.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

import psutil
import torch
from transformers import AutoModel, AutoTokenizer

from arguscope import Analyzer
from arguscope.corpora.data_folder import DataFolder
from arguscope.model.runtime import Runtime
from arguscope.readers.documents import read_file

BASELINE = "FacebookAI/roberta-base"
BASELINE_BATCH = 8
COLD_STARTS = 3
ANALYZE = (sys.executable, "-m", "arguscope", "analyze")


def seconds(*command: str | Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def peak_megabytes(*command: str | Path) -> float:
    """The most resident memory that the command and its workers held together."""
    process, peak = psutil.Popen(command, stdout=subprocess.DEVNULL), 0
    while process.poll() is None:
        try:
            tree = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in tree))
        except psutil.NoSuchProcess:
            continue
        time.sleep(0.02)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return round(peak / 1e6)


def bare_pass_seconds(paths: list[Path]) -> float:
    """The forward passes alone, in batches of like length: no loading, tokenising or decoding."""
    essays = [read_file(path, verbatim=True) for path in paths]
    tokenizer, model = AutoTokenizer.from_pretrained(BASELINE), AutoModel.from_pretrained(BASELINE)
    paragraphs = [essay.quote(span) for essay in essays for span in essay.paragraphs]
    paragraphs.sort(key=lambda paragraph: len(tokenizer(paragraph).input_ids))
    batches = [
        tokenizer(paragraphs[at : at + BASELINE_BATCH], padding=True, return_tensors="pt")
        for at in range(0, len(paragraphs), BASELINE_BATCH)
    ]
    with torch.inference_mode():
        model(**batches[0])
        start = time.perf_counter()
        for batch in batches:
            model(**batch)
        return time.perf_counter() - start


def encoder_share(paths: list[Path]) -> float:
    """The share of one worker's time, from file to analysis, that goes to the encoder."""
    analyzer, encode, inside = Analyzer(threads=1), Runtime.vectors, 0.0

    def timed(*arguments):
        nonlocal inside
        start = time.perf_counter()
        vectors = encode(*arguments)
        inside += time.perf_counter() - start
        return vectors

    Runtime.vectors = timed
    start = time.perf_counter()
    list(analyzer.stream(paths))
    return inside / (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True, help="the data folder")
    parser.add_argument("--essays", type=int, default=80)
    options = parser.parse_args()
    corpora = DataFolder(options.data)
    names = corpora.forum_ids("test")[: options.essays]
    paths = [corpora.find("forum") / f"{name}.txt" for name in names]
    batch = (*ANALYZE, *paths, "--format", "jsonl")
    imports = (sys.executable, "-c", "import torch, transformers")

    starts = [(seconds(*ANALYZE, paths[0]), seconds(*imports)) for _ in range(COLD_STARTS)]
    cold_start, import_only = map(statistics.median, zip(*starts, strict=True))
    ours, bare = seconds(*batch), bare_pass_seconds(paths)
    figures = {
        "essays": len(paths),
        "cores": psutil.cpu_count(),
        "essays_per_second": len(paths) / ours,
        "roberta_base_essays_per_second": len(paths) / bare,
        "times_faster": bare / ours,
        "encoder_share": encoder_share(paths),
        "cold_start_seconds": cold_start,
        "import_torch_transformers_seconds": import_only,
        "cold_start_over_import": cold_start / import_only,
        "peak_mb_one_essay": peak_megabytes(*ANALYZE, paths[0]),
        "peak_mb_batch": peak_megabytes(*batch),
    }
    print(json.dumps({name: round(value, 2) for name, value in figures.items()}, indent=2))


if __name__ == "__main__":
    main()
