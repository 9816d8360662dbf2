import json
import os
import re
import signal
import subprocess
import sys

import httpx

from arguscope.web import server

COMMAND = [sys.executable, "-m", "arguscope"]


def test_a_port_in_use_gets_one_line():
    with server.listen(0) as taken:
        port = str(taken.getsockname()[1])
        run = subprocess.run(
            [*COMMAND, "serve", "--no-browser", "--port", port],
            capture_output=True,
            text=True,
            timeout=60,
        )
    assert run.returncode == 1
    assert re.fullmatch(rf"arguscope: Port {port} is already in use.*--port.*\n", run.stderr)


def test_it_opens_the_browser_serves_the_commands_record_and_stops_quietly(examples):
    name = "one-paragraph.txt"
    printed = subprocess.check_output([*COMMAND, "analyze", name, "--format", "json"], cwd=examples)
    with subprocess.Popen(
        [*COMMAND, "serve", "--port", "0"],
        env={**os.environ, "BROWSER": "echo"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
            assert process.stdout.readline() == f"{address}\n"
            files = {"file": (name, (examples / name).read_bytes())}
            reply = httpx.post(f"{address}/api/analyze", files=files, timeout=60, trust_env=False)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=30) == ("", "")
        finally:
            process.kill()
    assert process.returncode == 0
    assert reply.json() == json.loads(printed)
