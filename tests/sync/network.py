"""Networks that let a device down, between it and a test's own server."""
import http.server
import json
import select
import socket
import socketserver
import ssl
import threading

from rig import Caller


class Listener(socketserver.ThreadingTCPServer):
    daemon_threads = True
    block_on_close = False
    request_queue_size = 64

    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.url = f"https://127.0.0.1:{self.server_address[1]}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """Broken connections are what these are for."""


class Wire(Listener):
    """Passes TCP on and counts it. Each connection breaks after `lasts` bytes; after `ends` in all, every one does."""

    def __init__(self, server, lasts=float("inf"), ends=float("inf")):
        self.port, self.lasts, self.ends, self.bytes, self.breaks = server.port, lasts, ends, 0, 0
        super().__init__(None)

    def finish_request(self, near, _):
        left = self.lasts
        with socket.create_connection(("127.0.0.1", self.port)) as far:
            for end in (near, far):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while True:
                source = select.select([near, far], [], [])[0][0]
                data = source.recv(16384)
                left -= len(data)
                self.bytes += len(data)
                if not data or left < 0 or self.bytes > self.ends:
                    self.breaks += bool(data)
                    return
                (far if source is near else near).sendall(data)


class Message(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def deliver(self):
        """To the server, which answers with (status, type, bytes)."""
        headers = {name: self.headers[name] for name in ("Content-Type", "Authorization") if name in self.headers}
        response = Caller(self.server.target, headers).raw("POST", self.path, self.body)
        return response.status, response.headers["Content-Type"], response.data

    def do_POST(self):
        self.body = self.rfile.read(int(self.headers["Content-Length"]))
        self.route = self.path.split("/")[-1]
        self.server.seen.append((self.route, len(self.body)))
        answer = self.server.meddle(self)
        self.close_connection = answer is None
        if answer:
            self.send_response(answer[0])
            self.send_header("Content-Type", answer[1])
            self.send_header("Content-Length", str(len(answer[2])))
            self.end_headers()
            self.wfile.write(answer[2])


class Meddler(Listener):
    """Holds the server's certificate, and so sees each message. `meddle` returns the answer, or None to hang up."""

    def __init__(self, server, meddle=Message.deliver, certificate=None):
        super().__init__(Message)
        self.target, self.meddle, self.seen = server, meddle, []
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate or server.folder / "tls.pem")
        self.socket = context.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)


def as_json(value):
    return 200, "application/json", json.dumps(value).encode()
