"""The server around the pages."""

import asyncio
import importlib
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from streamlit import config, net_util, runtime
from threadpoolctl import threadpool_limits

from isocore.core.limits import LOOPBACK
from isocore.jobs.queue import shared_limits
from isocore.ui.shell import media, sharing


def server_options() -> dict[str, Any]:
    # Streamlit asks a public service for this machine's address when a foreign page connects. No option stops it.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    return {"lifespan": _lifespan, "middleware": [Middleware(sharing.with_visitor_cookie)]}


@asynccontextmanager
async def _lifespan(_: st.App) -> AsyncIterator[None]:
    # Plotly uses pandas if it has been imported, also if another visitor's thread is only half way through that.
    importlib.import_module("pandas")
    if runtime.exists():
        media.hold_downloads(runtime.get_instance().media_file_mgr, asyncio.get_running_loop())
    if limits := shared_limits():
        config.set_option("server.maxUploadSize", limits.upload_mb)
        sharing.queue()
    # Idle BLAS threads spin, on a core that the browser needs, or the other visitors.
    threadpool_limits(1 if limits else max(1, (os.cpu_count() or 1) - 1))
    if limits or config.get_option("server.address") not in LOOPBACK:
        config.set_option("client.showErrorDetails", "none")  # a traceback is full of paths
    yield
