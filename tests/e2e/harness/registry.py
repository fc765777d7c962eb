"""A Bazel registry on loopback, which serves the real modules of modules.py."""

import base64
import functools
import hashlib
import http.server
import json
import threading
import urllib.parse

from harness.modules import module_file
from harness.tools import need_private_network


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        content = self.server.registry.answer(urllib.parse.unquote(self.path).lstrip("/"))
        if content is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class LoopbackServer(http.server.ThreadingHTTPServer):
    # Bazel asks for a whole level of the module graph at once.
    request_queue_size = 1024


class Registry:
    """One serves a whole session, since bundles and lockfiles hold its URL.

    While `reachable` is false it has no file at all, so that a test can show that a build needs none.
    """

    def __init__(self, modules):
        need_private_network()
        self.modules = modules
        self.reachable = True
        self._archive = functools.cache(modules.archive)
        self._server = LoopbackServer(("127.0.0.1", 0), _Handler)
        self._server.registry = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, path):
        """The content for a request's path, or None."""
        if not self.reachable or ".." in path.split("/"):
            return None
        name, version, file = module_file(path)
        if file == f"{name}-{version}.tar":
            archive = self._archive(name, version)
            if archive is None:
                print(self.modules.why_no_archive(name, version))  # for the report of the test that fails
            return archive
        content = self.modules.file(path)
        if content and file == "source.json":
            return self._with_our_archive(json.loads(content), name, version)
        return content

    def _with_our_archive(self, source, name, version):
        """Keeps the entry's strip_prefix, patches and overlay, which Bazel applies as usual."""
        digest = hashlib.sha256(self._archive(name, version) or f"{name}@{version}".encode()).digest()
        kept = ("strip_prefix", "patches", "patch_strip", "overlay")
        ours = {key: source[key] for key in kept if key in source}
        ours["url"] = f"{self.url}/modules/{name}/{version}/{name}-{version}.tar"
        ours["integrity"] = f"sha256-{base64.b64encode(digest).decode()}"
        return json.dumps(ours).encode()
