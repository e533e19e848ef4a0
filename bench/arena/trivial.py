"""Fires row by row. With an argument, it first counts to that number, as a bot that thinks."""
import json
import sys

effort = int(sys.argv[1]) if len(sys.argv) > 1 else 0
for line in sys.stdin:
    request = json.loads(line)
    sum(number * number for number in range(effort))
    cell = "".join(request["grid"]).index("~")
    print(f"{chr(65 + cell % 10)}{cell // 10 + 1}", flush=True)
