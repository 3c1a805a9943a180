"""A real PostgreSQL in a folder of its own."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from itertools import count
from pathlib import Path

from tests.support.needs import missing
from tests.support.server import PATIENCE


def _programs():
    on_path = [Path(found).parent for found in [shutil.which("initdb")] if found]
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: float(path.parent.name))
    return next(reversed(on_path + debian), None) or missing("PostgreSQL is not installed")


class Postgres:
    def __init__(self):
        self._programs = _programs()
        self._folder = Path(tempfile.mkdtemp(prefix="nolipan-postgres-"))
        self._as_user = {}
        if os.name == "posix" and os.geteuid() == 0:  # it refuses to run as root
            self._as_user = {"user": "nobody", "cwd": self._folder}
            shutil.chown(self._folder, "nobody")
        self._names = count()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        options = ["--no-sync", "--auth=trust", "--username=nolipan", "--encoding=UTF8", "--locale=C"]
        command = [self._programs / "initdb", *options, self._folder]
        subprocess.run(command, check=True, capture_output=True, **self._as_user)
        self.start()

    def start(self):
        import psycopg

        command = [self._programs / "postgres", "-D", self._folder, "-p", str(self.port)]
        command += ["-h", "127.0.0.1", "-k", ""]
        self._process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self._as_user)
        given_up = time.monotonic() + PATIENCE
        while True:
            try:
                return self.execute("SELECT 1")
            except psycopg.OperationalError:
                if time.monotonic() > given_up or self._process.poll() is not None:
                    raise
                time.sleep(0.05)

    def crash(self):
        self._process.send_signal(signal.SIGQUIT)  # PostgreSQL's word for stopping without tidying up
        self._process.wait()

    def execute(self, statement, url=None):
        import psycopg

        with psycopg.connect(url or self._url("postgres"), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def new_database(self):
        """Its address."""
        name = f"test_{next(self._names)}"
        self.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://nolipan@127.0.0.1:{self.port}/{name}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)
