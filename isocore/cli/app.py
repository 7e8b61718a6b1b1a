"""``isocore app``."""

import os
import runpy
import sys
from typing import Annotated

from typer import Option

from isocore.core.limits import LOOPBACK
from isocore.io.assets import APP


def app(
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int | None, Option(min=1, max=65535, help="[default: the first free one from 8501]")] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open a browser.")] = False,
    shared: Annotated[
        bool, Option("--shared", help="Give each visitor a workspace of their own, with limits.")
    ] = False,
) -> None:
    """Open the app."""
    from isocore.jobs.queue import shared_limits

    if shared:
        os.environ["ISOCORE_SHARED"] = "1"
    limits = shared_limits()
    flags = [f"--server.address={host}"]
    if port:
        flags.append(f"--server.port={port}")
    if no_browser:
        flags.append("--server.headless=true")
    if host in LOOPBACK and not limits:
        # A web page whose own host name has been pointed at this machine must not reach the app.
        flags += [f"--server.allowedHosts={name}" for name in LOOPBACK]
    sys.argv = ["streamlit", "run", str(APP), *flags]
    runpy.run_module("streamlit", run_name="__main__")
