// Reloads the page when the preview has been rebuilt, keeps its scroll position, and says what slow work is in hand.
(async (shownVersion) => {
  const scrollKey = `yose-scroll:${location.pathname}`;
  const pause = () => new Promise((resolve) => setTimeout(resolve, 400));

  // Where the reader was before the reload.
  const wanted = withStorage((storage) => storage.getItem(scrollKey));
  let isRestored = false;
  withStorage((storage) => storage.removeItem(scrollKey));
  addEventListener("load", async () => {
    await document.fonts.ready;
    if (wanted === null) return;
    scrollTo({ top: Number(wanted), behavior: "instant" });
    isRestored = true;
  });

  // A browser may be set to refuse storage.
  function withStorage(use) {
    try {
      return use(sessionStorage);
    } catch {
      return null;
    }
  }

  // Stores the scroll position for the next version of the page. If this version never reached the `wanted` position,
  // that is stored again. The page may still be loading, or be too short because its file was saved half written.
  function keepPosition() {
    const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    const fellShort = isAtEnd && scrollY < Number(wanted);
    const isStillWanted = wanted !== null && (!isRestored || fellShort);
    withStorage((storage) => storage.setItem(scrollKey, isStillWanted ? wanted : scrollY));
  }

  // The reader can scroll on while the new page is fetched, so the position is taken only as the old one goes.
  function reload() {
    addEventListener("pagehide", keepPosition);
    location.reload();
  }

  // A hidden tab lets its connection go, since a browser has few.
  let asking = new AbortController();
  document.addEventListener("visibilitychange", () => asking.abort());

  // The server answers when it has news. This gives null if the tab is hidden or the server has stopped.
  async function news() {
    if (document.hidden) return null;
    asking = new AbortController();
    try {
      const reply = await fetch(`/.yose/version?${shownVersion}`, { signal: asking.signal });
      const [version, work = ""] = (await reply.text()).split("\n");
      return reply.ok ? { version, work } : null;
    } catch {
      return null;
    }
  }

  const workLine = document.getElementById("yose-work");
  for (;;) {
    const heard = await news();
    if (heard && heard.version !== shownVersion) return reload();
    const work = heard?.work ?? "";
    if (workLine.textContent !== work) workLine.textContent = work;
    if (!heard) await pause();
  }
})(document.currentScript.dataset.version);
