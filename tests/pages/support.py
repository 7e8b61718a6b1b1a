import json

from isocore.jobs import jobs_in, worker
from tests.support import wait_until


def metric(app, label):
    return next(shown.value for shown in app.metric if shown.label == label)


def button(app, label):
    return next(shown for shown in app.button if shown.label == label)


def word_maps(app):
    """Return the data of each map of words on the page."""
    sent = (json.loads(shown.proto.json) for shown in app.get("bidi_component"))
    return [json.loads(data["map"]) for data in sent if "map" in data]


def field(app, label):
    return next(box for box in app.text_input if box.label == label)


def add_text(app, key, path, translation=None):
    """Add a text by the form under the list ``key``."""
    app.selectbox(key=key).select("Add a text…").run()
    field(app, "Text: path").set_value(str(path)).run()
    if translation:
        next(box for box in app.text_input if box.label.startswith("Its translation")).set_value(str(translation)).run()
    assert not button(app, "Add the text").click().run().exception


def finish_jobs(app, workspace):
    wait_until(lambda: all(status.state != "running" for _, status in jobs_in(workspace)))
    app.run()
    assert not app.exception


def run_held_jobs(app, workspace):
    for job, status in jobs_in(workspace):
        if status.active:
            worker.work(job.folder)
    assert not app.run().exception
