// Finds words and games in the index that search-index.js has loaded. Nothing leaves the page.
"use strict";

(() => {
  const MOST_RESULTS = 40;
  const PLAIN = { "−": "-", "–": "-", "∗": "*", "↑": "^", "↓": "v", "⇑": "^^", "⇓": "vv", "±": "+-", "∣": "|", "∥": "||", "’": "'" };

  /** One spelling for signs, case and accents. */
  const plain = (text) =>
    text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replace(/[−–∗↑↓⇑⇓±∣∥’]/g, (sign) => PLAIN[sign]);

  /** A word matches the start of a word. A game or a number matches only whole, whatever its spacing. */
  function pattern(term) {
    const characters = [...term.replace(/\s/g, "")].map((character) => character.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&"));
    if (/^[\p{L}_]/u.test(term) && !/^v+[\d*]*$|[|(]/.test(term)) {
      // Scripts without spaces have no starts of words.
      return new RegExp((/^[a-z]/.test(term) ? "(?<![\\p{L}\\d])" : "") + characters.join(""), "u");
    }
    const spaced = characters.join("").replace(/(\\\|)+|\\\{|\\\}|,/g, (mark) => `\\s*${mark}\\s*`).replace(/^\\s\*|\\s\*$/g, "");
    const [before, after] = [term.startsWith("{") ? "" : "(?<![\\p{L}\\d/*^-]|\\d\\.)", term.endsWith("}") ? "" : "(?![\\p{L}\\d/*^]|\\.\\d)"];
    return new RegExp(before + spaced + after, "u");
  }

  /** Splits at spaces, except inside a game. */
  function terms(query) {
    const found = [];
    let depth = 0;
    for (const word of plain(query).replace(/\s*(\|+)\s*/g, "$1").split(/\s+/).filter(Boolean)) {
      found.push(depth > 0 ? `${found.pop()} ${word}` : word);
      depth += word.split("{").length - word.split("}").length;
    }
    return found;
  }

  const passages = window.yoseIndex.flatMap((page) =>
    page.passages.map((passage, place) => {
      const text = place === 0 && page.description ? `${page.description} ${passage.text}` : passage.text;
      const own = plain(passage.heading || page.title);
      return { page, ...passage, text, title: plain(page.title), own, body: plain(text), games: plain(passage.games.join(" ; ")) };
    }),
  );

  /** Every term must be in the passage or its page's title, and at least one in the passage. */
  function score(passage, patterns) {
    const weights = patterns.map((wanted) => 4 * wanted.test(passage.own) + 2 * wanted.test(passage.games) + wanted.test(passage.body));
    const hasAll = patterns.every((wanted, place) => weights[place] > 0 || wanted.test(passage.title));
    return hasAll ? weights.reduce((sum, weight) => sum + weight, 0) : 0;
  }

  const element = (tag, ...children) => {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  };

  function excerpt({ text, body }, patterns) {
    const hit = patterns.map((wanted) => wanted.exec(body)).find(Boolean);
    // Plain spelling changes lengths, so the match is carried back one character at a time.
    const carried = (offset) => {
      let [place, length] = [0, 0];
      while (place < text.length && length < offset) length += plain(text[place++]).length;
      return place;
    };
    const [start, end] = hit ? [carried(hit.index), carried(hit.index + hit[0].length)] : [0, 0];
    const before = start > 70 ? `… ${text.slice(start - 70, start).replace(/^\S*\s/, "")}` : text.slice(0, start);
    const after = text.length > end + 110 ? `${text.slice(end, end + 110).replace(/\s\S*$/, "")} …` : text.slice(end);
    return element("p", before, hit ? element("mark", text.slice(start, end)) : "", after);
  }

  function result(passage, patterns) {
    const { page, heading, anchor } = passage;
    const link = element("a", heading && heading !== page.title ? `${page.title}: ${heading}` : page.title);
    const file = location.protocol === "file:" ? "index.html" : "";
    link.href = `./${page.url}${file}${anchor && `#${encodeURIComponent(anchor)}`}`;
    return element("li", link, excerpt(passage, patterns));
  }

  const form = document.querySelector("form.search");
  const input = form.elements.q;

  function search() {
    const patterns = terms(input.value).map(pattern);
    const hits = passages.map((passage) => ({ passage, score: score(passage, patterns) })).filter((hit) => hit.score > 0);
    const best = hits.sort((a, b) => b.score - a.score).slice(0, MOST_RESULTS);
    document.querySelector(".search-results").replaceChildren(...best.map((hit) => result(hit.passage, patterns)));
    const count = `${hits.length || "No"} ${hits.length === 1 ? "passage" : "passages"}`;
    const cut = hits.length > best.length ? `; these are the best ${best.length}` : "";
    document.querySelector(".search-status").textContent = patterns.length ? `${count} found${cut}.` : "";
  }

  form.hidden = false;
  form.addEventListener("submit", (event) => event.preventDefault());
  input.addEventListener("input", () => {
    history.replaceState(null, "", `?q=${encodeURIComponent(input.value)}`);
    search();
  });
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  input.focus();
  search();
})();
