"""The shared server: who a visitor is, and the queue and limits that all visitors have in common."""

import re
import secrets
import threading
from functools import cache

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from isocore.jobs.queue import Limits, Queue, shared_limits
from isocore.workspace import Workspace
from isocore.workspace.visitors import Visitors, make_room

COOKIE = "isocore-visitor"

_SECRET = re.compile(r"[0-9a-f]{64}")
_ONE_QUEUE = threading.Lock()


def queue() -> Queue | None:
    if (chosen := shared_limits()) is None:
        return None
    with _ONE_QUEUE:
        return _started_queue(_visitors(), chosen)


def visitors_workspace() -> Workspace:
    """Return the workspace of the visitor's cookie. If a proxy drops that, it lasts only until a reload."""
    secret = _valid(st.context.cookies.get(COOKIE)) or st.session_state.setdefault("secret", secrets.token_hex(32))
    return _visitors().workspace(secret)


def check_room(workspace: Workspace, needed: int) -> None:
    if chosen := shared_limits():
        make_room(workspace, needed, chosen.storage_mb * 10**6)


def storage_note() -> str:
    if (chosen := shared_limits()) is None:
        return "What you add is kept on this computer, and is still here after a restart."
    kept = (
        f"It is tied to this browser, and deleted {chosen.days:g} days after your last visit."
        if _valid(st.context.cookies.get(COOKIE))
        else "This server cannot recognise your browser, so a reload loses it: download what you want to keep."
    )
    return (
        f"Other visitors cannot see what you add. {kept} You have {chosen.storage_mb:,} MB. Jobs wait their turn, "
        f"and each may take {chosen.minutes:g} minutes and {chosen.memory_mb:,} MB of memory."
    )


def with_visitor_cookie(app: ASGIApp) -> ASGIApp:
    """Give each browser a secret with the page. Scripts cannot read it, and it is never in an address."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        chosen = shared_limits()
        if chosen is None or scope["type"] != "http" or "text/html" not in Request(scope).headers.get("accept", ""):
            return await app(scope, receive, send)
        secret = _valid(Request(scope).cookies.get(COOKIE)) or secrets.token_hex(32)
        cookie = f"{COOKIE}={secret}; Max-Age={chosen.days * 86_400:.0f}; Path=/; HttpOnly; SameSite=Lax"

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.append("set-cookie", cookie + "; Secure" * (scope["scheme"] == "https"))
                headers["cache-control"] = "private, no-cache"  # or a proxy might hand one secret to everybody
            await send(message)

        return await app(scope, receive, send_with_cookie)

    return serve


def _valid(secret: object) -> str | None:
    return secret if isinstance(secret, str) and _SECRET.fullmatch(secret) else None


def _visitors() -> Visitors:
    return Visitors(Workspace().root / "visitors")


@cache
def _started_queue(visitors: Visitors, chosen: Limits) -> Queue:
    threading.Thread(target=(started := Queue(visitors, chosen)).serve, name="queue", daemon=True).start()
    return started
