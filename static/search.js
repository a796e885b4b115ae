// Finds words, phrases and games. It loads only the pieces of the index that a query needs, and sends nothing out.
//
// A *token* is a word, a number or a sign. Its *places* are where it occurs, counted in tokens from the site's start.
// A *passage* is a section of a page. A *term* is one word, game or quoted phrase of a query.
"use strict";

(() => {
  const RESULTS_AT_A_TIME = 10;
  /** Little words, such as "the", only help to rank. In a site with more tokens than this, they are not looked up. */
  const LARGE_SITE_TOKENS = 200_000;

  /* Tokens. These are the rules by which yose made the index. */

  const SIGNS = { "−": "-", "–": "-", "∗": "*", "↑": "^", "↓": "v", "⇑": "^^", "⇓": "vv", "±": "+-", "∣": "|", "∥": "||", "‖": "||", "⁄": "/" };
  /** Thai letters, kana and Chinese characters are written without spaces, so each is a token by itself. */
  const ALONE = "[\\u0e01-\\u0e30\\u3041-\\u30ff\\u3400-\\u9fff]";
  const LETTER = `(?:(?!${ALONE})\\p{Alphabetic})`;
  /** A token is the first of these that matches. */
  const TOKEN_PATTERNS = [
    "\\+-",
    "[{}]",
    "\\|+",
    "\\^+",
    // A star, such as `*` or `*2`.
    "\\*\\d*",
    // A number, such as `-3/4` or `1.5`. A `-` just after a letter or a digit is a hyphen, and is left out.
    `(?:(?<!${LETTER}|\\d)-)?\\d+(?:[./]\\d+)?`,
    ALONE,
    // A word.
    `${LETTER}(?:${LETTER}|\\d)*`,
  ];
  const TOKEN = new RegExp(TOKEN_PATTERNS.join("|"), "gu");

  const plainCharacter = (character) =>
    [...character.normalize("NFKD").replace(/\p{M}/gu, "")].map((part) => SIGNS[part] ?? part.toLowerCase()).join("");
  const plain = (text) => [...text].map(plainCharacter).join("");
  const tokensOf = (text) => plain(text).match(TOKEN) ?? [];

  /** Where each token starts and ends in the text as it was written. */
  function tokenSpans(text) {
    // For each index in the plain text, this holds the span of the written character that it came from.
    const sources = [];
    let start = 0;
    for (const character of text) {
      const source = { start, end: start + character.length };
      sources.push(...Array(plainCharacter(character).length).fill(source));
      start = source.end;
    }
    return [...plain(text).matchAll(TOKEN)].map(({ index, 0: token }) => ({
      start: sources[index].start,
      end: sources[index + token.length - 1].end,
    }));
  }

  /* A game's usual spellings.
     In `{4|0}` the *bar*, `|`, divides Left's options from Right's. It is read as `{ left: ["4"], right: ["0"] }`.
     A game such as `4` or `*`, which lists no options, stays a string.
     A *switch* has one number on each side, and Left's is the larger. It can also be written as its mean, plus or
     minus its stake. So `{4|0}` is `2+-2`, where `+-` stands for ±. */

  /** Each pair is a game's short name, and the same game in braces. `^` stands for ↑, and `v` for ↓. */
  const NAMES = [["*", "{0|0}"], ["*2", "{0,*|0,*}"], ["^", "{0|*}"], ["v", "{*|0}"], ["^*", "{0,*|0}"], ["v*", "{0|0,*}"], ["^^", "{0|^*}"]];
  const NUMBER = "-?(?:\\d+/[1-9]\\d*|\\d*\\.\\d+|\\d+)";
  const isNumber = (game) => typeof game === "string" && new RegExp(`^${NUMBER}$`).test(game);
  const valueOf = (number) => number.split("/").map(Number).reduce((top, bottom) => top / bottom);

  /** As a fraction, if its denominator is a power of two. Floats hold those exactly. */
  function spellNumber(value) {
    for (let bottom = 1; bottom <= 2 ** 20; bottom *= 2) {
      if (Number.isInteger(value * bottom)) return bottom === 1 ? `${value}` : `${value * bottom}/${bottom}`;
    }
    return `${value}`;
  }

  /** The runs of bars, and the commas, that lie outside every brace. */
  function separators(text) {
    const found = [];
    let depth = 0;
    for (const { index, 0: mark } of text.matchAll(/[{},]|\|+/g)) {
      if (mark === "{") depth += 1;
      else if (mark === "}") depth -= 1;
      else if (depth === 0) found.push({ index, mark });
    }
    return found;
  }

  const barsIn = (text) => separators(text).filter(({ mark }) => mark !== ",");

  /** Reads one side of a game as a list of options. */
  function parseOptions(text) {
    if (text === "") return [];
    // A side with a bar of its own is one game without its braces, as `4|2` is in `4|2||0`.
    if (barsIn(text).length > 0) return [parseGame(text)];
    const options = [];
    let start = 0;
    for (const comma of separators(text)) {
      options.push(parseGame(text.slice(start, comma.index)));
      start = comma.index + 1;
    }
    options.push(parseGame(text.slice(start)));
    return options;
  }

  /**
   * Reads a game. Longer runs of bars may stand in for braces, so `4|2||0` means `{{4|2}|0}`.
   * The longest run divides Left's side from Right's.
   */
  function parseGame(text) {
    const [longest] = barsIn(text).sort((a, b) => b.mark.length - a.mark.length);
    if (longest) return { left: parseOptions(text.slice(0, longest.index)), right: parseOptions(text.slice(longest.index + longest.mark.length)) };
    if (/^\{.*\}$/.test(text) && barsIn(text.slice(1, -1)).length > 0) return parseGame(text.slice(1, -1));
    const switchMatch = new RegExp(`^(${NUMBER})?\\+-(${NUMBER})$`).exec(text);
    if (!switchMatch) return isNumber(text) ? spellNumber(valueOf(text)) : text;
    const [, mean = "0", stake] = switchMatch;
    return { left: [spellNumber(valueOf(mean) + valueOf(stake))], right: [spellNumber(valueOf(mean) - valueOf(stake))] };
  }

  const spellOptions = (options, spell) => options.map(spell).join(",");
  const inBraces = (game) => (game.left ? `{${spellOptions(game.left, inBraces)}|${spellOptions(game.right, inBraces)}}` : game);

  /** Spells a game with longer runs of bars in place of braces, so `{{4|2}|0}` is `4|2||0`. Options in a list keep their braces. */
  function withLongBars(game) {
    if (!game.left) return game;
    const sides = [game.left, game.right].map((options) => (options.length === 1 ? withLongBars(options[0]) : spellOptions(options, inBraces)));
    const longest = Math.max(0, ...sides.flatMap(barsIn).map(({ mark }) => mark.length));
    return sides.join("|".repeat(longest + 1));
  }

  /** With each switch as its mean, plus or minus its stake. */
  function withSwitches(game) {
    if (!game.left) return game;
    const options = [...game.left, ...game.right];
    const isSwitch = game.left.length === 1 && game.right.length === 1 && options.every(isNumber) && valueOf(options[0]) > valueOf(options[1]);
    if (!isSwitch) return `{${spellOptions(game.left, withSwitches)}|${spellOptions(game.right, withSwitches)}}`;
    const [high, low] = options.map(valueOf);
    return `${high + low === 0 ? "" : spellNumber((high + low) / 2)}+-${spellNumber((high - low) / 2)}`;
  }

  /** The ways to write the game that was typed, without repeats. */
  function spellings(typed) {
    const game = parseGame(typed.replace(/\s/g, ""));
    const all = game.left ? [inBraces(game), `{${withLongBars(game)}}`, withSwitches(game)] : [game];
    // A number has been spelt as a fraction, such as `3/4`. Its decimal, `0.75`, is sought too.
    if (isNumber(game)) all.push(`${valueOf(game)}`);
    const nameAndBraces = NAMES.find((pair) => pair.includes(inBraces(game))) ?? [];
    return [...new Set([typed, ...all, ...nameAndBraces])];
  }

  /* The query. A term has some spellings, each a list of tokens. */

  const LITTLE_WORDS = new Set("a an and are do does how in is it of on or s the to what when where which who why".split(" "));
  const TEX = { mid: "|", vert: "|", parallel: "||", Vert: "||", "|": "||", pm: "±", ast: "*", star: "*", uparrow: "↑", downarrow: "↓",
    Uparrow: "⇑", Downarrow: "⇓", "{": "{", "}": "}", lbrace: "{", rbrace: "}" };

  /** Matches `\frac{1}{2}` or `\frac12`. The top and the bottom are each digits in braces, or one bare digit. */
  const TEX_FRACTION = /\\[dt]?frac\s*(\{\d+\}|\d)\s*(\{\d+\}|\d)/g;
  const withoutBraces = (text) => text.replace(/[{}]/g, "");

  /** Turns `\frac{1}{2}` into `1/2` and the commands in TEX into their signs. Other commands, `$` and backticks are dropped. */
  const withoutTex = (query) =>
    query
      .replace(TEX_FRACTION, (_, top, bottom) => `${withoutBraces(top)}/${withoutBraces(bottom)}`)
      // Spaces after a command go too if a digit or a command follows, so `\ast 2` becomes `*2`.
      .replace(/\\([a-zA-Z]+|.)(?:\s+(?=[\d\\]))?/g, (_, name) => (Object.hasOwn(TEX, name) ? TEX[name] : ""))
      .replace(/[$`]/g, "");

  /** Splits at spaces, except inside a game. */
  function wordsOf(text) {
    const words = [];
    let depth = 0;
    // A game may have no braces, so `4 | 0` is closed up to `4|0`, and `2 +- 1` to `2+-1`.
    const closedUp = text.replace(/\s*(\|+)\s*/g, "$1").replace(/(?:(\d)\s*)?\+-\s*/g, "$1+-");
    for (const word of closedUp.split(/\s+/)) {
      words.push(depth > 0 ? `${words.pop()} ${word}` : word);
      depth += word.split("{").length - word.split("}").length;
    }
    return words.map((word) => word.replace(/[?!.,;:]+$/, ""));
  }

  /** Splits a query into terms. Outside quotation marks, `nimb` also finds "nimber", and a little word is optional. */
  function termsOf(query) {
    const terms = [];
    const parts = plain(withoutTex(query)).split(/["“”„«»]/);
    for (const [partIndex, part] of parts.entries()) {
      // The parts lie outside and inside quotation marks by turns.
      const isQuoted = partIndex % 2 === 1;
      const words = wordsOf(part.trim());
      for (const word of isQuoted ? [words.join(" ")] : words) {
        const tokens = tokensOf(word);
        if (tokens.length === 0) continue;
        const isOptional = !isQuoted && tokens.every((token) => LITTLE_WORDS.has(token));
        const isPrefix = !isQuoted && !isOptional && /^\p{L}{3,}$/u.test(tokens.at(-1));
        // A game or a number is sought in all its spellings. A quoted phrase such as "1 2" is not read as one game.
        const hasOnlyGameCharacters = /^[-+\d\s./,{}|*^v]+$/.test(word);
        const isPhrase = isQuoted && words.length > 1;
        const isNotation = hasOnlyGameCharacters && !isPhrase;
        terms.push({ spellings: isNotation ? spellings(word).map(tokensOf) : [tokens], isPrefix, isOptional });
      }
    }
    // If the query has only little words, all are required, since there is nothing else to look for.
    return terms.every((term) => term.isOptional) ? terms.map((term) => ({ ...term, isOptional: false })) : terms;
  }

  /* The index. */

  const root = new URL(".", document.currentScript.src);
  /** For each piece that has been asked for, by name, a promise of its data. */
  const pieces = new Map();
  /** The data of each piece that has loaded. A piece is a script, which calls `yoseSearch` with its name and its data. */
  const arrived = new Map();
  window.yoseSearch = (name, data) => arrived.set(name, data);

  /** A promise of a piece's data. Each piece is loaded once, but a piece that fails is tried again at the next call. */
  function load(name) {
    if (pieces.has(name)) return pieces.get(name);
    const script = Object.assign(document.createElement("script"), { src: new URL(`yose-search/${name}.js`, root) });
    const loading = new Promise((resolve, reject) => {
      script.onload = () => resolve(arrived.get(name));
      script.onerror = () => {
        pieces.delete(name);
        reject(new Error(`${name} did not load`));
      };
    });
    pieces.set(name, loading);
    document.head.append(script);
    return loading;
  }

  const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

  /**
   * Gives a token's places. The index holds each as a *step*, which is its distance from the place before.
   * A digit holds five bits of a step, the lowest first. Its sixth bit is set if the step has more digits.
   */
  function* decoded(steps) {
    let place = 0;
    let weight = 1;
    for (const digit of steps) {
      const value = DIGITS.indexOf(digit);
      place += (value % 32) * weight;
      weight = value < 32 ? 1 : weight * 32;
      if (value < 32) yield place;
    }
  }

  /**
   * The places of a token. With `isPrefix`, they include the places of every token that starts with it.
   * The index keeps its tokens in order, cut into *shards*. `firsts` has the first token of each shard.
   */
  async function placesOf(token, isPrefix) {
    const { firsts } = await load("contents");
    const last = isPrefix ? `${token}\uffff` : token;
    const endsBeforeToken = (shard) => shard + 1 < firsts.length && firsts[shard + 1] <= token;
    const shards = [...firsts.keys()].filter((shard) => firsts[shard] <= last && !endsBeforeToken(shard));
    const entries = (await Promise.all(shards.map((shard) => load(`tokens-${shard}`)))).flat();
    return new Set(entries.filter(([other]) => token <= other && other <= last).flatMap(([, steps]) => [...decoded(steps)]));
  }

  /** Each place where the term starts, and the place just after it. */
  async function occurrences(term) {
    const found = new Map();
    for (const tokens of term.spellings) {
      const places = await Promise.all(tokens.map((token, at) => placesOf(token, term.isPrefix && at === tokens.length - 1)));
      for (const start of places[0] ?? []) {
        const hasEveryToken = places.every((placesOfToken, at) => placesOfToken.has(start + at));
        if (hasEveryToken) found.set(start, start + tokens.length);
      }
    }
    return found;
  }

  /**
   * A stand-in for the map from `occurrences`, for a little word that is not looked up. The word is assumed to occur
   * between any other terms, so it may be in the middle of a match, but never at either end.
   */
  function anywhere(term) {
    return {
      // A match starts only at a listed place, so none is listed.
      keys: () => [],
      // A match that has already started may go on through the word, at any place.
      has: () => true,
      get: (start) => start + term.spellings[0].length,
      // This tells `matchFrom` not to end a match with the word.
      isAssumed: true,
    };
  }

  /**
   * Every passage of the site, in order. One place is left empty after each, so that no term spans two passages.
   * A passage's `number` counts from 0 within its page. Passage 0 has the page's title as its heading.
   * `counts` has a list for each page, with two numbers for each passage: how many tokens are in its heading, and how
   * many are in the whole passage.
   */
  function passagesOf({ counts }) {
    const passages = [];
    let start = 0;
    for (const [page, countsOfPage] of counts.entries()) {
      for (const [number, [inHeading, inAll]] of countsOfPage.entries()) {
        passages.push({ page, number, start, textStart: start + inHeading, end: start + inAll });
        start += inAll + 1;
      }
    }
    return passages;
  }

  /* Ranking. */

  /**
   * Gives a *hit* for each passage that has a term. A hit notes which required terms the passage has, and its best
   * match: the longest run of terms in the query's order. `found` has each term's `occurrences`, in the order of `terms`.
   */
  function gatherHits(terms, found, passages) {
    const hits = new Map();
    for (const [termIndex, starts] of found.entries()) {
      let at = 0;
      for (const start of [...starts.keys()].sort((a, b) => a - b)) {
        while (passages[at].end <= start) at += 1;
        const passage = passages[at];
        if (!hits.has(passage)) hits.set(passage, { passage, terms: new Set(), inHeading: new Set(), count: 0, best: { worth: 0 } });
        const hit = hits.get(passage);
        const match = matchFrom(start, terms.slice(termIndex), found.slice(termIndex));
        const isInHeading = start < passage.textStart;
        // The longer match wins. If two are equally long, a match below the heading makes the better excerpt.
        const tieBreak = isInHeading ? 0 : 0.5;
        const worth = match.length === 0 ? 0 : match.length + tieBreak;
        if (worth > hit.best.worth) hit.best = { ...match, worth };
        if (terms[termIndex].isOptional) continue;
        hit.terms.add(termIndex);
        hit.count += 1;
        if (isInHeading) hit.inHeading.add(termIndex);
      }
    }
    return [...hits.values()];
  }

  /**
   * The longest run of the terms that occurs, in order, from the place `start`. Its `length` counts terms.
   * The run never ends in a term that `anywhere` only assumes. A run with only little words gets the length 0.
   */
  function matchFrom(start, terms, found) {
    const match = { start, end: start, length: 0 };
    let place = start;
    for (const [at, starts] of found.entries()) {
      if (!starts.has(place)) break;
      place = starts.get(place);
      if (!starts.isAssumed) Object.assign(match, { end: place, length: at + 1 });
    }
    if (terms.slice(0, match.length).every((term) => term.isOptional)) match.length = 0;
    return match;
  }

  /**
   * The hits to show, best first. Every required term must be in the passage or its page's title, and at least one must
   * be in the passage. Hits are ranked by their longest run of terms, then by how many required terms their heading has,
   * and then by how often those terms occur.
   */
  async function ranked(terms) {
    if (terms.length === 0) return [];
    const passages = passagesOf(await load("contents"));
    const isLargeSite = passages.at(-1)?.end > LARGE_SITE_TOKENS;
    const found = await Promise.all(terms.map((term) => (term.isOptional && isLargeSite ? anywhere(term) : occurrences(term))));
    const hits = gatherHits(terms, found, passages);
    const openingHits = hits.filter((hit) => hit.passage.number === 0);
    // For each page, the terms that are in its title. The title is the heading of the page's opening passage.
    const inTitle = new Map(openingHits.map((hit) => [hit.passage.page, hit.inHeading]));
    const hasAll = (hit) => terms.every((term, at) => term.isOptional || hit.terms.has(at) || inTitle.get(hit.passage.page)?.has(at));
    return hits
      .filter((hit) => hit.terms.size > 0 && hasAll(hit))
      .sort((a, b) => b.best.length - a.best.length || b.inHeading.size - a.inHeading.size || b.count - a.count || a.passage.start - b.passage.start);
  }

  /* The results. */

  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  /**
   * Finds a hit's best match in the passage as it was written. A passage is indexed as its heading, then its `body`,
   * and then a list of the games that it mentions. Gives the body, the `matched` text, and the match's `start` and
   * `end` as offsets into the body. For a match in the heading or in the list of games, they lie outside the body.
   */
  function locate(page, { passage, best }) {
    const { heading, text, games } = page.passages[passage.number];
    const body = passage.number === 0 && page.description ? `${page.description} ${text}` : text;
    const head = passage.number === 0 ? page.title : heading;
    // The parts are joined in the order in which they were indexed, so the tokens are counted alike.
    const whole = [head, body, ...games].join("\n");
    const spans = tokenSpans(whole).slice(best.start - passage.start, best.end - passage.start);
    const start = spans[0]?.start ?? 0;
    const end = spans.at(-1)?.end ?? 0;
    const bodyStart = head.length + 1;
    return { body, matched: whole.slice(start, end), start: start - bodyStart, end: end - bodyStart };
  }

  /** An excerpt shows at most this many characters before its match, and after it. */
  const MOST_BEFORE = 70;
  const MOST_AFTER = 110;

  /** The text that leads up to an offset. If it must be cut short, it starts at a whole word. */
  function textBefore(body, offset) {
    if (offset <= MOST_BEFORE) return body.slice(0, offset);
    const withoutFirstWord = body.slice(offset - MOST_BEFORE, offset).replace(/^\S*\s/, "");
    return `… ${withoutFirstWord}`;
  }

  /** The text from an offset on. If it must be cut short, it ends at a whole word. */
  function textAfter(body, offset) {
    if (body.length <= offset + MOST_AFTER) return body.slice(offset);
    const withoutLastWord = body.slice(offset, offset + MOST_AFTER).replace(/\s\S*$/, "");
    return `${withoutLastWord} …`;
  }

  /** The match with the words around it. A match outside the body is followed by the body's first words instead. */
  function excerpt({ body, matched, start, end }) {
    const isInBody = start >= 0 && end <= body.length;
    if (!isInBody) return element("p", element("mark", matched), " · ", textAfter(body, 0));
    return element("p", textBefore(body, start), element("mark", matched), textAfter(body, end));
  }

  /**
   * Loads the text of a passage's page. A long page is cut into parts, and only the part with the passage is loaded.
   * `parts` has a list for each long page, which says in which part each of that page's passages lies.
   */
  async function pageOf({ page, number }) {
    const { parts } = await load("contents");
    return load(page in parts ? `page-${page}-${parts[page][number]}` : `page-${page}`);
  }

  /** The list item for a hit: a link and an excerpt. The link's query tells the linked page which words to mark. */
  async function result(hit) {
    const page = await pageOf(hit.passage);
    const { heading, anchor } = page.passages[hit.passage.number];
    const match = locate(page, hit);
    const address = new URL(`./${page.url}${location.protocol === "file:" ? "index.html" : ""}`, root);
    const leadIn = match.start > 0 ? match.body.slice(Math.max(0, match.start - 30), match.start) : "";
    // The matched words may occur more than once, so the page is asked to mark them where they come after `leadIn`.
    address.search = new URLSearchParams({ mark: match.matched, after: leadIn });
    address.hash = encodeURIComponent(anchor);
    const link = element("a", heading && heading !== page.title ? `${page.title}: ${heading}` : page.title);
    link.href = address;
    return element("li", link, excerpt(match));
  }

  const form = document.querySelector("form.search");
  const input = form.elements.q;
  const list = document.querySelector(".search-results");
  const status = document.querySelector(".search-status");
  const more = Object.assign(element("button", "More results"), { type: "button", className: "search-more", hidden: true });
  /** Identifies the one search whose results may be shown. */
  let latest;

  /** The pieces may arrive after the query has changed, and are then not shown. */
  async function search(most) {
    const thisSearch = Symbol();
    latest = thisSearch;
    list.setAttribute("aria-busy", "true");
    const terms = termsOf(input.value);
    try {
      const hits = await ranked(terms);
      if (thisSearch !== latest) return;
      const results = await Promise.all(hits.slice(0, most).map(result));
      if (thisSearch !== latest) return;
      list.replaceChildren(...results);
      more.hidden = hits.length <= most;
      status.textContent = terms.length ? `${hits.length || "No"} ${hits.length === 1 ? "passage" : "passages"} found.` : "";
    } catch {
      status.textContent = "The search could not load its index. Reload the page to try again.";
    }
    list.removeAttribute("aria-busy");
  }

  let typing;
  form.hidden = false;
  form.addEventListener("submit", (event) => event.preventDefault());
  input.addEventListener("input", () => {
    history.replaceState(null, "", `?q=${encodeURIComponent(input.value)}`);
    latest = null;
    list.setAttribute("aria-busy", "true");
    // Waiting for a pause spares fetching the results of each half-typed word.
    clearTimeout(typing);
    typing = setTimeout(() => search(RESULTS_AT_A_TIME), 150);
  });
  list.after(more);
  more.addEventListener("click", async () => {
    const shown = list.children.length;
    await search(shown + RESULTS_AT_A_TIME);
    list.children[shown]?.querySelector("a").focus();
  });
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  input.focus();
  search(RESULTS_AT_A_TIME);
})();
