"""A walk through Vulić et al. (2020): what looks like a distant language is often only little text."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from isocore import plots
from isocore.api.align import align
from isocore.api.explore import motion, project
from isocore.api.for_pages.dictionaries import recorded_draft
from isocore.api.measure import measure
from isocore.core.display.numbers import abbreviate
from isocore.core.lexicon import Lexicon
from isocore.evaluation.bli.result import AlignResult
from isocore.lessons.step import Controls, Lesson, Number, Shown, Step, recorded, study_title
from isocore.measures import SCORES
from isocore.measures.projection import Projection
from isocore.studies.tables.columns import STUDY_MEASURES
from isocore.studies.tables.text_curves import (
    CURVES_READING,
    TESTAMENTS_READING,
    by_word_forms,
    cost_in_text,
    curves_in,
)
from isocore.studies.tables.topics import TopicTable
from isocore.studies.vulic import published
from isocore.studies.vulic.text_curves import COMPARED_SEEDS
from isocore.workspace import Workspace

_ENGLISH = "recorded/es-size/source"
_SPANISH = {"500k": "recorded/es-size/target-seed0-sample500k", "8.7M": "recorded/es-size/target-seed0"}
_SNAPSHOTS = {
    label: f"recorded/es-duration/target-seed0-{label}" for label in ("100k", "300k", "1M", "3M", "10M", "20M")
}
_SNAPSHOTS["43M"] = "recorded/es-duration/target-seed0"
_WHOLE_RUN = "The whole run"
_LEXICON = "demo/en-es"
_SEEDS = {"All": None, "250": 250, "100": 100}
_BINS = {"Frequent": 1, "Middling": 3, "Rare": 4}  # places among a study's bins, of which the first is all words
_DRAFT_VIEWS = {"Evidence": plots.draft_evidence, "Precision": plots.draft_precision}
_TOPICS = {
    "Basque": "Spanish against Basque, office help",
    "Galician": "Spanish against Galician, office help",
    "Tamil": "Bengali against Tamil, Bible",
}
_LANGUAGE_VIEWS = "Novels", "On one curve", "New Testaments"
_PERFECT = 0.99
_MRR = (
    "Mean reciprocal rank: 1 if a translation comes first, ½ if second, and so on. As in the paper, each listed pair "
    "counts, and one that a space lacks is left out."
)


def _pair(spanish: str) -> dict[str, str]:
    return {"source": _ENGLISH, "target": spanish, "lexicon": _LEXICON}


def _tested_pairs(result: AlignResult) -> set[tuple[str, str]]:
    rows = (pair for fold in result.protocol.folds for pair in zip(fold.test.source, fold.test.target, strict=True))
    return {(result.source.words[source], result.target.words[target]) for source, target in rows}


def _pictures_of_the_same_pairs(results: list[AlignResult]) -> Iterator[Projection]:
    """Project, under each map, the pairs that all of the results were tested on."""
    shared = Lexicon(tuple(sorted(set.intersection(*map(_tested_pairs, results)))))
    for result in results:
        rows = shared.resolve(result.source, result.target).pairs
        yield project(replace(result, ranking=None, protocol=replace(result.protocol, seeds=rows)), pairs=120)


@cache
def _small_and_large(seeds: str) -> Shown:
    english, small, large = map(Workspace().space, (_ENGLISH, *_SPANISH.values()))
    results = [align(english, spanish, lexicon=_LEXICON, seed_pairs=_SEEDS[seeds]) for spanish in (small, large)]
    left, right = _pictures_of_the_same_pairs(results)
    both = replace(right, names=("English", "Spanish"), before=left.after)
    quechua = published.VULIC_TABLE_2[0]
    return Shown(
        plots.before_and_after(both, titles=[f"Spanish from {size} tokens" for size in _SPANISH]),
        "English words joined to their Spanish translations after the best rotation. Short lines mean alike shapes.",
        {
            f"MRR per pair, {size} tokens": (result.mrr_per_pair, _MRR)
            for size, result in zip(_SPANISH, results, strict=True)
        },
        {
            "MRR, 409k tokens": (quechua.large_scores[1], "Table 2: Spanish with as much text as Quechua has."),
            "MRR, all Wikipedia": (quechua.large_scores[0], "Table 2: the same lexicon, and all the text."),
        },
        _pair(_SPANISH["500k"]) | {"seeds": seeds},
    )


@cache
def _shapes(tokens: str) -> Shown:
    paper: dict[str, Number] = {
        "RSIM at the end": (published.VULIC_RSIM, "Table 3: frequent words, after 15 epochs on Wikipedia.")
    }
    if tokens == _WHOLE_RUN:
        frames = {f"After {label} tokens": (_ENGLISH, name) for label, name in _SNAPSHOTS.items()}
        moved = replace(motion(frames, lexicon=_LEXICON), names=("English", "Spanish"))
        return Shown(
            moved,
            "In each frame, every Spanish word is placed by the best rotation that was fitted without it.",
            {"RSIM at the end": (moved.lines[0].y[-1], SCORES["rsim"].meaning)},
            paper,
            _pair(_SNAPSHOTS["43M"]) | {"list": "All the words"},
        )
    result = measure(_ENGLISH, _SNAPSHOTS[tokens], lexicon=_LEXICON, only=["rsim"])
    figure = plots.rsim_scatter(result).update_xaxes(title_text="Cosine of two English words", range=[-0.6, 1])
    return Shown(
        figure.update_yaxes(title_text="Cosine of their translations", range=[-1, 1]),
        "Each point is two words. If Spanish were English turned round, all would lie on the dashed line.",
        {
            f"RSIM after {tokens} tokens": (
                result.rsim,
                "The correlation over all pairs of words, of which this cloud is a sample.",
            )
        },
        paper,
        _pair(_SNAPSHOTS[tokens]) | {"list": "All the words"},
    )


def _curve(name: str, words: str, score: str) -> tuple[dict[str, Any], np.ndarray, np.ndarray]:
    """Return a frequency bin as a condition, and its tokens and mean MRR at each point."""
    study = recorded(name)
    where = {"bin": study.conditions["bin"][_BINS[words]], "seed_pairs": max(study.conditions["seed_pairs"])}
    rows = study.select(None, where).dropna(subset="value")
    points = rows[rows["measure"] == score].groupby("point")[["tokens", "value"]].mean()
    return where, points["tokens"].to_numpy(float), points["value"].to_numpy()


def _curves_page(name: str, measures: list[str], where: dict[str, Any]) -> Controls:
    """Return the controls with which the Learning curves page draws a step's curves."""
    titles = [STUDY_MEASURES[measure].title for measure in measures]
    lines = {f"{name}.lines": "Method, seed pairs", f"{name}.bin": where["bin"]}
    return {"study": study_title(name), f"{name}.measures": titles, **lines}


@cache
def _more_text(words: str) -> Shown:
    where, _, scores = _curve("es-size", words, "mrr_per_pair")
    return Shown(
        plots.learning_curves(recorded("es-size"), ["mrr_per_pair"], where=where).update_yaxes(range=[0, 0.4]),
        f"English words ranked {where['bin']}. Dotted uprights mark the languages with a Wikipedia of that size.",
        {f"MRR per pair, {words.lower()} words": (scores[-1], f"{_MRR} VecMap from 5,000 pairs, on all the text.")},
        {"MRR, all Wikipedia": (published.VULIC_MRR_BY_FREQUENCY[words], "Table 3: VecMap from 5,000 pairs.")},
        _curves_page("es-size", ["mrr_per_pair"], where),
    )


@cache
def _one_language(words: str) -> Shown:
    where, tokens, scores = _curve("en-en-duration", words, "mrr_per_pair")
    needed = abbreviate(tokens[scores >= _PERFECT][0]) if scores.max() >= _PERFECT else None
    return Shown(
        plots.learning_curves(recorded("en-en-duration"), ["mrr_per_pair", "rsim_shared"], lines="method", where=where),
        f"English in training against finished English, for the words ranked {where['bin']}.",
        {"Tokens until nearly all is right": (needed, f"The first snapshot with an MRR of {_PERFECT}.")},
        {
            "Tokens until all is right": (
                abbreviate(published.VULIC_TOKENS_TO_ALIGN_ENGLISH[words]),
                "Section 4.4. Its vocabulary is far larger, so each word has more rivals.",
            )
        },
        _curves_page("en-en-duration", ["mrr_per_pair", "rsim_shared"], where),
    )


@cache
def _preprocessing(name: str) -> Shown:
    settings = {"gh_words": 2_000}
    result = measure(_ENGLISH, _SNAPSHOTS["3M"], only=["gh"], normalize=name, settings=settings)
    return Shown(
        plots.merge_diagram(result).update_xaxes(ticktext=["Finished English", "Early Spanish"]),
        "Grow a ball around every word: a point marks two clusters touching. Alike spaces have level lines.",
        {"GH after 3M tokens": (result.gh, "The costliest match, drawn bold. Lower is more alike.")},
        {"GH after 100M tokens": (published.VULIC_EARLY_GH[name], "Table 4: its earliest Spanish snapshot.")},
        _pair(_SNAPSHOTS["3M"]) | {"normalize": name, "gh-words": str(settings["gh_words"])},
    )


@cache
def _topics(language: str) -> Shown:
    study = recorded("topics")
    table = next(table for table in TopicTable.all_in(study.table) if table.title == _TOPICS[language])
    assert table.published is not None
    ours, paper = table.estimates("gap"), np.subtract(table.published.large_scores, table.published.small_scores)
    ends = {"Gap, all text": 0, "Gap, all controls": -1}
    meaning = f"MRR per pair into {table.languages[0]} less that into {table.languages[1]}."
    return Shown(
        plots.topic_gaps(study, table.title),
        f"{table.title}. {' '.join(table.readings()[:-1])}",
        {title: (ours[published.CONDITIONS[place]].value, meaning) for title, place in ends.items()},
        {title: (float(paper[place]), f"Table 2: {meaning}") for title, place in ends.items()},
        {"study": study_title("topics"), "topics.comparison": table.title},
    )


@cache
def _data_or_language(view: str) -> Shown:
    paper: dict[str, Number] = {
        "Cost in text": ("not measured", "The paper compares languages at one size, in Table 2.")
    }
    if view == _LANGUAGE_VIEWS[-1]:
        rows = by_word_forms(recorded("testaments").table).sort_values("word_forms")
        meaning = f"P@1 against English from the same book, with {COMPARED_SEEDS} seed pairs."
        ends = {
            f"{row.language}, {row.word_forms:,.0f} forms": (row.value, meaning)
            for row in rows.iloc[[0, -1]].itertuples()
        }
        figure = plots.score_by_word_forms(recorded("testaments"))
        return Shown(figure, TESTAMENTS_READING, ends, paper, {"study": study_title("testaments")})
    (_, spanish), *others = curves_in(recorded("novels").table).items()
    meaning = "How many times Spanish's text it needs for the same score."
    costs = {f"{language}'s cost": (f"{cost_in_text(curve, spanish)}×", meaning) for language, curve in others}
    figure = plots.language_curves(recorded("novels"), shifted=view != _LANGUAGE_VIEWS[0])
    return Shown(figure, CURVES_READING, {**costs}, paper, {"study": study_title("novels")})


def _translated_anyway(view: str) -> Shown:
    draft = recorded_draft()
    ours = {"Draft": draft.p_at_1, "Map alone": draft.baseline_p_at_1}
    return Shown(
        _DRAFT_VIEWS[view](draft),
        f"English into Spanish from 250,000 tokens. {draft.headline}",
        {title: (value, "P@1 on held-out seeds. The map is VecMap with CSLS.") for title, value in ours.items()},
        {"Draft": ("not tried", "The paper translates by a map alone.")},
        {"view": "Precision and evidence"},
    )


LESSON = Lesson(
    "data",
    "Vulić, Ruder and Søgaard (2020), *Are All Good Word Vector Spaces Isomorphic?*",
    "The paper had whole Wikipedias and we have a shelf of novels, so compare directions and not heights.",
    (
        Step(
            title="Small and large Spanish",
            minutes=3,
            claim="Quechua aligns badly with English, and Spanish well. Is Quechua too different? Give Spanish about "
            "as little text as Quechua has, and it aligns badly too. The language is the same on both sides below.",
            control="Seed pairs",
            choices=list(_SEEDS),
            task="Take seed pairs away. Which does more harm, few translations or little text?",
            show=_small_and_large,
            page="translate",
        ),
        Step(
            title="Shapes grow alike",
            minutes=3,
            claim="Two spaces are isomorphic if words that are close in one have close translations in the other. "
            "Nothing in training asks for that, and yet it emerges as training goes on.",
            control="Spanish tokens read",
            choices=[_WHOLE_RUN, "100k", "3M", "43M"],
            task="Press Play. When do the colours gather? Then compare the cosines early and late.",
            show=_shapes,
            page="neighbourhoods",
        ),
        Step(
            title="More text",
            minutes=3,
            claim="Translation improves with the corpus. Many languages have a Wikipedia no larger than these "
            "samples, and their published vectors inherit that.",
            control="Words",
            choices=list(_BINS),
            task="Go to the rare words. Does self-learning, drawn dotted, rescue them?",
            show=_more_text,
            page="learning_curves",
        ),
        Step(
            title="English against English",
            minutes=3,
            claim="If grammar were the only obstacle, a language would always align with itself. It does not: "
            "English that was trained too briefly cannot even find its own words.",
            control="Words",
            choices=list(published.VULIC_TOKENS_TO_ALIGN_ENGLISH),
            task="Find where MRR comes close to 1. Has RSIM stopped rising there?",
            show=_one_language,
            page="learning_curves",
        ),
        Step(
            title="Preprocessing",
            minutes=3,
            claim="Some of the difference in shape is only scale and offset. Giving every vector length 1 and "
            "moving their mean to 0 removes that part. It is not free: late in training, centring can lower RSIM.",
            control="Preprocessing",
            choices=list(published.VULIC_EARLY_GH),
            task="Turn the preprocessing on, and watch the axis as well as the lines.",
            show=_preprocessing,
            page="persistence",
        ),
        Step(
            title="Topics and endings",
            minutes=3,
            claim="Give two languages equal text, then the same documents, then strip their inflections. In the "
            "paper most of the gap closes, and only the rest can be put down to the languages.",
            control="The smaller language",
            choices=list(_TOPICS),
            task="Our corpora are tiny and already matched. Which whiskers cross 0, and so show only noise?",
            show=_topics,
            page="learning_curves",
        ),
        Step(
            title="The data or the language?",
            minutes=3,
            claim="Both. A language with more word forms meets each of them less often, so it needs more text for the "
            "same score. But its curve rises much as the others do: the language sets a price in text.",
            control="Show",
            choices=_LANGUAGE_VIEWS,
            task="Lay the novels on one curve. Then give 19 languages the same book: who does worst?",
            show=_data_or_language,
            page="learning_curves",
        ),
        Step(
            title="Translate anyway",
            minutes=3,
            claim="With little text the spaces are not isomorphic, and a map translates next to nothing. But a map is "
            "not the only evidence. Word forms and spelling need no shared shape, and a draft weighs them all.",
            control="Show",
            choices=list(_DRAFT_VIEWS),
            task="Which evidence would be missed most? Which would be left for Bengali?",
            show=_translated_anyway,
            page="dictionary",
        ),
    ),
)
