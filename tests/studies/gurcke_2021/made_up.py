"""A small data folder laid out like the published corpora, with essays made from a pattern."""

import random

TOPICS = ["libraries", "bicycles", "gardens", "museums", "night trains", "choirs", "markets"]
GAINS = ["save money", "bring neighbours together", "teach patience", "keep people healthy"]
PLACES = ["Lyon", "Accra", "Osaka", "Quito", "Perth", "Tartu", "Leeds", "Pune", "Cork", "Graz"]
ESSAYS = 20


def write_essay(folder, name, paragraphs):
    """A paragraph is a list of plain text and of (label, text) or (label, text, target) parts.

    A target counts the components of the paragraph from 0.
    """
    text, lines, count = f"On {name}\n\n", [], 0
    for paragraph in paragraphs:
        first = count + 1
        for part in paragraph:
            if isinstance(part, tuple):
                label, part, *target = part
                count += 1
                lines.append(f"T{count}\t{label} {len(text)} {len(text) + len(part)}\t{part}")
                if label == "Claim":
                    lines.append(f"A{count}\tStance T{count} For")
                if target:
                    lines.append(f"R{count}\tsupports Arg1:T{count} Arg2:T{first + target[0]}")
            text += part
        text += "\n"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.txt").write_text(text)
    (folder / f"{name}.ann").write_text("\n".join(lines) + "\n")


def write_labels(folder, labels):
    """`labels` maps (essay number, paragraph) to whether it is sufficient."""
    (folder / "sufficiency").mkdir(parents=True, exist_ok=True)
    rows = [f"{e}\t{p}\t-\t{'' if good else 'insufficient'}" for (e, p), good in labels.items()]
    header = "ESSAY\tARGUMENT\tTEXT\tANNOTATION"
    (folder / "sufficiency/data-tokenized.tsv").write_text("\r".join([header, *rows]))
    rounds = [random.Random(seed).sample(list(labels), len(labels)) for seed in (1, 2)]
    lines = []
    for essay, paragraph in labels:
        tenths = [order.index((essay, paragraph)) % 10 for order in rounds]
        sides = [
            "TEST" if tenth // 2 == part else "DEV" if tenth == (2 * part + 2) % 10 else "TRAIN"
            for tenth in tenths
            for part in range(5)
        ]
        lines.append("\t".join([f"essay{essay:03}_{paragraph}", *sides]))
    (folder / "sufficiency/data-splitting.tsv").write_text("\n".join(lines))


def write_data(folder):
    """Full has 41 arguments and Sub 40. The last essay repeats the first one's two."""
    labels = {}
    for number in range(1, ESSAYS + 1):
        kind = (number - 1) % (ESSAYS - 1)
        topic, gain, place = TOPICS[kind % 7], GAINS[kind % 4], PLACES[kind % 10]
        paragraphs = [
            ["I think that ", ("MajorClaim", f"towns need {topic}"), "."],
            [
                "First, ",
                ("Claim", f"{topic} {gain}"),
                ". ",
                ("Premise", f"Surveys of many towns like {place} show that {topic} {gain}", 0),
                ". However, " if kind % 3 else ". Also, ",
                ("Premise", "they cost little to run", 0),
                ".",
            ],
            [
                ("Claim", f"Everyone loves {topic}"),
                ". For example, ",
                ("Premise", f"my aunt in {place} says that they {gain}", 0),
                ".",
            ],
        ]
        labels |= {(number, 1): True, (number, 2): False}
        if number == 2:
            paragraphs.append([("Claim", "They are pretty"), " and ", ("Claim", "they last"), "."])
            labels[number, 3] = True
        write_essay(folder / "aae2/brat-project-final", f"essay{number:03}", paragraphs)
    write_labels(folder, labels)
    return folder
