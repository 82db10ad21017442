VERSION: str

def convert(
    data: bytes, target: str, settings: list[tuple[str, str]], types_from: bytes | None, container_from: bytes | None
) -> tuple[bytes, str]: ...
def check(
    data: bytes, target: str, settings: list[tuple[str, str]], types_from: bytes | None, container_from: bytes | None
) -> str: ...
def link(
    files: list[tuple[str, bytes]], target: str, settings: list[tuple[str, str]], types_from: bytes | None
) -> tuple[bytes, str]: ...
def compile(
    files: list[tuple[str, bytes]],
    arch: str,
    cuda: str | None,
    settings: list[tuple[str, str]],
    lists: tuple[list[str], list[str]],
) -> tuple[str, str, str]: ...
def info(data: bytes, release: str | None) -> str: ...
def run_command(words: list[str]) -> int: ...
