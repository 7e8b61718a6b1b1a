"""The command and Hugging Face's real client, against a hub on loopback that is gated, fails or hangs."""

import os
import subprocess
import sys
import threading

import pytest

from tests.mirror import serve_files

IMPATIENT = "from isocore.io.models import hub; hub._PATIENCE_SECONDS = 1; from isocore.cli.main import main; main()"


def answer(status, **headers):
    def send(request):
        request.send_response(status)
        for name, value in headers.items():
            request.send_header(name.replace("_", "-"), value)
        request.end_headers()

    return send


@pytest.mark.parametrize(
    ("hub", "code", "message"),
    [
        (answer(403, X_Error_Code="GatedRepo"), 2, "is gated. Accept its terms"),
        (answer(500), 1, "Could not download owner/model"),
        (lambda request: threading.Event().wait(3), 1, "timed out"),
    ],
    ids=["gated", "failing", "hanging"],
)
def test_the_cause_is_named_and_nothing_is_stored(workspace, tmp_path, hub, code, message):
    with serve_files() as server:
        server.files["/api/models/owner/model/revision/main"] = hub
        environment = os.environ | {"HF_ENDPOINT": server.address, "HF_HOME": str(tmp_path), "no_proxy": "127.0.0.1"}
        command = [sys.executable, "-c", IMPATIENT, "fetch", "--model", "owner/model"]
        ended = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60, check=False)
    assert (ended.returncode, message in " ".join(ended.stderr.split())) == (code, True), ended.stderr
    assert "Traceback" not in ended.stderr
    assert not workspace.folder("spaces").items()
