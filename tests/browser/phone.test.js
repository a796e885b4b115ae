// Figures on a phone's screen, in Chromium and in Firefox.
import assert from "node:assert/strict";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { FIREFOX, browser, origin, pages, visit } from "./harness.js";

const PHONE = { viewport: { width: 360, height: 740 } };
const essays = pages.filter((name) => /^essays\/[^/]+\/index\.html$/.test(name));
/** These cannot fit with legible text: whole boards of thirteen lines, and a tree of boards. They must say that they scroll. */
const TOO_WIDE = {
  "essays/inventing-a-game/index.html": ["fig-four"],
  "essays/the-last-half-point/index.html": ["fig-late", "fig-best", "fig-end"],
};

/**
 * What is wrong with a page at this width, by the browser's own measure. It gives five lists:
 * - `small`: text that is shown at under 11 px.
 * - `hidden`: a figure's text that is off the screen, with no way to scroll to it.
 * - `scrolling`: the ids of the figures that scroll sideways.
 * - `unmarked`: parts that scroll sideways and do not say so.
 * - `stranded`: values whose following punctuation has wrapped onto the next line.
 */
async function faults() {
  await document.fonts.ready;
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  const found = { small: [], hidden: [], scrolling: [], unmarked: [], stranded: [] };
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { parentElement: parent, data } = texts.currentNode;
    // These are never drawn: an SVG's title and description, text for screen readers, and a MathML annotation.
    const isNeverDrawn = parent.closest("title, desc, .spoken, annotation") !== null;
    if (!data.trim() || !parent.checkVisibility() || isNeverDrawn) continue;
    // Text in an SVG is scaled with its picture. The matrix's entry `a` is the horizontal scale.
    const scale = parent.getScreenCTM?.().a ?? 1;
    const shownSize = parseFloat(getComputedStyle(parent).fontSize) * scale;
    // The limit is 11 px, less a little for rounding.
    if (shownSize < 10.98) found.small.push(data);
    const box = parent.getBoundingClientRect();
    const isInFigure = parent.closest(".sheet") !== null;
    const canScroll = parent.closest(".scroll") !== null;
    const isOffScreen = box.left < 0 || box.right > innerWidth;
    if (isInFigure && isOffScreen && !canScroll) found.hidden.push(data);
  }
  for (const part of document.querySelectorAll("main .scroll, main pre, main .display")) {
    if (part.scrollWidth <= part.clientWidth + 1) continue;
    if (part.closest("figure")) found.scrolling.push(part.closest("figure").id);
    if (!getComputedStyle(part, "::after").content.includes("Scroll")) found.unmarked.push(part.textContent.slice(0, 40));
  }
  for (const value of document.querySelectorAll(":is(.checked, .computed):not(.display):has(math)")) {
    const next = value.nextSibling;
    if (!/^[.,;:]/.test(next?.data ?? "")) continue;
    const punctuation = new Range();
    punctuation.setStart(next, 0);
    punctuation.setEnd(next, 1);
    const hasWrapped = punctuation.getBoundingClientRect().left < value.getBoundingClientRect().right - 2;
    if (hasWrapped) found.stranded.push(value.textContent);
  }
  return found;
}

async function readAll(page) {
  const look = async (name) => {
    await page.goto(new URL(name, origin).href);
    return page.evaluate(faults);
  };
  assert.ok(essays.length >= 7);
  for (const name of essays) {
    const scrolling = TOO_WIDE[name] ?? [];
    assert.deepEqual(await look(name), { small: [], hidden: [], scrolling, unmarked: [], stranded: [] }, name);
  }
  // This page holds figures that are hard to lay out. They are allowed to scroll.
  const hard = await look("sample/hard/");
  assert.deepEqual([hard.small, hard.hidden, hard.unmarked], [[], [], []]);
  // On this page exactly one figure scrolls, since a Go board of nineteen lines cannot fit.
  const games = await look("sample/games/");
  assert.deepEqual([games.scrolling.length, games.small, games.hidden, games.unmarked], [1, [], [], []]);
  // The site in `bare/` has the same hard figures, but replaces the theme's style sheet with its own.
  const bare = await look("bare/hard/");
  assert.deepEqual([bare.small, bare.hidden], [[], []], "under a theme of the user's own");
  await page.close();
}

test("in Chromium at 360 px no text is small or out of sight", async () => readAll(await browser.newPage(PHONE)));

test("in Firefox at 360 px no text is small or out of sight", async () => {
  // The harness uses Playwright, which cannot drive an ordinary Firefox. So this test uses Puppeteer.
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath: FIREFOX, defaultViewport: PHONE.viewport });
  await readAll(await firefox.newPage()).finally(() => firefox.close());
});

test("a figure's table is a table, with every column in sight", () =>
  visit("essays/counting-a-whole-board/", PHONE, async (page) => {
    const white = await page.locator("#fig-whole").getByRole("columnheader", { name: "White" }).boundingBox();
    assert.ok(white.x + white.width <= 360);
    const predicted = page.locator("#fig-sheet").getByRole("row", { name: "Predicted" }).getByRole("cell").last();
    assert.equal(await predicted.textContent(), "7");
  }));

test("a full stop stays with its number at every width", () =>
  visit("essays/reading-a-thermograph/", PHONE, async (page) => {
    for (let width = 320; width < 360; width += 5) {
      await page.setViewportSize({ width, height: 740 });
      assert.deepEqual((await page.evaluate(faults)).stranded, [], `${width} px`);
    }
  }));
