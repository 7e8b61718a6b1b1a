"""Reading a file from the web as it arrives, and hanging up as soon as enough has been read."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from isocore.core.errors import InputError, IsocoreError
from isocore.core.version import __version__
from isocore.io.streams import Stream, unpack

TIMEOUT_SECONDS = 30.0

_REFUSALS = {
    403: "The server refuses it (403). The file may have been withdrawn, or a proxy may block the site.",
    404: "The server has no such file (404). It may have moved; ISOCORE_MIRROR names another address.",
}


class NoSuchFileError(IsocoreError):
    """The server answered that it has no such file."""


class _Body(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._left = chunks, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._left = self._left or memoryview(next(self._chunks, b""))
        count = min(len(buffer), len(self._left))
        buffer[:count], self._left = self._left[:count], self._left[count:]
        return count


def mirrored(root: str, path: str) -> str:
    """Return a file's address below a publisher's root, or below ``ISOCORE_MIRROR`` if that is set."""
    return (os.environ.get("ISOCORE_MIRROR") or root).rstrip("/") + "/" + path


def without_password(address: str) -> str:
    parts = urlsplit(address)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()


@contextmanager
def open_download(address: str) -> Iterator[Stream]:
    """Open an address as a stream. A fault of the reader inside the block is reported as the download's."""
    import httpx

    def failure(cause: str, kind: type[IsocoreError] = IsocoreError) -> IsocoreError:
        return kind(f"Could not download {without_password(address)}. {cause} Nothing of it was kept.")

    headers = {"User-Agent": f"isocore/{__version__}"}
    try:
        with httpx.stream("GET", address, headers=headers, timeout=TIMEOUT_SECONDS, follow_redirects=True) as response:
            if response.status_code != httpx.codes.OK:
                cause = _REFUSALS.get(response.status_code, f"The server answered {response.status_code}.")
                raise failure(cause, NoSuchFileError if response.status_code == httpx.codes.NOT_FOUND else IsocoreError)
            # Whole chunks, so that the first look at the content sees more than one small packet.
            body: io.BufferedReader = io.BufferedReader(_Body(response.iter_bytes(2**14)))
            with unpack(body, address.rpartition("/")[2], lambda: 0.0) as stream:
                yield stream
    except httpx.TimeoutException:
        raise failure(f"The server timed out: it sent nothing for {TIMEOUT_SECONDS:g} seconds.") from None
    except (httpx.ReadError, httpx.RemoteProtocolError):
        raise failure("The connection was cut. Try again.") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise failure(f"No connection could be made ({error}). Check the network.") from None
    except InputError as error:
        raise failure(str(error)) from None
