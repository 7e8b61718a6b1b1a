from isocore.jobs import jobs_in
from tests.support import wait_until


def metric(app, label):
    return next(shown.value for shown in app.metric if shown.label == label)


def button(app, label):
    return next(shown for shown in app.button if shown.label == label)


def finish_jobs(app, workspace):
    wait_until(lambda: all(status.state != "running" for _, status in jobs_in(workspace)))
    app.run()
    assert not app.exception
