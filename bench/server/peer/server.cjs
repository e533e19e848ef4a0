// A minimal Battleship on boardgame.io. Usage: node server.cjs memory | file FOLDER | postgres URL
const { INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Server } = require("boardgame.io/server");

const battleship = {
  name: "battleship",
  setup: (_, { cells }) => ({ ships: [cells, cells], shots: [{}, {}] }),
  moves: {
    fire({ G, playerID }, at) {
      if (at in G.shots[playerID]) return INVALID_MOVE;
      G.shots[playerID][at] = G.ships[1 - playerID].includes(at);
    },
  },
  turn: { minMoves: 1, maxMoves: 1 },
  disableUndo: true,
  endIf({ G }) {
    const winner = G.shots.findIndex((shots, player) => G.ships[1 - player].every((cell) => shots[cell]));
    return winner < 0 ? undefined : { winner };
  },
  playerView: ({ G, playerID }) => ({ shots: G.shots, ships: G.ships[playerID] }),
};

const STORES = {
  memory: () => undefined,
  file(dir) {
    const store = new FlatFile({ dir });
    // node-persist's write queue flushes once a second, which would hold every move up for that long.
    // Its sweep for expired items crashes on a file that is half written.
    store.connect = () => store.games.init({ dir, writeQueue: false, expiredInterval: false });
    return store;
  },
  postgres: (url) => new (require("bgio-postgres").PostgresStore)(url, { logging: false, pool: { max: 16 } }),
};

const [store, where] = process.argv.slice(2);
const server = Server({ games: [battleship], db: STORES[store](where), origins: [] });
// boardgame.io has no setting for the address to listen on.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
server.run(0).then(({ appServer }) => process.send(appServer.address().port));
process.on("disconnect", () => process.exit());
