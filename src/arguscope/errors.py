"""Errors that a user can act on. Every message names the cause and the remedy, in one line."""


class ArguscopeError(Exception):
    """The base of every error that Arguscope raises on purpose."""


class InputError(ArguscopeError):
    """An essay, annotation file or setting cannot be used."""


class AnnotationError(ArguscopeError, ValueError):
    """Annotations break an invariant of the document model."""


class BundleError(ArguscopeError):
    """A model bundle is missing, damaged or too new."""


class GeneratorError(ArguscopeError):
    """The generator of conclusions cannot be set up. No essay is at fault, so a batch stops."""


class OutputError(ArguscopeError):
    """A result cannot be written where it was asked for."""


class MissingExtraError(ArguscopeError):
    """A feature needs packages that the default install leaves out."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f"{feature} needs the [{extra}] extra. "
            f'In the Arguscope folder, run: pip install ".[{extra}]"'
        )
