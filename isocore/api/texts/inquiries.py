"""From the texts and word lists that ``whatif`` is given to the inquiry that measures them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from isocore.api.dictionary import dictionary
from isocore.api.inputs import PathLike, corpus_name, locate_corpus, locate_documents
from isocore.api.texts.stored import usual_name
from isocore.core.display.numbers import abbreviate
from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.progress import Progress, silent
from isocore.core.space import Space
from isocore.diagnosis.guards import Lexicons
from isocore.evaluation.bli.fixed_words import FixedWords, MapRecipe
from isocore.evaluation.bli.protocol import from_train_and_test
from isocore.evaluation.lexicon_audit import oriented, sentence_finding
from isocore.evaluation.text_samples import TextSamples
from isocore.io.files import File
from isocore.studies.engine.lexicon_fit import check_fit
from isocore.studies.engine.sizes import tokens_in
from isocore.text.tokens import TokenizerName
from isocore.what_if.inquiry import Inquiry
from isocore.what_if.result import Texts
from isocore.what_if.setup import Setup
from isocore.word_alignment.bitext import Bitext
from isocore.word_alignment.lexicon import surest_links
from isocore.workspace import Workspace
from isocore.workspace.texts import sides_of

MOST_TOKENS = 20_000_000

_LEAST_SOURCE_SHARE = 0.5
_COMMONEST_WORDS = 100


@dataclass(frozen=True)
class InquiryReader:
    """How the texts are read. What it makes lasts as long as ``scratch``."""

    encoding: str
    tokenizer: TokenizerName
    normalize: str
    seed: int
    workspace: Workspace
    scratch: Path

    def read(
        self,
        source: Space,
        corpora: tuple[PathLike | None, PathLike | None],
        documents: Sequence[PathLike],
        lexicons: Lexicons,
        progress: Progress,
    ) -> Inquiry:
        """Read all that an inquiry needs. ``corpora`` are the source's text and the target's."""
        paths, parallel, sides = tuple[Path, ...](), None, list[str | None]([None, None])
        if documents:
            paths, encoding = locate_documents(documents, self.encoding, self.workspace, (source, None))
            parallel = cache(partial(Bitext.read, paths, encoding=encoding, split=self.tokenizer))
            sides[:] = self._sides(paths, parallel((source, None)))
        source_text, text = (
            side if corpus is None else str(corpus) for corpus, side in zip(corpora, sides, strict=True)
        )
        assert text
        samples, on_links = self._samples(text, progress), not lexicons.given
        if parallel and lexicons.train is None and lexicons.unsplit is None:
            linked = surest_links(parallel((source, None)), " and ".join(map(corpus_name, documents)))
            lexicons = Lexicons(linked, lexicons.test) if lexicons.test else Lexicons(unsplit=linked)
        given = tuple(oriented(lexicon, source, samples.vocabulary) for lexicon in lexicons.given)
        fixed = _fixed_words(source, samples.vocabulary, given, self.seed)
        if source_samples := source_text and self._samples(source_text):
            _check_language(source_samples, source)

        def draft() -> str:
            how: dict[str, Any] = {"tokenizer": self.tokenizer, "encoding": self.encoding, "normalize": self.normalize}
            return dictionary(source, documents=documents, seed=self.seed, workspace=self.workspace, **how).headline

        return Inquiry(
            texts=Texts(text, source_text, tuple(map(str, documents)), self.encoding, self.tokenizer),
            fixed=fixed,
            samples=samples,
            source_samples=source_samples or None,
            parallel=parallel,
            usual=Setup(MapRecipe(normalize=self.normalize)),
            draft_on_links=draft if on_links else None,
            lexicons=given,
            files=tuple(map(File.at, paths)),
        )

    def _sides(self, paths: Sequence[Path], bitext: Bitext) -> list[str]:
        """Return a parallel text's sides as ``train`` takes them. Those of one file of pairs are written out."""
        if len(paths) == 2:
            items = self.workspace.text_items().values()
            owners = (item for item in items if any(path.is_relative_to(item.folder) for path in paths))
            stored = {side.path: side.name for item in owners for side in sides_of(item)}
            return [stored.get(path, str(path)) for path in paths]
        files = [self.scratch / f"{usual_name(paths[0])}.{role}.txt" for role in ("source", "target")]
        for file, side in zip(files, (bitext.source, bitext.target), strict=True):
            file.write_text("\n".join(side.passages), self.encoding, "replace")
        return list(map(str, files))

    def _samples(self, corpus: str, progress: Progress = silent) -> TextSamples:
        path, encoding = locate_corpus(corpus, self.encoding, self.workspace)
        if (tokens := tokens_in(File.at(path), encoding, "as-is")) > MOST_TOKENS:
            raise InputError(
                f"{corpus_name(corpus)} has about {abbreviate(tokens)} tokens, and the limit here is "
                f"{abbreviate(MOST_TOKENS)}. For a larger text, run a corpus-size study."
            )
        return TextSamples.read(path, self.scratch, encoding, self.tokenizer, self.seed, progress, corpus_name(corpus))


def _fixed_words(source: Space, target: Space, given: Sequence[Lexicon], seed: int) -> FixedWords:
    """Return the seeds and the fixed test. A lone lexicon is split, whichever argument named it."""
    for lexicon in given:
        if sentences := sentence_finding(lexicon, source, target):
            raise InputError(sentences.text)
    check_fit(given[0], source, target)
    fixed = (
        FixedWords(source, given[0], given[1]) if len(given) == 2 else FixedWords.split(source, target, given[0], seed)
    )
    from_train_and_test(source, target, fixed.seeds, fixed.test)  # says why, if the text has none of either
    return fixed


def _check_language(source_text: TextSamples, source: Space) -> None:
    commonest = source_text.corpus.words[:_COMMONEST_WORDS]
    if (share := sum(source.find(word) is not None for word in commonest) / len(commonest)) < _LEAST_SOURCE_SHARE:
        raise InputError(
            f"{source.name} has only {share:.0%} of the commonest words of {source_text.corpus.name}. "
            "`source_text` must be in the source's language."
        )
