// For a page with no server, such as the arena's report: each element replays the game in its `data-record`, with any
// sentences of its own in `data-strings`.
import "./element.ts";

for (const element of document.querySelectorAll("battleship-game")) {
  element.strings = JSON.parse(element.dataset.strings ?? "null");
  element.record = JSON.parse(String(element.dataset.record));
}
