"""Telling a language by its commonest words."""

from collections.abc import Sequence

from isocore.core.spelling import lower

_FREQUENT, _LEAST_FOUND = 150, 4
_COMMON_WORDS = {
    "ar": "في من على إلى أن التي",
    "bg": "на да се от че за",
    "ca": "i els amb per que les",
    "cs": "se je že jako ale jsem",
    "cy": "yn y ac yr ar ei",
    "da": "og at af ikke til sig",
    "de": "und der die das nicht ist",
    "el": "και το να του της που",
    "en": "the and of to that with",
    "eo": "la kaj de estas al ke",
    "es": "el y los que del las",
    "et": "ja on ei et kui ta",
    "fa": "در به از که را این",
    "fi": "ja on ei että hän mutta",
    "fr": "le et les des est dans",
    "ga": "agus an na ar go sé",
    "gl": "e os que unha non do",
    "hbs": "je se da na su koji",
    "he": "של את על לא כי הוא",
    "hi": "के में है की और से",
    "hu": "a az és hogy nem is",
    "id": "yang dan di itu dengan untuk",
    "is": "og að í á er sem",
    "it": "il di che e non per",
    "la": "et in est non ad ut",
    "lt": "ir kad į su yra bet",
    "lv": "un ir ar no ka uz",
    "nb": "og av ikke til seg å",
    "nl": "het een van en niet dat",
    "pl": "się nie na że w jest",
    "pt": "o e os não do em",
    "ro": "și în să nu pe cu",
    "ru": "и не что он как это",
    "sk": "sa je že ako ale som",
    "sl": "je in se da ki so",
    "sq": "të dhe në që për një",
    "sv": "och att är inte som för",
    "sw": "na ya wa kwa katika ni",
    "tl": "ang ng sa mga na ay",
    "tr": "ve bir bu için ama gibi",
    "uk": "і не що він як це",
}
"""By simplemma's codes, for the larger of the languages that it has."""

_ENGLISH_GRAMMAR = """
a about above after again against all also although am among an and any are as at be because been before being between
both but by can cannot could did do does don't down each either even for from had has have having he her here hers
herself him himself his how however i if in into is it its itself just may me might more most must my myself neither
no nor not now of off on only onto or other our ours ourselves out over shall she should since so some such than that
the thee their theirs them themselves then there therefore these they this those thou though through thus thy to too
toward under unless until unto up upon us very was we were what when where whether which while who whoever whom whose
why will with within without would ye yet you your yours yourself yourselves
"""
ENGLISH_FUNCTION_WORDS = frozenset(_ENGLISH_GRAMMAR.split())


def likely_language(commonest_first: Sequence[str]) -> str | None:
    """Return the code of the language whose commonest words these are most like. A close relative may pass for it.

    >>> likely_language("der die und in den von zu das mit nicht".split()), likely_language(["kendo", "ni", "ma"])
    ('de', None)
    """
    frequent = {lower(word).replace("ş", "ș") for word in commonest_first[:_FREQUENT]}
    found = {code: len(frequent.intersection(words.split())) for code, words in _COMMON_WORDS.items()}
    best = max(found, key=found.__getitem__)
    return best if found[best] >= _LEAST_FOUND else None
