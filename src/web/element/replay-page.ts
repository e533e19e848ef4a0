// For a page with no server, such as the arena's report: each element replays the game in its `data-record`.
import "./element.ts";

for (const element of document.querySelectorAll("battleship-game"))
  element.record = JSON.parse(String(element.dataset.record));
