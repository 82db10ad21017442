"""docs/examples/convert_parquet.py, on a local cluster of two workers."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from distributed import LocalCluster

import bcshift

Example = Callable[..., subprocess.CompletedProcess[str]]


@pytest.fixture(scope="module")
def cluster() -> Iterator[LocalCluster]:
    with LocalCluster(host="127.0.0.1", n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster:
        assert len(cluster.workers) == 2
        yield cluster


@pytest.fixture
def example(root: Path, cluster: LocalCluster, tmp_path: Path) -> Example:
    script = root / "docs/examples/convert_parquet.py"
    words = [sys.executable, script, tmp_path / "in", tmp_path / "out", "--scheduler", cluster.scheduler_address]
    return lambda *more: subprocess.run([*words, *more], capture_output=True, text=True, timeout=200)


def write(path: Path, contents: list[bytes | None]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table({"id": range(len(contents)), "content": contents, "language": ["c"] * len(contents)}), path)


def test_each_row_gets_bitcode_or_an_error(example: Example, arithmetic: bytes, tmp_path: Path) -> None:
    write(tmp_path / "in/c/0.parquet", [arithmetic] * 70)
    write(tmp_path / "in/mixed.parquet", [arithmetic[:200], arithmetic, b"", None, arithmetic * 2])

    done = example("--to", "3.8")
    assert (done.returncode, done.stdout) == (0, "converted 71 of 75 rows; 0 files were already done\n"), done.stderr
    expected = bcshift.convert(arithmetic, to="3.8").data
    rows = [{"id": row, "content": expected, "language": "c", "bcshift_error": None} for row in range(70)]
    assert pq.read_table(tmp_path / "out/c/0.parquet").to_pylist() == rows
    mixed = pq.read_table(tmp_path / "out/mixed.parquet").to_pydict()
    assert mixed["content"] == [None, expected, None, None, None]
    causes = [error and error.split(":")[0] for error in mixed["bcshift_error"]]
    assert causes == ["MalformedError", None, "NotBitcodeError", "the row has no bitcode", "RefusedError"]


def test_a_broken_file_stops_no_other_and_a_rerun_resumes(example: Example, arithmetic: bytes, tmp_path: Path) -> None:
    write(tmp_path / "in/good.parquet", [arithmetic])
    (tmp_path / "in/broken.parquet").write_bytes(b"PAR1")

    done = example("--to", "14")
    assert done.returncode == 1 and "broken.parquet" in done.stderr
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["good.parquet"]

    write(tmp_path / "in/broken.parquet", [arithmetic] * 2)
    done = example("--to", "14")
    assert (done.returncode, done.stdout) == (0, "converted 2 of 2 rows; 1 files were already done\n")


def test_a_wrong_target_is_found_before_any_work(example: Example, arithmetic: bytes, tmp_path: Path) -> None:
    write(tmp_path / "in/0.parquet", [arithmetic])
    done = example("--to", "99")
    assert done.returncode == 2 and "99" in done.stderr
    assert not (tmp_path / "out").exists()
