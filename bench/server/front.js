// The deployable bundle as a front Worker alone, with its objects in another isolate. It times each request, less the
// time in which a call to an object or to the cache is under way, and so what is left is the front Worker's own work.
import api from "../../dist/server/worker.js";

let [calls, waitingSince, waited] = [0, 0, 0];

async function outside(call) {
  if (calls++ === 0) waitingSince = performance.now();
  try {
    return await call();
  } finally {
    if (--calls === 0) waited += performance.now() - waitingSince;
  }
}

function timedCalls(target) {
  const method =
    (name) =>
    (...args) =>
      outside(() => target[name](...args));
  return new Proxy({}, { get: (_, name) => (name === "then" ? undefined : method(name)) });
}

function timedNamespace(namespace) {
  const method =
    (name) =>
    (...args) =>
      (name.startsWith("get") ? timedCalls : (id) => id)(namespace[name](...args));
  return new Proxy({}, { get: (_, name) => method(name) });
}

const openCache = caches.open.bind(caches);
caches.open = async (name) => timedCalls(await openCache(name));

let timedEnv;

export default {
  async fetch(request, env, context) {
    timedEnv ??= Object.fromEntries(
      Object.entries(env).map(([name, value]) => [name, value.idFromName ? timedNamespace(value) : value]),
    );
    const { url, method, headers, body } = await request.json();
    const inner = new Request(url, { method, headers, body });
    const [start, waitedBefore] = [performance.now(), waited];
    const response = await api.fetch(inner, timedEnv, context);
    if (!response.webSocket) await response.arrayBuffer();
    const ms = performance.now() - start - (waited - waitedBefore);
    response.webSocket?.accept();
    response.webSocket?.close(1000);
    return Response.json({ status: response.status, ms });
  },
};
