"""Finds the real releases that a generator reads."""

from pathlib import Path

VERSIONS = Path(__file__).resolve().parent.parent


def installed_releases(installs: Path, oldest: str) -> list[tuple[str, Path]]:
    """Each release of versions/ that has a folder in `installs`, oldest first."""
    names = sorted((path.stem for path in VERSIONS.glob("[0-9]*.toml")), key=float)
    return [(name, installs / name) for name in names if float(name) >= float(oldest) and (installs / name).is_dir()]
