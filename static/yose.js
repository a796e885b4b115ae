// What a page gains from a script: cards that open under the pointer, walls read at any tax, and a search's match marked.
"use strict";

(() => {
  /* A game in the prose is a button, and its *card* is a popover with details. With no script, only a click opens it. */

  /** Centres a card under its button, within the window's width. If it fits above but not below, it goes above. */
  function place(card, button) {
    const margin = 6;
    const buttonBox = button.getBoundingClientRect();
    const cardBox = card.getBoundingClientRect();
    const centred = buttonBox.left + (buttonBox.width - cardBox.width) / 2;
    const left = Math.min(centred, document.documentElement.clientWidth - cardBox.width - margin);
    const fitsBelow = buttonBox.bottom + cardBox.height + margin <= innerHeight;
    const fitsAbove = buttonBox.top >= cardBox.height + margin;
    const top = fitsBelow || !fitsAbove ? buttonBox.bottom + margin : buttonBox.top - cardBox.height - margin;
    Object.assign(card.style, { left: `${Math.max(left, margin) + scrollX}px`, top: `${top + scrollY}px` });
  }

  let closingTimer;
  /** The last card opened, as `{ button, card, isPinned }`. A card is *pinned* if a click has asked for it to stay. */
  let shown = null;

  function open(button, isPinned) {
    const card = button.popoverTargetElement;
    clearTimeout(closingTimer);
    card.classList.add("placed");
    if (!card.matches(":popover-open")) card.showPopover({ source: button });
    shown = { button, card, isPinned };
    place(card, button);
  }

  const isOpen = () => shown?.card.matches(":popover-open");
  const isOpenAndPinned = () => isOpen() && shown.isPinned;

  function closeSoon() {
    clearTimeout(closingTimer);
    closingTimer = setTimeout(() => {
      if (isOpen() && !shown.isPinned && !shown.card.matches(":hover, :focus-within")) shown.card.hidePopover();
    }, 200);
  }

  const supportsPopovers = "showPopover" in HTMLElement.prototype;
  const gameButtons = supportsPopovers ? document.querySelectorAll("button.game") : [];
  for (const button of gameButtons) {
    button.addEventListener("pointerenter", (event) => {
      if (event.pointerType === "mouse" && !isOpenAndPinned()) open(button, false);
    });
    button.addEventListener("focus", (event) => {
      // Closing a card hands the focus back, which must not open it again.
      if (button.matches(":focus-visible") && !event.relatedTarget?.closest(".card")) open(button, false);
    });
    button.addEventListener("click", (event) => {
      event.preventDefault();
      if (isOpenAndPinned() && shown.button === button) shown.card.hidePopover();
      else open(button, true);
    });
    button.addEventListener("pointerleave", closeSoon);
    button.addEventListener("blur", closeSoon);
    button.popoverTargetElement.addEventListener("pointerleave", closeSoon);
  }

  /* Exact fractions, as a numerator and a positive denominator. */

  const gcd = (a, b) => (b === 0n ? (a < 0n ? -a : a) : gcd(b, a % b));
  const fraction = (top, bottom) => [top / gcd(top, bottom), bottom / gcd(top, bottom)];
  const add = ([a, b], [c, d]) => fraction(a * d + c * b, b * d);
  const subtract = (x, [c, d]) => add(x, [-c, d]);
  const multiply = ([a, b], [c, d]) => fraction(a * c, b * d);
  /** The divisor is positive. */
  const divide = (x, [c, d]) => multiply(x, [d, c]);
  const sign = ([top]) => (top > 0n) - (top < 0n);
  const compare = (x, y) => sign(subtract(x, y));
  const approximate = ([top, bottom]) => Number(top) / Number(bottom);
  const print = ([top, bottom]) => `${top}${bottom === 1n ? "" : `/${bottom}`}`.replace("-", "−");

  /** `3`, `0.75`, `0,75` or `.5`. Anything else gives null. */
  function parseDecimal(text) {
    const found = /^(\d*)(?:[.,](\d*))?$/.exec(text);
    if (!found) return null;
    const [, whole, places = ""] = found;
    const digits = whole + places;
    return digits === "" ? null : fraction(BigInt(digits), 10n ** BigInt(places.length));
  }

  /** `1/4` or `1 1/2`, with a denominator that is not zero. Anything else gives null. */
  function parseFraction(text) {
    const found = /^(?:(\d+) +)?(\d+) *\/ *(0*[1-9]\d*)$/.exec(text);
    if (!found) return null;
    const [, whole = "0", top, bottom] = found;
    return add([BigInt(whole), 1n], [BigInt(top), BigInt(bottom)]);
  }

  /** A decimal or a fraction, which may have a sign. Anything else gives null. */
  function parse(text) {
    const signed = text.trim();
    const unsigned = signed.replace(/^[-−+]/, "");
    const magnitude = parseDecimal(unsigned) ?? parseFraction(unsigned);
    if (!magnitude) return null;
    const [top, bottom] = magnitude;
    const isNegative = /^[-−]/.test(signed);
    return [isNegative ? -top : top, bottom];
  }

  /**
   * A wall's value at a tax. The wall is given by its corners, each a pair `[value, tax]`, from the lowest tax up.
   * It is straight between two corners, and keeps the same value above the last.
   */
  function wallAt(corners, tax) {
    const above = corners.findIndex(([, cornerTax]) => compare(cornerTax, tax) > 0);
    if (above < 0) return corners.at(-1)[0];
    const [valueBelow, taxBelow] = corners[above - 1];
    const [valueAbove, taxAbove] = corners[above];
    const slope = divide(subtract(valueAbove, valueBelow), subtract(taxAbove, taxBelow));
    return add(valueBelow, multiply(slope, subtract(tax, taxBelow)));
  }

  /* Reading a thermograph. */

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  /** Adds an input for a tax to a thermograph, and shows the value of each wall at that tax. */
  function addReadout(figure) {
    const data = JSON.parse(figure.dataset.walls);
    const [lowestTax, highestTax] = [parse(data.floor), parse(data.ceiling)];
    const corners = (wall) => wall.map((corner) => corner.map(parse));
    const games = data.games.map((game) => ({ label: game.label, left: corners(game.left), right: corners(game.right) }));
    const range = approximate(subtract(highestTax, lowestTax));
    const plots = [...figure.querySelectorAll("[data-axes]")].map((picture) => {
      const svg = picture.querySelector("svg");
      // These are the plot's four edges, in the coordinates of its SVG.
      const [left, right, bottom, top] = picture.dataset.axes.split(" ").map(Number);
      const line = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
      line.classList.add("reading");
      return { svg, line, left, right, bottom, top };
    });
    const input = element("input", { value: "0", size: 5, spellcheck: false, autocomplete: "off" });
    const output = element("output");
    figure.querySelector("figcaption").before(element("div", { className: "readout" }, element("label", {}, "At tax ", input), output));

    function wallsInWords(game, tax) {
      const prefix = games.length > 1 ? `${game.label}: ` : "";
      return `${prefix}Left wall ${print(wallAt(game.left, tax))}, Right wall ${print(wallAt(game.right, tax))}`;
    }

    /** Writes out the walls at the tax in the input. With `drawsLine`, a line across each plot marks that tax. */
    function read({ drawsLine }) {
      const tax = parse(input.value);
      const isValid = tax !== null && compare(tax, lowestTax) >= 0;
      const texts = isValid ? games.map((game) => wallsInWords(game, tax)) : [`give a number from ${print(lowestTax)} up`];
      output.replaceChildren(...texts.map((text) => element("span", {}, text)));
      // The tax's height is 0 at the bottom of a plot, and 1 at the top.
      const height = isValid ? approximate(subtract(tax, lowestTax)) / range : Infinity;
      const showsLine = drawsLine && height <= 1;
      for (const { line, left, right, bottom, top } of plots) {
        line.setAttribute("d", showsLine ? `M${left} ${bottom + (top - bottom) * height}H${right}` : "");
      }
    }

    // The pointer and the arrow keys change the tax in steps. A step is a power of two, such as 1/8, chosen so that
    // about thirty steps span the plot's range of taxes.
    const exponent = Math.round(Math.log2(range / 30));
    const step = exponent < 0 ? [1n, 2n ** BigInt(-exponent)] : [2n ** BigInt(exponent), 1n];
    function set(tax) {
      input.value = print(compare(tax, lowestTax) < 0 ? lowestTax : tax);
      read({ drawsLine: true });
    }

    function follow({ svg, left, right, bottom, top }, event) {
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
      // A pointer just under the plot still counts, so that the lowest tax is easy to hit.
      const slackBelow = 4;
      if (x < left || x > right || y < top || y > bottom + slackBelow) return;
      const taxAboveLowest = (range * (bottom - y)) / (bottom - top);
      const taxAtPointer = approximate(lowestTax) + taxAboveLowest;
      const steps = Math.round(taxAtPointer / approximate(step));
      set(fraction(BigInt(steps) * step[0], step[1]));
    }

    for (const plot of plots) {
      // A tap on a touch screen sends no `pointermove`, so `pointerdown` is followed too.
      for (const type of ["pointermove", "pointerdown"]) plot.svg.addEventListener(type, (event) => follow(plot, event));
    }
    input.addEventListener("input", () => read({ drawsLine: true }));
    input.addEventListener("keydown", (event) => {
      const move = { ArrowUp: add, ArrowDown: subtract }[event.key];
      if (!move) return;
      event.preventDefault();
      set(move(parse(input.value) ?? lowestTax, step));
    });
    read({ drawsLine: false });
  }

  document.querySelectorAll("figure[data-walls]").forEach(addReadout);

  /* What is too wide for the page scrolls. It says so, and the keyboard can reach it. */

  /** Whether the contents overflow by more than a pixel of rounding, and the style does not let them spill out. */
  const scrollsSideways = (part) => part.scrollWidth > part.clientWidth + 1 && getComputedStyle(part).overflowX !== "visible";

  function markWideParts() {
    // A formula inside a button or a link cannot take the focus, so that control scrolls in its place.
    const enclosed = [...document.querySelectorAll(":is(button, a) math")];
    for (const math of enclosed.filter(scrollsSideways)) {
      math.closest("button, a").classList.add("wide-formula");
    }
    const parts = [...document.querySelectorAll(".scroll, pre, .display, math, .wide-formula")];
    const wide = new Set(parts.filter(scrollsSideways));
    for (const part of parts) {
      part.classList.toggle("scrolls", wide.has(part));
      // The HTML gives every `.scroll` and `pre` a tab stop, for readers with no script. A part that fits needs none.
      if (wide.has(part) && !part.closest("button, a")) part.setAttribute("tabindex", "0");
      else if (part.matches(".scroll, pre")) part.removeAttribute("tabindex");
    }
  }

  document.fonts.ready.then(markWideParts);
  addEventListener("resize", markWideParts);

  /* A server answers a link to a folder with its `index.html`. On a page opened from disk, links must name that file. */

  if (location.protocol === "file:") {
    for (const link of document.querySelectorAll("a[href]")) {
      if (link.protocol === "file:" && link.pathname.endsWith("/")) link.pathname += "index.html";
    }
  }

  /* A link from the site's search carries the matching words in its address. They are highlighted on arrival. */

  /**
   * Keeps only letters, digits, braces, ±, arrows and stars. The rest is dropped because spacing and punctuation differ
   * between a search result and a typeset formula.
   */
  const squeezed = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}{}±↑↓⇑⇓∗*]/gu, "");

  /**
   * The page's text from an element on, squeezed. `sources[i]` tells where `text[i]` came from: a text node, and the
   * character's start and end in that node.
   */
  function textFrom(start) {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    walker.currentNode = start;
    const sources = [];
    let text = "";
    while (walker.nextNode()) {
      const node = walker.currentNode;
      if (node.parentElement.closest("svg, nav, script, annotation, .spoken, .readout") || !node.parentElement.getClientRects().length) continue;
      for (const { index, 0: character } of node.data.matchAll(/./gsu)) {
        const kept = squeezed(character);
        text += kept;
        sources.push(...Array(kept.length).fill({ node, start: index, end: index + character.length }));
      }
    }
    return { text, sources };
  }

  /** Wraps the characters at these sources in `<mark>` elements, and returns those. A formula is marked whole. */
  function mark(sources) {
    const [first, last] = [sources[0], sources.at(-1)];
    const marks = [];
    for (const node of new Set(sources.map((source) => source.node))) {
      const formula = node.parentElement.closest("math");
      if (formula?.parentElement.matches("mark")) continue;
      const range = new Range();
      if (formula) {
        range.selectNode(formula);
      } else {
        range.setStart(node, node === first.node ? first.start : 0);
        range.setEnd(node, node === last.node ? last.end : node.length);
      }
      marks.push(element("mark"));
      range.surroundContents(marks.at(-1));
    }
    return marks;
  }

  /** `?mark=fox&after=brown` marks the "fox" that comes after "brown", or else the first "fox". */
  function landOnMatch() {
    const asked = new URLSearchParams(location.search);
    const wanted = squeezed(asked.get("mark") ?? "");
    if (!wanted) return;
    const context = squeezed(asked.get("after") ?? "");
    const { text, sources } = textFrom(document.querySelector(":target") ?? document.querySelector("main") ?? document.body);
    const inContext = text.indexOf(context + wanted);
    const start = inContext >= 0 ? inContext + context.length : text.indexOf(wanted);
    if (start >= 0) mark(sources.slice(start, start + wanted.length))[0].scrollIntoView({ block: "center" });
  }

  // Until the page has loaded, the browser may still scroll to the section's heading.
  addEventListener("load", () => document.fonts.ready.then(landOnMatch));
})();
