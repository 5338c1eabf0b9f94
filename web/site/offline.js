// The service worker. It only reads the cache, which main.js fills once a game has loaded whole.

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const cached = (url) => caches.match(url, { cacheName: self.registration.scope });
  // The page names every other file by its content, so only the page itself can be out of date.
  if (request.mode === "navigate") {
    event.respondWith(fetch(request).catch(async () => (await cached(self.registration.scope)) ?? Response.error()));
  } else if (request.method === "GET") {
    event.respondWith(cached(request).then((response) => response ?? fetch(request)));
  }
});
