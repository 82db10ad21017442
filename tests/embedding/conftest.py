"""What the tests of the installed wheel share. .ci/embedding builds it and runs them."""

from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def root() -> Path:
    return Path(__file__).parents[2]


@pytest.fixture(scope="session")
def arithmetic(root: Path) -> bytes:
    return (root / "corpus/22/arithmetic.bc").read_bytes()


@pytest.fixture(scope="session")
def several_modules(arithmetic: bytes) -> bytes:
    """Files put end to end, which no release before 4 can hold. It is large enough to be given threads."""
    return arithmetic * (1 + (1 << 19) // len(arithmetic))
