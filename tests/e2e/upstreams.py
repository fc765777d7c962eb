"""What a project downloads from, on loopback: archives, a git repository, a Bazel registry, a Python index."""

import base64
import functools
import gzip
import hashlib
import http.server
import io
import json
import ssl
import tarfile
import threading
import zipfile

import pytest

from harness import command, files, program
from harness.registry import LoopbackServer
from harness.tools import SYSTEM_PATH, need_private_network

LOGIN = "packager:open-sesame"


def archive(contents, prefix):
    raw = io.BytesIO()
    with tarfile.open(fileobj=raw, mode="w") as tar:
        for name, text in contents.items():
            member = tarfile.TarInfo(f"{prefix}/{name}")
            member.size = len(text)
            tar.addfile(member, io.BytesIO(text.encode()))
    return gzip.compress(raw.getvalue(), mtime=0)


def integrity(data, algorithm="sha256"):
    return f"{algorithm}-{base64.b64encode(hashlib.new(algorithm, data).digest()).decode()}"


def change(name, before, after):
    """A patch for a file of one line."""
    return f"--- a/{name}\n+++ b/{name}\n@@ -1 +1 @@\n-{before}\n+{after}\n"


class _Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        upstreams = self.server.upstreams
        upstreams.requests.append(self.path)
        upstreams.agents.add(self.headers["User-Agent"])
        upstreams.on_request(self.path)
        login = "Basic " + base64.b64encode(LOGIN.encode()).decode()
        if self.path in upstreams.broken:
            self.send_error(404)
        elif self.path.startswith("/private/") and self.headers["Authorization"] != login:
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="private"')
            self.end_headers()
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


class Upstreams:
    """Paths under /private/ need LOGIN."""

    def __init__(self, folder):
        need_private_network()
        self.folder = folder
        self.requests, self.agents, self.broken = [], set(), set()
        self.on_request = lambda path: None
        self._servers = []
        self.url = f"http://127.0.0.1:{self._serve()}"

    def _serve(self, context=None):
        handler = functools.partial(_Handler, directory=self.folder)
        server = LoopbackServer(("127.0.0.1", 0), handler)
        server.upstreams = self
        if context:
            server.socket = context.wrap_socket(server.socket, server_side=True)
        self._servers.append(server)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        return server.server_port

    def also_over_https(self):
        """Returns that URL, and its certificate, which nothing trusts."""
        key, certificate = self.folder / "key.pem", self.folder / "certificate.pem"
        subject = ["-subj", "/CN=upstream", "-addext", "subjectAltName=IP:127.0.0.1"]
        request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", certificate]
        command.run(program("openssl"), *request, *subject, env={}, cwd=self.folder).succeeded()
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, key)
        return f"https://127.0.0.1:{self._serve(context)}", certificate

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        for server in self._servers:
            server.shutdown()
            server.server_close()

    def put(self, name, data):
        """Returns the URL and the SHA-256."""
        files.write(self.folder, {name: data})
        return f"{self.url}/{name}", hashlib.sha256(data).hexdigest()

    def commit(self, name, contents):
        """Adds a commit to the repository NAME.git, and returns its URL and the commit."""
        work = files.write(self.folder / f"{name}.work", contents)
        bare = self.folder / f"{name}.git"

        def git(*arguments):
            identity = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
            ran = command.run(program("git"), *identity, *arguments, env={"PATH": SYSTEM_PATH}, cwd=work)
            return ran.succeeded().stdout.strip()

        git("init", "-q", "--initial-branch=main")
        git("init", "-q", "--bare", "--initial-branch=main", bare)
        git("add", ".")
        git("commit", "-qm", "Change")
        git("push", "-q", bare, "main")
        git("-C", bare, "update-server-info")
        return f"{self.url}/{name}.git", git("rev-parse", "HEAD")

    def module(self, name, version, contents, patch=None, needs=""):
        """Adds a module to the registry, and returns the registry's URL."""
        declaration = f'module(name = "{name}", version = "{version}")\n{needs}'
        data = archive({"MODULE.bazel": declaration, **contents}, name)
        url, _ = self.put(f"modules/{name}/v{version}.tar.gz", data)
        source = {"url": url, "integrity": integrity(data), "strip_prefix": name}
        entry = {f"{version}/MODULE.bazel": declaration.encode()}
        if patch:
            entry[f"{version}/patches/fix.patch"] = patch.encode()
            source.update(patches={"fix.patch": integrity(patch.encode())}, patch_strip=1)
        entry[f"{version}/source.json"] = json.dumps(source)
        entry["metadata.json"] = json.dumps({"versions": [version], "yanked_versions": {}})
        files.write(self.folder / "registry/modules" / name, entry)
        files.write(self.folder / "registry", {"bazel_registry.json": '{"mirrors": []}'})
        return f"{self.url}/registry"

    def wheel(self, name, source):
        """Adds a package of one module to the Python index, and returns the index's URL."""
        raw, info = io.BytesIO(), f"{name}-1.0.dist-info"
        contents = {
            f"{name}.py": source,
            f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n",
            f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            f"{info}/RECORD": "",
        }
        with zipfile.ZipFile(raw, "w") as wheel:
            for path, text in contents.items():
                wheel.writestr(zipfile.ZipInfo(path), text)
        self.put(f"simple/{name}/{name}-1.0-py3-none-any.whl", raw.getvalue())
        return f"{self.url}/simple"


@pytest.fixture
def upstreams(tmp_path):
    with Upstreams(tmp_path / "upstreams") as servers:
        yield servers
