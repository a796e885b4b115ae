// Reloads the page when the preview has been rebuilt. A hidden tab lets its connection go, since a browser has few.
(async (seen) => {
  const pause = () => new Promise((resolve) => setTimeout(resolve, 400));
  let waiting = new AbortController();
  document.addEventListener("visibilitychange", () => waiting.abort());
  for (;;) {
    waiting = new AbortController();
    const asked = document.hidden ? null : fetch(`/.yose/version?${seen}`, { signal: waiting.signal });
    const version = await asked?.then((reply) => reply.text()).catch(() => null);
    if (version && version !== seen) return location.reload();
    if (!version) await pause();
  }
})(document.currentScript.dataset.version);
