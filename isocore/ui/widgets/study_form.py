"""The form that writes a study's spec and starts it."""

from typing import Any

import streamlit as st
import tomli_w
from pydantic import ValidationError

from isocore.alignment import METHODS, SEEDED
from isocore.api.study import import_study, study
from isocore.core.settings import parse_assignments
from isocore.studies import STUDIES
from isocore.studies.engine.spec import FORMAT
from isocore.studies.engine.study import Study
from isocore.training import ALGORITHMS
from isocore.ui.shell import figures, state, text
from isocore.ui.widgets import files, forms, studies, texts
from isocore.workspace.items import check_name
from isocore.workspace.texts import BUILT_IN

_STARTING_VALUES = {"sizes": [50_000, 100_000, 200_000], "snapshots": [30_000, 100_000, 300_000, 1_000_000]}
_PLAIN_FIELDS = ("sizes", "snapshots", "seeds", "seed_pairs", "normalize", "retrieval")
_GAME_FIELDS = ("seeds", "splits", "normalize", "methods")
_STARTING_VARIANTS = {
    "all": [("sgns", "", ""), ("ppmi-svd", "", "")],
    "first": [("sgns", "", ""), ("sgns", "", "window=2")],
    "own": [("sgns", "", ""), ("sgns", "50k", "")],
}
_LABELS: dict[int | str, str] = {
    "source": "Corpus of the source",
    "target": "Corpus of the target",
    "targets": "two targets",
    "train": "Seed lexicon",
    "test": "Test lexicon",
    "name": "Language",
    "code": "Its code",
    "corpus": "a corpus",
}


def new_study() -> None:
    left, middle, right = st.columns(3)
    with left:
        kind = forms.choose_entry("Kind of study", _kinds("curves"), "new-study")
    with middle:
        algorithm = forms.choose_entry("Algorithm", ALGORITHMS, "study-algorithm", default="fasttext")
    with right:
        preset = forms.choose_preset(ALGORITHMS[algorithm], f"study-preset.{algorithm}", default="quick")
    fields = STUDIES[kind].model.model_fields
    st.caption(f"{STUDIES[kind].summary} {STUDIES[kind].paper}.")
    spec: dict[str, Any] = {"format": FORMAT, "study": kind, "training": {"algorithm": algorithm, "preset": preset}}
    roles = [role for role in ("source", "target") if role in fields]
    for column, role in zip(st.columns(2), roles, strict=False):
        with column:
            spec[role] = _side(role, in_english=role == "source" or not fields["train"].is_required())
    if "comparisons" in fields:
        values = {name: fields[name].default for name in ("seeds", "seed_pairs", "retrieval")}
        spec |= {"comparisons": [_comparison()]} | forms.edit_values(STUDIES[kind].model, values, f"study.{kind}")
    else:
        spec |= {"targets": _targets()} if "targets" in fields else _lexicons()
        spec |= _conditions(kind, spec)
    _offer_start(spec)


def new_game_study() -> None:
    """Show the form for a study whose variants are algorithms, or one algorithm's settings or sample sizes."""
    left, right = st.columns(2)
    with left:
        kind = forms.choose_entry("Kind of study", _kinds("game"), "new-game-study")
        st.caption(f"{STUDIES[kind].summary} {STUDIES[kind].paper}.")
    model = STUDIES[kind].model
    if "corpus" in model.model_fields:
        with right:
            corpus = texts.choose("Corpus", "game-corpus", BUILT_IN)
        corpora = {"corpus": corpus} if corpus else {}
    else:
        corpora = _two_languages()
    columns = {
        "algorithm": st.column_config.SelectboxColumn("Algorithm", options=list(ALGORITHMS), required=True),
        "size": st.column_config.TextColumn("Tokens on each side", help="Such as 500k. Empty: all."),
        "settings": st.column_config.TextColumn("Settings", help="Such as: window=2 dim=100"),
    }
    starting = [dict(zip(columns, row, strict=True)) for row in _STARTING_VARIANTS[model.model_fields["pairs"].default]]
    rows = st.data_editor(starting, column_config=columns, num_rows="dynamic", key=f"variants.{kind}")
    values = {name: model.model_fields[name].default for name in _GAME_FIELDS if name in model.model_fields}
    spec = {"format": FORMAT, "study": kind, **corpora, "training": {"preset": "quick"}}
    variants = [_variant(**row) for row in rows if row["algorithm"]]
    _offer_start(spec | {"variants": variants} | values | forms.edit_values(model, values, f"study.{kind}"))


def _two_languages() -> dict[str, Any]:
    spec: dict[str, Any] = {}
    for column, role in zip(st.columns(2), ("source", "target"), strict=True):
        with column:
            corpus = texts.choose(_LABELS[role], f"game-{role}")
            spec[role] = {"corpus": corpus} if corpus else {}
    lexicon = st.selectbox(_LABELS["train"], state.workspace().lexicon_names(), None, help="A fifth of it is the test.")
    return spec | ({"train": lexicon} if lexicon else {})


def _kinds(page: str) -> dict[str, Study[Any]]:
    """Return the kinds of study that a page's form offers. The What if page is the form for a text's curve."""
    return {name: entry for name, entry in STUDIES.items() if entry.page == page and entry.table != "texts"}


def _variant(algorithm: str, size: str | None, settings: str | None) -> dict[str, Any]:
    name = " ".join(filter(None, (ALGORITHMS[algorithm].title, size, settings)))
    changes = parse_assignments((settings or "").replace(",", " ").split())
    return {"name": name, "algorithm": algorithm, "settings": changes} | ({"size": size} if size else {})


def _offer_start(spec: dict[str, Any]) -> None:
    kind, needed = spec["study"], _still_needed(spec)
    if needed:
        st.caption(f"Still to fill in: {', '.join(needed)}.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name of the study", kind, key=f"study-name.{kind}", width=300)
        meaning = "A study that was stopped resumes under its name."
        start = st.button("Start the study", type="primary", help=meaning, disabled=bool(needed))
        figures.download("Spec for the command line", lambda: tomli_w.dumps(spec).encode(), "spec.toml")
    if start:
        files.check_confined(spec)
        name, data = check_name(name), files.uploads_folder()
        study(spec, name=name, data=data, dry_run=True, workspace=state.workspace())
        studies.start(spec, name, data)
        state.request_when_stored(studies.KEYS[STUDIES[kind].page], name)
        st.rerun()


def _still_needed(spec: dict[str, Any]) -> list[str]:
    """Return the labels of the empty fields without which the study cannot start."""
    try:
        STUDIES[spec["study"]].model.model_validate(spec)
    except ValidationError as error:
        empty = (fault["loc"][-1] for fault in error.errors() if fault["loc"])
        return list(dict.fromkeys(_LABELS[key] for key in empty if key in _LABELS))
    return []


def open_folder() -> None:
    """Take in what ``isocore study --out`` wrote."""
    if not state.paths_allowed():
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input("Or open the folder of a study that the command line ran", key="study-folder").strip()
        if st.button("Open the folder", disabled=not typed):
            folder = files.typed_path(typed)
            name = import_study(folder, folder.name, state.workspace())
            state.rerun_with(f"{text.code(name)} was added.", study=name)


def _side(role: str, *, in_english: bool) -> dict[str, Any]:
    """Ask where a side comes from. The built-in corpus is English, so a side in another language starts empty."""
    workspace = state.workspace()
    corpora = dict.fromkeys([BUILT_IN, *workspace.corpus_names()])
    choices = {f"Train on {name}": {"corpus": name} for name in corpora}
    choices["Train on a new text"] = {}
    choices |= {f"Snapshots of {name}": {"snapshots": name} for name in workspace.folder("runs").items()}
    choices |= {f"Finished space {name}": {"space": name} for name in workspace.space_names()}
    key = f"study-{role}"
    if in_english and st.session_state.get(key) is None:
        st.session_state[key] = next(iter(choices))
    if not (chosen := st.selectbox(role.capitalize(), list(choices), None, key=key, placeholder="Choose its text")):
        return {}
    if (side := choices[chosen]) and side.get("corpus", BUILT_IN) == BUILT_IN:
        return side
    corpus = side.get("corpus") or texts.choose(_LABELS[role], f"study-{role}-corpus")
    settings = forms.edit_values(ALGORITHMS["sgns"].model, {"tokenizer": "words", "letters": "auto"}, f"study-{role}")
    return {"corpus": corpus, "settings": settings} if corpus else {}


def _lexicons() -> dict[str, Any]:
    names = state.workspace().lexicon_names()
    left, middle, right = st.columns(3)
    meaning = "The same-language control needs none. Add lexicons on the Spaces page."
    chosen = {
        "train": left.selectbox("Seed lexicon", names, None, help=meaning, placeholder="None"),
        "test": middle.selectbox("Test lexicon", names, None, placeholder="A fifth of the seed lexicon"),
    }
    with right, st.popover("Word-similarity ratings", width="stretch"):
        ratings = files.ask("Ratings", "ratings", meaning="Two words and a number on each line.")
    return {
        key: value for key, value in (chosen | {"similarity": ratings and files.for_spec(ratings)}).items() if value
    }


def _targets() -> list[dict[str, Any]]:
    workspace = state.workspace()
    columns = {
        "space": st.column_config.SelectboxColumn("Target space", options=workspace.space_names(), required=True),
        "tokens": st.column_config.TextColumn("Tokens in its corpus", help="Such as 26.8M", required=True),
        "train": st.column_config.SelectboxColumn("Lexicon", options=workspace.lexicon_names(), required=True),
    }
    empty = [dict.fromkeys(columns, "")] * 2
    rows = st.data_editor(empty, column_config=columns, num_rows="dynamic", key="study-targets")
    targets = [{"name": row["space"], **row} for row in rows if all(row.values())]
    st.caption(f"The study needs two or more targets, each with all three values. Complete so far: {len(targets)}.")
    return targets


def _comparison() -> dict[str, Any]:
    names, languages = state.workspace().lexicon_names(), []
    for column, role in zip(st.columns(2, border=True), ("more", "less"), strict=True):
        with column:
            meaning = "JSON Lines with id and text, a Wikipedia dump, or CoNLL-U with document ids."
            corpus = texts.choose(f"Corpus of the language with {role} text", f"topic-{role}", help=meaning)
            meaning = "Such as es. If simplemma lacks it, and the corpus has no lemmas, Morfessor finds stems."
            language = {
                "name": st.text_input("Language", key=f"topic-{role}-name"),
                "code": st.text_input("Its code", key=f"topic-{role}-code", help=meaning),
                "corpus": corpus,
                "train": st.selectbox("Seed lexicon", names, None, key=f"topic-{role}-train"),
                "test": st.selectbox("Test lexicon", names, None, key=f"topic-{role}-test"),
            }
        languages.append({key: value for key, value in language.items() if value})
    meaning = "Two columns: a document's id on the left, and on the right. Without it, equal ids match."
    titles = files.ask("Matching titles, if the ids differ", "topic-titles", meaning=meaning)
    return {"languages": languages} | ({"titles": files.for_spec(titles)} if titles else {})


def _conditions(kind: str, spec: dict[str, Any]) -> dict[str, Any]:
    model = STUDIES[kind].model
    fields = model.model_fields
    values = {name: fields[name].default for name in _PLAIN_FIELDS if name in fields}
    fixed = {}
    if "sizes" in fields:
        axis = "sizes" if fields["sizes"].is_required() else "snapshots"
        values |= {"sizes": [], "snapshots": [], axis: _STARTING_VALUES[axis]}
        vary = st.radio("The side that grows", ["target", "source"], horizontal=True, key="study-vary")
        if "snapshots" in spec[vary]:
            del values["sizes"], values["snapshots"]  # the run's own snapshots are the points
        fixed["vary"] = vary
    values |= forms.edit_values(model, values, f"study.{kind}")
    titles, first = {name: METHODS[name].title for name in SEEDED}, fields["methods"].default
    methods = st.multiselect("Methods", titles, first, titles.__getitem__, key=f"study.{kind}.methods")
    return fixed | values | {"methods": methods}
