"""Times an MCP server of journal tools over stdio. Reads its command, log and calls as JSON.

Prints the median milliseconds of each call, after one that lets the server index, and then its peak megabytes.
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import time
from typing import Any


def main() -> None:
    job = json.load(sys.stdin)
    environment = {**os.environ, "MCP_DECISIONS_LOG_PATH": job["log"]}
    server = subprocess.Popen(job["command"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)

    def timed(method: str, params: dict[str, Any], expected: str) -> float:
        assert server.stdin and server.stdout
        request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode() + b"\n"
        started = time.perf_counter()
        server.stdin.write(request)
        server.stdin.flush()
        reply = server.stdout.readline()
        elapsed = time.perf_counter() - started
        if expected.encode() not in reply:
            sys.exit(f"unexpected reply: {reply[:300]!r}")
        return elapsed * 1e3

    client = {"name": "bench", "version": "1"}
    timed("initialize", {"protocolVersion": "2025-03-26", "capabilities": {}, "clientInfo": client}, "serverInfo")
    figures = [timed("tools/call", {"name": "query-decisions", "arguments": {}}, "DEC-")]
    for call in job["calls"]:
        figures.append(statistics.median(timed("tools/call", call, "DEC-") for _ in range(job["runs"])))
    server.communicate()
    print(json.dumps([*figures, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e3]))


main()
