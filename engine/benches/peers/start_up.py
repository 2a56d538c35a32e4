"""Times an MCP server from its start to its first list of tools. Prints milliseconds, and resident megabytes."""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

HELLO = {"protocolVersion": "2025-03-26", "capabilities": {}, "clientInfo": {"name": "bench", "version": "1"}}


def start(command: list[str]) -> tuple[float, float]:
    started = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        for method, params in (("initialize", HELLO), ("tools/list", {})):
            server.stdin.write(
                json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode() + b"\n"
            )
            server.stdin.flush()
            reply = server.stdout.readline()
        taken = time.perf_counter() - started
        if b"record-decision" not in reply:
            sys.exit(f"unexpected reply: {reply[:300]!r}")
        status = Path(f"/proc/{server.pid}/status")
        kilobytes = status.read_text().split("VmHWM:")[1].split()[0] if status.exists() else 0
    return taken * 1e3, float(kilobytes) / 1e3


job = json.load(sys.stdin)
runs = [start(job["command"]) for _ in range(job["runs"])]
print(json.dumps([statistics.median(figures) for figures in zip(*runs, strict=True)]))
