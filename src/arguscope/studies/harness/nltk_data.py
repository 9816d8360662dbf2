"""What to tell a user whose NLTK will not load one of its data packages."""


def how_to_get(package: str) -> str:
    return (
        f"Run `python -m nltk.downloader {package}`, or copy conda-forge's nltk_data folder and "
        "set NLTK_DATA to the copy. NLTK refuses files that are hard links, as conda's own are, "
        "or that other accounts can write (`chmod -R go-w` mends that)."
    )
