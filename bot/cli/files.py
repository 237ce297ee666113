"""Reading with a limit, and writing whole or not at all."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cli.terminal import BadInput


def read(path: Path, limit: int) -> bytes:
    """One byte past `limit` at most, which is enough for the parser to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None


def check_distinct(inputs: Sequence[Path], *outputs: Path | None) -> None:
    """No output may land on an input, or on another output."""
    taken = set(map(os.path.realpath, inputs))
    for output in filter(None, outputs):
        if os.path.realpath(output) in taken:
            raise BadInput(f"Writing {output} would overwrite a file in use. Choose another name.")
        taken.add(os.path.realpath(output))


def write(contents: Mapping[Path, bytes]) -> None:
    """Nothing is replaced until every file has been written."""
    with ExitStack() as stack:
        for path, content in contents.items():
            stack.enter_context(replacing(path)).write_bytes(content)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes `path`'s place if the block succeeds."""
    target = Path(os.path.realpath(path))
    try:
        if path.exists() and not path.is_file():
            raise BadInput(f"Cannot write {path}: it is a folder or a device. Name a file.")
        # `bot.admin.store.backups.unfinished` knows these names, to clear up after a kill.
        with TemporaryDirectory(prefix=".racetrack-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            yield draft
            draft.replace(target)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from None
