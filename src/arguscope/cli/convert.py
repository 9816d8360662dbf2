def convert() -> None:
    raise NotImplementedError
