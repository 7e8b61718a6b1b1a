from streamlit.testing.v1 import AppTest


def form():
    import streamlit as st

    from isocore.core.settings import Settings
    from isocore.ui.widgets import forms

    class Own(Settings):
        marker: str = "##"
        limit: int | None = None
        size: int = 3

    st.session_state["changed"] = changes = forms.edit(Own(), "own")
    st.session_state["settings"] = Own(**changes).model_dump()


def test_a_text_setting_and_an_optional_one_have_fields():
    app = AppTest.from_function(form, default_timeout=60).run()
    assert app.session_state["changed"] == {}
    app.text_input(key="own.marker").set_value("▁")
    app.text_input(key="own.limit").set_value("7").run()
    assert app.session_state["settings"] == {"marker": "▁", "limit": 7, "size": 3}
