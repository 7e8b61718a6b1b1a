"""``whatif`` as a command: on the Basque help, on shuffled words, on a novel, and from a language's name."""

import lzma
import os
import random
import shlex
import sys
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from unittest.mock import patch

from benchmarks.corpora import texts
from benchmarks.counting import sample
from benchmarks.data import Data
from benchmarks.figure import Figure
from benchmarks.process import run_isocore, run_process

_CATALOGUE = (
    "languageCode,translationId,languageName,languageNameInEnglish,Redistributable,Copyright,OTbooks,NTbooks,NTverses\n"
    "luo,luo,Dholuo,Luo,True,,39,27,7957\nnde,nde,Ndebele,Ndebele,True,,0,27,7957\n"
)


def run(data: Data) -> Iterator[Figure]:
    for part in (_basque, _novel, _by_name):
        with data.empty_workspace():
            yield from part(data)


def _basque(data: Data) -> Iterator[Figure]:
    text, subject = texts(data.folder)["help eu"], data.folder / "documents" / "office-help.en.jsonl.xz"
    lists = "--train", text.lists[0], "--test", text.lists[1]
    found = run_isocore("whatif", data.unpacked("en"), text.path, *lists, "--source-text", subject)
    yield Figure("The Basque help with its English: seconds", found.seconds, at_most=60)
    first = found.report["options"][0]
    for option in (first, next(option for option in found.report["options"] if option["code"] == "same-subject")):
        *_, last = (run_isocore(*shlex.split(step)[1:]) for step in option["command"].split(" && "))
        yield Figure(f"  P@1 by the command of {option['code']}", last.report["p_at_1"], at_least=0.12)
        yield Figure("  its distance from what was said", abs(last.report["p_at_1"] - option["p_at_1"]), at_most=0)


def _novel(data: Data) -> Iterator[Figure]:
    for language in ("es", "hu"):
        text = texts(data.folder)[f"novels {language}"]
        arguments = "whatif", data.unpacked("en"), (path := sample(data, text, 500_000)), "--lexicon", text.lists[0]
        for tokens, most in ((" tokens", 10), ("500k tokens", None)):
            first = run_process(sys.executable, "-m", "isocore", *arguments, enough=lambda log: tokens in log)  # noqa: B023
            name = "the whole text's score" if most is None else f"500,000 tokens of {text}: the curve's first point"
            yield Figure(f"{name}, seconds", first.seconds, at_most=most)
        whole = run_isocore(*arguments)
        yield Figure("  all of it, seconds", whole.seconds, at_most=60)
        yield Figure("  peak MB", whole.megabytes)
        yield Figure("  its cost in text against Spanish's", whole.report["cost"]["times"])
    words = path.read_text("utf-8").split()
    random.Random(0).shuffle(words)
    path.write_text("\n".join(" ".join(words[start : start + 15]) for start in range(0, len(words), 15)), "utf-8")
    mixed = run_isocore(*arguments).report
    yield Figure(
        "Its words shuffled: options advised", sum(option["advised"] for option in mixed["options"]), at_most=0
    )
    gain = mixed["forecast"][-1]["p_at_1_fixed_test"] - mixed["curve"][-1]["p_at_1_fixed_test"]
    yield Figure("  the gain that is forecast", gain, at_most=0)


def _by_name(data: Data) -> Iterator[Figure]:
    """A folder with eBible's layout is served on loopback."""
    root = data.scratch / "mirror"
    for folder in ("corpus", "metadata"):
        (root / folder).mkdir(parents=True)
    (root / "metadata" / "translations.csv").write_text(_CATALOGUE, "utf-8")
    (root / "metadata" / "licences.tsv").write_text("ID\tLicence Type\tLicence Version\n", "utf-8")
    for name in ("eng-engwebp.txt", "luo-luo.txt", "nde-nde.txt"):
        (root / "corpus" / name).write_bytes(
            lzma.decompress((data.folder / "bibles" / "corpus" / f"{name}.xz").read_bytes())
        )
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=str(root))) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        with patch.dict(os.environ, ISOCORE_MIRROR=f"http://127.0.0.1:{server.server_port}", no_proxy="127.0.0.1"):
            for language, code in (("Ndebele", "nde"), ("Dholuo", "luo")):
                fetched = run_isocore("fetch", "--bible", language)
                found = run_isocore("whatif", "demo/en", "--documents", f"bible.{code}")
                name = f"From the name {language}: {found.report['verdict']}, a forecast and a draft, seconds"
                yield Figure(name, fetched.seconds + found.seconds, at_most=90)
                yield Figure(
                    "  of the three, those that are there",
                    sum(map(bool, map(found.report.get, ("verdict", "forecast", "draft")))),
                    at_least=3,
                )
        server.shutdown()
