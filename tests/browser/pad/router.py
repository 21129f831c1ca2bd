"""The hall's router, on loopback: it can drop out, or let a request through and lose its answer.

Playwright's own routing would switch off the browser's cache, which the pad lives on when it is offline.
"""

import select
import socket
import socketserver
import threading
from contextlib import suppress


class Router(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), Wire)
        host, _colon, port = site.rpartition(":")
        self.site_port = int(port)
        self.address = f"{host}:{self.server_address[1]}"
        self.down = False
        # From the next entry on, the pad's calls reach the server and no answer comes back. Pages and files still pass.
        self.loses_answers = self.entry_sent = False
        self.bytes_to_phones = 0
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *error):
        self.down = True
        self.shutdown()
        self.server_close()


class Wire(socketserver.BaseRequestHandler):
    def handle(self):
        router, phone, is_call = self.server, self.request, False
        with suppress(OSError), socket.create_connection(("127.0.0.1", router.site_port)) as server:
            while not router.down:
                for end in select.select([phone, server], [], [], 0.02)[0]:
                    data = end.recv(65536)
                    if not data or router.down:
                        return
                    if end is phone:
                        if data.startswith((b"GET ", b"POST ")):
                            is_call = b" /api/" in data[:10]
                        if data.startswith(b"POST "):
                            router.entry_sent = router.loses_answers
                        server.sendall(data)
                    elif is_call and router.loses_answers and router.entry_sent:
                        return
                    else:
                        router.bytes_to_phones += len(data)
                        phone.sendall(data)
