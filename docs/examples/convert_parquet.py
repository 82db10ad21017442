"""Converts a Parquet data set that has a column of bitcode, such as ComPile, on a Dask cluster.

    python convert_parquet.py modules/ converted/ --to 14 --scheduler tcp://SCHEDULER:8786

The output has the same files, rows and columns, and one more column for each row's error. A row that cannot be
converted has null for its bitcode. Each file is one task, so both folders must be on storage that all workers share.
Files that are already in the output are skipped: to resume a run, start it again.
"""

import argparse
import sys
import uuid
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from distributed import Client, as_completed

import bcshift

ERROR_COLUMN = "bcshift_error"
# Modules can be many megabytes each, so a task holds only a few at a time.
BATCH_ROWS = 64
READ_BUFFER_BYTES = 1 << 20


def convert_value(bitcode: bytes | None, target: str) -> tuple[bytes | None, str | None]:
    """Returns the new bitcode, or why there is none."""
    if bitcode is None:
        return None, "the row has no bitcode"
    try:
        # Dask already runs a task on each core, and bcshift releases the GIL for it.
        return bcshift.convert(bitcode, to=target, threads=1).data, None
    except bcshift.Error as error:
        return None, f"{type(error).__name__}: {error}"


def convert_file(source: Path, destination: Path, column: str, target: str) -> tuple[int, int]:
    """Returns how many rows the file has, and how many of them failed."""
    reader = pq.ParquetFile(source, buffer_size=READ_BUFFER_BYTES, pre_buffer=False)
    if column not in reader.schema_arrow.names:
        raise ValueError(f"there is no column {column!r}; name one of {reader.schema_arrow.names} with --column")
    index = reader.schema_arrow.get_field_index(column)
    field = reader.schema_arrow.field(index).with_nullable(True)
    schema = reader.schema_arrow.set(index, field).append(pa.field(ERROR_COLUMN, pa.string()))

    destination.parent.mkdir(parents=True, exist_ok=True)
    # Readers of a data set ignore names that start with a dot, so an interrupted task leaves nothing for them.
    unfinished = destination.with_name(f".{uuid.uuid4()}.unfinished")
    failures = 0
    with pq.ParquetWriter(unfinished, schema, compression="zstd") as writer:
        for batch in reader.iter_batches(BATCH_ROWS):
            outputs, errors = zip(*(convert_value(value.as_py(), target) for value in batch[index]), strict=True)
            columns = [*batch.columns[:index], outputs, *batch.columns[index + 1 :], errors]
            writer.write_batch(pa.record_batch(columns, schema=schema))
            failures += outputs.count(None)
    unfinished.replace(destination)
    return reader.metadata.num_rows, failures


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source", type=lambda text: Path(text).resolve(), help="a folder of Parquet files")
    parser.add_argument("destination", type=lambda text: Path(text).resolve(), help="the folder to write")
    parser.add_argument("--to", required=True, help="the target, such as 14")
    parser.add_argument("--column", default="content", help="the column of bitcode (default: %(default)s)")
    parser.add_argument("--scheduler", help="the address of a Dask scheduler (default: start a local cluster)")
    arguments = parser.parse_args()
    if not any(arguments.source.rglob("*.parquet")):
        parser.error(f"there are no .parquet files under {arguments.source}")
    if arguments.destination.is_relative_to(arguments.source):
        parser.error("the destination must be outside the source")
    try:
        bcshift.check(b"", to=arguments.to)
    except bcshift.UsageError as error:
        parser.error(str(error))
    except bcshift.NotBitcodeError:
        pass  # The target is good: a wrong one is found before the input is looked at.
    return arguments


def main() -> int:
    arguments = parse_arguments()
    sources = sorted(path for path in arguments.source.rglob("*.parquet") if path.is_file())
    destinations = {source: arguments.destination / source.relative_to(arguments.source) for source in sources}
    pending = {source: destination for source, destination in destinations.items() if not destination.exists()}

    rows = failures = broken_files = 0
    with Client(arguments.scheduler) as client:
        tasks = client.map(
            convert_file,
            list(pending),
            list(pending.values()),
            column=arguments.column,
            target=arguments.to,
            pure=False,
        )
        source_of = dict(zip(tasks, pending, strict=True))
        for task in as_completed(tasks):
            if task.status == "finished":
                file_rows, file_failures = task.result()
                rows, failures = rows + file_rows, failures + file_failures
            else:
                print(f"{source_of[task]}: {task.exception()}", file=sys.stderr)
                broken_files += 1
    print(f"converted {rows - failures} of {rows} rows; {len(sources) - len(pending)} files were already done")
    return 1 if broken_files else 0


if __name__ == "__main__":
    sys.exit(main())
