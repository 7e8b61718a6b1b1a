from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

import isocore
from tests.support import write_corpus, write_lexicon


@pytest.fixture(autouse=True)
def cells_in_a_thread(monkeypatch):
    """A worker process takes longer to start than these studies take. The executors have tests of their own."""

    @contextmanager
    def in_a_thread(workers):
        executor = ThreadPoolExecutor(1)
        try:
            yield executor
        finally:
            executor.shutdown(cancel_futures=True)

    monkeypatch.setattr("isocore.api.study.on_this_machine", in_a_thread)


@pytest.fixture
def run(tmp_path):
    write_corpus(tmp_path / "a.txt", prefix="a"), write_corpus(tmp_path / "b.txt", prefix="b", seed=1)
    write_lexicon(tmp_path / "pairs.tsv", [(f"a{n}", f"b{n}") for n in range(200)])
    return lambda spec, out="out", **options: isocore.study(
        spec, out=tmp_path / out, data=tmp_path, workers=1, **options
    )
