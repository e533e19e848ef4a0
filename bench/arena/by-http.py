"""The same bot through the HTTP API, on one connection. Prints how many moves it made."""
import http.client
import json
import sys

server = http.client.HTTPConnection(sys.argv[1])


def post(path, body, token=None):
    server.request("POST", "/v1/games" + path, json.dumps(body).encode(), {"Authorization": f"Bearer {token}"} if token else {})
    return json.load(server.getresponse())


moves = 0
for _ in range(int(sys.argv[2])):
    seat = post("", {"preset": "classic", "opponent": "none"})
    game = seat["game"]
    while game["status"] == "playing":
        cell = "".join(game["seats"][1]["board"]["grid"]).index("~")
        game = post(f"/{game['id']}/shots", {"at": divmod(cell, 10)}, seat["token"])["game"]
        moves += 1
print(moves)
