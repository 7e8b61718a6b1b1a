"""A reverse proxy on loopback. Like nginx as it is usually set up, it keeps the host, and passes WebSockets on."""

import contextlib
import shutil
import socket
import threading
from socketserver import StreamRequestHandler, ThreadingTCPServer


class Forwarder(StreamRequestHandler):
    rbufsize = 0

    def handle(self):
        head = list(iter(lambda: self.rfile.readline().rstrip(), b""))
        if not any(line.lower().startswith(b"upgrade:") for line in head):
            head = [line for line in head if not line.lower().startswith(b"connection:")] + [b"Connection: close"]
        head += [b"X-Forwarded-For: 192.0.2.7", b"X-Forwarded-Proto: http", b"", b""]
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.server.behind)) as app:
            app.sendall(b"\r\n".join(head))
            threading.Thread(target=copy, args=[self.rfile, app.makefile("wb", 0)], daemon=True).start()
            copy(app.makefile("rb", 0), self.wfile)


def copy(source, target):
    with contextlib.suppress(OSError, ValueError):
        shutil.copyfileobj(source, target, 4096)


@contextlib.contextmanager
def reverse_proxy(port):
    """Give the port on which the server at ``port`` is reached through the proxy."""
    ThreadingTCPServer.daemon_threads, ThreadingTCPServer.request_queue_size = True, 64
    with ThreadingTCPServer(("127.0.0.1", 0), Forwarder) as proxy:
        proxy.behind = port
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield proxy.server_address[1]
        finally:
            proxy.shutdown()
