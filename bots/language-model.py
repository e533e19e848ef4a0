"""A Battleship bot that asks a language model for each move, through any chat completions API in OpenAI's format.

MODEL_URL is the whole address of the endpoint, MODEL is the model's name, and MODEL_KEY is a key if it needs one.
Measure it:  battleship arena language-model.py --games 3 --jobs 1 --move-ms 60000 --retries 3
"""
import json
import os
import re
import sys
import urllib.request


def prompt_for(request):
    grid = request["grid"]
    letters = " ".join(chr(65 + col) for col in range(len(grid[0])))
    board = "\n".join([f"   {letters}"] + [f"{row + 1:2} {' '.join(line)}" for row, line in enumerate(grid)])
    ships = ", ".join(f"{ship['name']} ({ship['size']} cells)" for ship in request["afloat"])
    prompt = (
        f"We are playing Battleship. This is the enemy's board:\n{board}\n"
        "~ is untried, X is a hit, - is a miss, . is known water, and ? was fired at with no result told.\n"
        f"Ships not known to be sunk: {ships}.\n"
        f"Choose {request['count']} of the ~ cells. End with a line that has only your choice, in the form B7."
    )
    refused = request.get("refused")
    return prompt + (f"\nYour last answer, {refused['answer']}, was refused: {refused['detail']}" if refused else "")


def ask(prompt):
    body = {"model": os.environ["MODEL"], "messages": [{"role": "user", "content": prompt}]}
    headers = {"Content-Type": "application/json"}
    if "MODEL_KEY" in os.environ:
        headers["Authorization"] = f"Bearer {os.environ['MODEL_KEY']}"
    with urllib.request.urlopen(urllib.request.Request(os.environ["MODEL_URL"], json.dumps(body).encode(), headers)) as reply:
        return json.load(reply)["choices"][0]["message"]["content"] or ""


def fire(request):
    text = ask(prompt_for(request))
    print(text, file=sys.stderr)  # --log keeps the model's reasoning.
    # The answer must be exactly one line. If it is wrong, the arena says why and asks again.
    return " ".join(re.findall(r"\b[A-Z]\d{1,2}\b", text)[-request["count"] :]) or "nothing"


for line in sys.stdin:
    request = json.loads(line)
    print("random" if request["type"] == "place" else fire(request), flush=True)
