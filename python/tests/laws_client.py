"""The client of internal/app/laws. It reads a request on each line, and writes a reply."""

import json
import sys

sys.modules["gymnasium"] = None  # the package must work without it

import taquin

with taquin.Solver(threads=int(sys.argv[1]), memory=int(sys.argv[2])) as solver:
    for line in sys.stdin:
        asked = json.loads(line)
        try:
            method = getattr(solver, asked["route"].replace("/", "_"))
            status, body = 200, method(**asked["request"]).json
        except taquin.InputError as error:
            status, body = 422, str(error)
        except taquin.LimitError as error:
            status, body = 503, str(error)
        print(json.dumps({"status": status, "body": body}, separators=(",", ":")), flush=True)
