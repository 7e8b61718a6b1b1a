"""The pair of spaces chosen in the sidebar, with its lexicon and preprocessing."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, TypeVar

import streamlit as st

from isocore.alignment import METHODS
from isocore.api.align import align
from isocore.api.check import check
from isocore.api.library import best_lexicon
from isocore.api.measure import measure
from isocore.core.display.plurals import counted
from isocore.core.display.titles import space_title
from isocore.core.errors import InputError
from isocore.core.lexicon import SPELLED_ALIKE_NAME, Lexicon
from isocore.core.normalize import DEFAULT_NORMALIZATION, NORMALIZATIONS
from isocore.core.space import Space
from isocore.diagnosis.evidence import are_one_language
from isocore.diagnosis.result import CheckResult
from isocore.evaluation.bli.result import AlignResult
from isocore.evaluation.lexicon_audit import fitting_pairs, oriented
from isocore.lessons import sandbox
from isocore.measures.measure import LEAST_WORDS
from isocore.measures.result import MeasureResult
from isocore.ui.shell import figures, state, text, work
from isocore.workspace import Workspace

T = TypeVar("T")

# A stored name cannot have "/" in it, so these two are nobody's.
BEST_FIT = "auto/best fit"
SPELLED_ALIKE = "auto/spelled alike"
DEFAULTS = {"source": "demo/en", "target": "demo/es", "lexicon": BEST_FIT, "normalize": DEFAULT_NORMALIZATION}

_LARGE_CELLS = 2 * 10**7
_AMPLE_PAIRS_PER_DIMENSION = 4


@dataclass(frozen=True)
class Pair:
    source_name: str
    target_name: str
    lexicon_name: str = BEST_FIT
    normalize: str = DEFAULT_NORMALIZATION

    @cached_property
    def source(self) -> Space:
        return open_space(self.source_name)

    @cached_property
    def target(self) -> Space:
        return open_space(self.target_name)

    @cached_property
    def lexicon(self) -> Lexicon:
        return self.stored_lexicon(self.lexicon_name)

    @cached_property
    def has_translations(self) -> bool:
        return _count_translations(self.lexicon, self.source, self.target) >= LEAST_WORDS

    @property
    def dictionary(self) -> Lexicon | None:
        """The lexicon, unless words spelled alike stand in for one."""
        return None if self.lexicon.name == SPELLED_ALIKE_NAME else self.lexicon

    @cached_property
    def lacks_lexicon(self) -> bool:
        """Whether these are two languages with no dictionary. Their map is then the one that the verdict found."""
        return self.dictionary is None and not are_one_language(self.source, self.target)

    def stored_lexicon(self, name: str) -> Lexicon:
        items = (workspace := state.workspace()).lexicon_items()
        if name not in (BEST_FIT, SPELLED_ALIKE, *items):
            raise state.missing("lexicon", name)
        stored = tuple((item.name, str(item.folder)) for item in items.values())
        content = self.source.fingerprint, self.target.fingerprint
        return _lexicon(workspace, self.source, self.target, name, (stored, content))

    def compute(self, function: Callable[..., T], title: str, *, slow: bool = False, **arguments: Any) -> T | None:
        """Call a function of the pair. ``None`` means that a job is still at it, and is shown."""
        slow = slow or is_large(self.source, self.target)
        lexicon = self.lexicon if self.has_translations else None
        shared: dict[str, Any] = {
            "source": self.source,
            "target": self.target,
            "lexicon": lexicon,
            "normalize": self.normalize,
        }
        return work.compute(function, title, slow=slow, **(shared | arguments))

    def measure(self, *names: str, slow: bool = False, **arguments: Any) -> MeasureResult | None:
        options = {
            "lexicon": self.dictionary if self.has_translations else None,
            "only": names,
            "max_words": self._rows,
        }
        result = self.compute(measure, f"Measuring {self}", slow=slow, part=names, **options, **arguments)
        if result and not result.details:
            raise InputError(" ".join(result.notes))
        return result

    def align(self, *, slow: bool = False, **arguments: Any) -> AlignResult | None:
        if self.lacks_lexicon and not arguments:
            return self._verdicts_map()
        chosen: dict[str, Any] = {"method": "procrustes", "retrieval": "nn", "preset": "default", "settings": {}}
        chosen |= arguments
        if not self.has_translations and METHODS[chosen["method"]].needs == "seed pairs":
            st.info(
                f"Aligning needs some translations, and {text.code(self.lexicon.name)} has next to none for these two "
                "spaces. Choose another lexicon in the sidebar, add one on the Spaces page, or try a method "
                "that needs no dictionary on the Translate page.",
                icon=":material/translate:",
            )
            return None
        return self.compute(align, f"Aligning {self}", slow=slow, max_words=self._rows, **chosen)

    def check(self, *, remedies: bool, **arguments: Any) -> CheckResult | None:
        """Check the pair, as a job if that needs a search, self-learning or the remedies."""
        scarce = self.dictionary is None or len(self.lexicon) < _AMPLE_PAIRS_PER_DIMENSION * self.source.dimension
        title = f"Trying what would help {self}" if remedies else f"Checking {self}"
        options = {"lexicon": self.dictionary, "remedies": remedies, "max_words": self._rows, **arguments}
        return self.compute(check, title, slow=remedies or scarce, part=remedies, **options)

    def __str__(self) -> str:
        return f"{space_title(self.source_name)} and {space_title(self.target_name)}"

    def _verdicts_map(self) -> AlignResult | None:
        checked = self.check(remedies=False)
        if checked and not checked.pairs[0].aligned:
            st.info(
                "No map was found without a lexicon. Choose one in the sidebar, add one on the Spaces page, or take "
                "one from a parallel text on Overview.",
                icon=":material/translate:",
            )
        return checked.pairs[0].aligned if checked else None

    @property
    def _rows(self) -> int:
        return max(len(self.source), len(self.target))


def is_large(*spaces: Space) -> bool:
    """Say whether ordinary work on these spaces takes long enough to be a job."""
    return sum(space.vectors.size for space in spaces) > _LARGE_CELLS


def choose() -> None:
    workspace = state.workspace()
    spaces = workspace.space_names()
    controls: dict[str, tuple[str, list[str], str]] = {
        "source": (":blue[●] Source", spaces, "The space that is translated from. Add your own on the Spaces page."),
        "target": (":orange[●] Target", spaces, "The space that is translated into."),
        "lexicon": (
            "Lexicon",
            [BEST_FIT, SPELLED_ALIKE, *workspace.lexicon_names()],
            "Known translations. *Best fit* takes the stored lexicon that suits the pair, in either direction.",
        ),
        "normalize": (
            "Preprocessing",
            list(NORMALIZATIONS),
            "*unit* scales every vector to length 1. *unit-center-unit* then moves their mean to 0 and scales again. "
            "*iterative* repeats that five times.",
        ),
    }
    chosen = []
    for key, (label, options, meaning) in controls.items():
        state.follow_linked_name(key, options, space_title)
        offered = options if key == "normalize" else state.with_missing(key, options, map(space_title, options))
        first = options.index(DEFAULTS[key])
        chosen.append(st.selectbox(label, offered, first, space_title, key=key, help=meaning, **state.IN_URL))
    st.session_state["pair"] = Pair(*chosen)


def show_only(*keys: str) -> None:
    """Hide the sidebar's other controls, which this page ignores. Were they not drawn, they would lose their values.

    With none left, the sidebar goes too, unless it has a job, or the navigation as in a narrow window.
    """
    hidden = ", ".join(f".st-key-{key}" for key in DEFAULTS if key not in keys)
    idle = "[data-testid=stSidebar]:not(:has([data-testid=stProgress], [data-testid=stSidebarNav]))"
    st.html(f"<style>{hidden}{'' if keys else f', {idle}'} {{display: none}}</style>")


def current() -> Pair:
    return st.session_state["pair"]


def heading(title: str) -> Pair:
    """Start a page that is about the pair."""
    pair = current()
    st.title(title, anchor=False)
    lexicon = f"Lexicon {text.code(pair.lexicon.name)} {counted(len(pair.lexicon), 'pair')}"
    st.caption(
        f":blue[●] {text.space(pair.source_name)} {len(pair.source):,} × {pair.source.dimension} &emsp; "
        f":orange[●] {text.space(pair.target_name)} {len(pair.target):,} × {pair.target.dimension} &emsp; "
        f"{'No lexicon' if pair.lacks_lexicon else lexicon}"
    )
    _warn_of_another_pairs_lexicon(pair)
    return pair


def _warn_of_another_pairs_lexicon(pair: Pair) -> None:
    if pair.lexicon_name == BEST_FIT or not pair.dictionary or _fits(pair.lexicon, pair.source, pair.target):
        return
    if (best := pair.stored_lexicon(BEST_FIT)).name != SPELLED_ALIKE_NAME:
        st.warning(
            f"Few words of {text.code(pair.lexicon.name)} are in these two spaces, so it may be for another pair. "
            f"{text.code(best.name)} fits them.",
            icon=":material/translate:",
        )
        st.button("Use the lexicon that fits", on_click=state.request, kwargs={"lexicon": BEST_FIT})


def let_go() -> None:
    """Drop what the app remembers of spaces, so that a deleted one's file is no longer mapped."""
    st.session_state["pair"] = replace(current())
    for remembered in (_count_translations, _fits, figures.kept, *sandbox.CACHES):
        remembered.cache_clear()
    st.cache_resource.clear()


def open_space(name: str) -> Space:
    workspace = state.workspace()
    try:
        return workspace.space(name)
    except InputError:
        if name in workspace.space_items():
            raise
        raise state.missing("space", name) from None


_fits = lru_cache(maxsize=16)(fitting_pairs)


@lru_cache(maxsize=16)
def _count_translations(lexicon: Lexicon, source: Space, target: Space) -> int:
    return len(oriented(lexicon, source, target).resolve(source, target).pairs.one_to_one())


@st.cache_resource(max_entries=32, show_spinner=False)
def _lexicon(_workspace: Workspace, _source: Space, _target: Space, name: str, content: object) -> Lexicon:
    """Open or choose a lexicon. ``content`` keys the cache for the arguments with an underscore, which do not."""
    if name == BEST_FIT:
        return best_lexicon(_workspace, _source, _target)
    if name == SPELLED_ALIKE:
        return Lexicon.stand_in(_source, _target)
    return _workspace.lexicon(name)
