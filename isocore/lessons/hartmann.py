"""A walk through Hartmann et al. (2018): a map can exist, and the search for it still fail."""

from dataclasses import replace
from functools import cache

from isocore import plots
from isocore.api.align import align
from isocore.api.explore import project
from isocore.api.for_pages.searches import recorded_game, recorded_search
from isocore.api.inspect import inspect
from isocore.core.lexicon import Lexicon
from isocore.lessons.step import Lesson, Shown, Step, recorded, study_title
from isocore.plots.components import NARROW_LETTERS, READING
from isocore.studies.hartmann import published
from isocore.studies.tables.algorithms import GAME, PAIR, AlgorithmTable
from isocore.workspace import Workspace

_STUDY = "algorithms"
_ALGORITHMS = list(reversed(published.HARTMANN_SAME_ALGORITHM))
_PARTNER = "fastText"
_OTHERS = [name for name in _ALGORITHMS if name != _PARTNER]
_STAGES = {"one vote": 0, "three votes": 2, "20 rounds of self-learning": 3, "the end": -1}
_FOUND = "The share of test words that find themselves on the other side."
_GAN_IN_THE_PAPER = "Table 1: MUSE's GAN, with refinement."

GAMES = [*((name, name) for name in _ALGORITHMS), *((name, _PARTNER) for name in _OTHERS)]
"""The pairs of algorithms whose game is recorded word by word."""


def spaces_of(source: str, target: str) -> tuple[str, str]:
    """Name two algorithms' spaces, which were trained on different halves of the novels."""
    return f"recorded/{_STUDY}/{source}-a", f"recorded/{_STUDY}/{target}-b"


def _scores(pair: tuple[str, str], method: str = GAME) -> list[float]:
    """Return the P@1 of each recorded run."""
    runs = AlgorithmTable.of(recorded(_STUDY)).runs()
    return runs["p_at_1"][(runs[PAIR] == list(pair)).all(axis=1) & (runs["method"] == method)].tolist()


@cache
def _game(source: str, target: str) -> Shown:
    game, names = recorded_game(source, target), spaces_of(source, target)
    paper = published.HARTMANN_SAME_ALGORITHM[source] if source == target else published.HARTMANN_DIFFERENT_ALGORITHMS
    return Shown(
        replace(game.motion, names=(f"{source} on one half", f"{target} on the other")),
        "One recorded game, on two halves of English novels. When the map wins, the discriminator's loss often turns "
        "upward. In the last frame, Procrustes has refined the best map on its own dictionary.",
        {
            "P@1 on frequent words": (game.p_at_1, f"{_FOUND} In this game, by a much smaller GAN than the paper's."),
            "On rarer words, in other games": (max(_scores((source, target))), "P@1 in the better of a study's two."),
        },
        {"P@1": (paper, _GAN_IN_THE_PAPER)},
        {"source": names[0], "target": names[1], "view": "Play it live"},
    )


@cache
def _supervised(algorithm: str) -> Shown:
    source, target = map(Workspace().space, spaces_of(algorithm, _PARTNER))
    result = align(source, target, lexicon=Lexicon.identical(source, target), retrieval="csls")
    (recorded_score,) = _scores((algorithm, _PARTNER), "procrustes")
    return Shown(
        plots.before_and_after(project(result)),
        "Frequent words, each joined to itself in the other space. The rotation was fitted on other words.",
        {
            "P@1, frequent words": (result.p_at_1, f"{_FOUND} Among the {len(target):,} most frequent, as drawn."),
            "P@1, rarer words": (
                recorded_score,
                "The same on the rarer test words of the games, as in the other steps.",
            ),
        },
        {"P@1": (published.HARTMANN_SUPERVISED_TO_FASTTEXT[algorithm], "Table 1: Procrustes on 5,000 seed words.")},
        {"source": source.name, "target": target.name, "retrieval": "CSLS"},
    )


@cache
def _geometry(algorithm: str) -> Shown:
    result = inspect(f"recorded/{_STUDY}/{algorithm}-a")
    meaning = "A word's inner product with the mean vector, averaged. Near 0, the words spread in all directions."
    return Shown(
        plots.mean_direction(result),
        "The vectors as trained. Far from 0, the words share a direction; a slope ties it to frequency.",
        {"Inner product with the mean": (result.raw.scores()["mean_inner_product"], f"{meaning} Frequent words only.")},
        {"Inner product with the mean": (f"{published.HARTMANN_INNER_PRODUCTS[algorithm]:.4f}", "Section 2.3.")},
        {"space": result.space.name},
    )


@cache
def _beyond(split: str) -> Shown:
    runs = AlgorithmTable.of(recorded(_STUDY), split).runs()
    means = runs[runs[PAIR[0]] != runs[PAIR[1]]].groupby("method")["p_at_1"].mean()
    titles = {"GAN": GAME, "auto": "auto", "given seeds": "procrustes"}
    meaning = f"{_FOUND} The mean over all pairs of different algorithms."
    return Shown(
        plots.algorithm_matrices(recorded(_STUDY), split=split),
        "P@1 for each algorithm against each, on the games' test words. Only Procrustes is told any translations.",
        {f"P@1, {title}": (means[method], meaning) for title, method in titles.items()},
        {"P@1, GAN": (published.HARTMANN_DIFFERENT_ALGORITHMS, _GAN_IN_THE_PAPER)},
        {"game-study": study_title(_STUDY), f"{_STUDY}.split": split},
    )


@cache
def _across(stage: str) -> Shown:
    search = recorded_search()
    topics = search.at(_STAGES[stage])
    meaning = "Under the map so far, whether it is right or not."
    return Shown(
        plots.shared_topics(topics, letters=NARROW_LETTERS),
        READING,
        {
            "Topics with a partner": (f"{topics.matching.found} of {len(topics.source)}", meaning),
            "P@1 at the end": (search.p_at_1, "The share of FreeDict's words that get a right translation, by CSLS."),
        },
        {"P@1, GAN": (published.HARTMANN_DIFFERENT_ALGORITHMS, "Table 1: two algorithms, within one language.")},
        {
            "source": "demo/en",
            "target": "demo/es",
            "view": "Watch the search",
            "search-stage": search.stages()[_STAGES[stage]],
        },
    )


LESSON = Lesson(
    "search",
    "Hartmann, Kementchedjhieva and Søgaard (2018), *Why is unsupervised alignment of English embeddings from "
    "different algorithms so hard?*",
    "The paper had 400M tokens on each side and we have 5.8M, so even our best maps score lower.",
    (
        Step(
            title="No dictionary",
            minutes=3,
            claim="A map can be found with no translations at all. One player turns the source; the other tries "
            "to tell it from the target. Try it on the easiest case: English against English, by one algorithm.",
            control="Algorithm of both sides",
            choices=_ALGORITHMS,
            task="Press Play, and find the moment at which the map wins. Does it win for every algorithm?",
            show=lambda algorithm: _game(algorithm, algorithm),
            page="adversarial",
        ),
        Step(
            title="Another algorithm",
            minutes=2,
            claim="Keep the language and the kind of text, and change only the algorithm of one side. In the "
            "paper the game is then lost every time.",
            control="Against fastText",
            choices=_OTHERS,
            task="Three of our games are lost too: colours may gather, but on the wrong islands. "
            "Find the one that is half won.",
            show=lambda algorithm: _game(algorithm, _PARTNER),
            page="adversarial",
        ),
        Step(
            title="The map exists",
            minutes=2,
            claim="Perhaps the shapes differ too much? No: given some seed words, a plain rotation joins most "
            "frequent words of the very same spaces, and some rarer ones. It is the search that fails.",
            control="Against fastText",
            choices=_OTHERS,
            task="Most games found next to nothing. Is there a pair for which the rotation does no better?",
            show=_supervised,
            page="translate",
        ),
        Step(
            title="Fingerprints",
            minutes=2,
            claim="Each algorithm spreads its vectors in its own way. That may be enough for the "
            "discriminator to tell two spaces apart, without a look at which word lies where.",
            control="Algorithm",
            choices=_ALGORITHMS,
            task="Watch the axis. Could you name the algorithm from this picture?",
            show=_geometry,
            page="spaces",
        ),
        Step(
            title="Past the paper",
            minutes=3,
            claim="The paper leaves this open. One answer: forget the distances, which carry the fingerprint, and "
            "match only the topics that every algorithm finds.",
            control="The two sides read",
            choices=["disjoint halves", "same half"],
            task="Let both sides read the very same text. Does that help the GAN?",
            show=_beyond,
            page="adversarial",
        ),
        Step(
            title="Across languages",
            minutes=3,
            claim="Now change the language, the algorithm and the corpus at once. Many topics turn up on both "
            "sides. Votes on which is which get only a few right, and self-learning on samples finds more.",
            control="The map after",
            choices=list(_STAGES),
            task="Read the rows. When do names, places and sport find the right partners?",
            show=_across,
            page="adversarial",
        ),
    ),
)
