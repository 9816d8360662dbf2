"""How much the readers take. Past a limit, input is refused, never cut."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Limits:
    words: int = 10_000
    document_mb: float = 25
    pdf_pages: int = 50
    zip_members: int = 5_000
    zip_mb: float = 500


DEFAULT_LIMITS = Limits()
