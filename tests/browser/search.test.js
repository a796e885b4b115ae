// The search, opened from the disk.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { BUILT, YOSE, visit } from "./harness.js";
import { writeLargeSite } from "./large-site.js";

/** A page typesets the bar of a game as this character, which only looks like a plain `|`. */
const TYPESET_BAR = "\u2223";

const onDisk = (name) => pathToFileURL(join(BUILT, name)).href;

/** Searches, and gives each result's title, its first marked words and its excerpt. */
async function results(page, query) {
  await page.getByRole("searchbox").fill(query);
  await page.locator(".search-results:not([aria-busy])").waitFor({ state: "attached" });
  const read = (items) => items.map((item) => ({ title: item.firstChild.textContent, marked: item.querySelector("mark").textContent, text: item.lastChild.textContent }));
  return page.locator(".search-results li").evaluateAll(read);
}

test("the search finds words, code, tables and every usual spelling of a game", () =>
  visit(onDisk("sample/search.html"), { offline: true }, async (page) => {
    // A result is one section of a page. These are the titles of two sections of sample.md.
    const top = "A sample of everything";
    const boxes = "A sample of everything: Boxes and code";
    // Only that page has the word "everything", so adding the word to a query keeps other pages out of the results.
    const found = async (query) => (await results(page, `${query} everything`)).map(({ title }) => title);
    // A game has several spellings. Extra bars can replace braces, so `5 || 3 | 1` is {5|{3|1}}.
    // Also, `a±b` or `a +- b` is {a+b|a-b}, so 2±1 is {3|1} and 2±2 is {4|0}.
    for (const query of ["nimb", "CAFE", "*2", "∗2", "{5|{3|1}}", "5 || 3 | 1", "{5|2±1}", "先手"]) assert.deepEqual(await found(query), [top], query);
    const inBoxes = ["{ 4 | 0 }", "2±2", "2 +- 2", "\\{4 \\mid 0\\}", "±1", "{1|-1}", "many copies", "-1", "println", "fourth", "0.75"];
    for (const query of inBoxes) assert.deepEqual(await found(query), [boxes], query);
    const nowhere = [
      // The page has values that look like these, but not these.
      "*3",
      "{4|1}",
      "-2",
      // The two words are in different sections.
      "copies nimber",
      // Quotation marks ask for whole words in order. The page has "many copies" and "nimber".
      '"copies many"',
      '"nimb"',
      // A query is read neither as HTML nor as a regular expression.
      "<b>[zz",
    ];
    for (const query of nowhere) assert.deepEqual(await found(query), [], query);
    assert.deepEqual(await results(page, "("), []);
    assert.equal((await results(page, "a corner to look at"))[0].marked, "A corner to look at");
    const [{ text }] = await results(page, "quotient");
    assert.match(text, /quotient \(t₁−1\)\/2 is/);
  }));

test("phrases come first, are marked whole, and a click lands on them", () =>
  visit(onDisk("essays/search.html"), { offline: true, viewport: { width: 360, height: 740 } }, async (page) => {
    assert.ok((await results(page, "what is sente?")).length > 3);
    const [best] = await results(page, "reverse sente");
    assert.equal(best.marked, "reverse sente");
    for (const [query, marked] of [['"reverse sente"', "reverse sente"], ["{10|2||0}", "{{10|2}|0}"]]) {
      await results(page, query);
      await page.getByRole("link", { name: "Reading a thermograph: Sente" }).click();
      await page.waitForFunction(() => {
        const box = document.querySelector("main mark")?.getBoundingClientRect();
        return box?.top > 0 && box.bottom < innerHeight;
      });
      const markedOnPage = (await page.locator("main mark").allTextContents()).join("");
      assert.equal(markedOnPage.replaceAll(TYPESET_BAR, "|"), marked);
      await page.goBack();
    }
  }));

/** Queries, each with what its first result must mark. */
const FIRST_SEARCHES = [
  ["the", /^the$/i],
  ["reverse sente", /^reverse sente$/i],
  ['"of the game"', /^of the game$/i],
  ["what is the mean of a sum, and why is it not the count?", /mean|sum|not|count/i],
  // A page may spell this game as 2±2.
  ["{4|0}", /4.*0|2.*2/],
  ["{10|2||0}", /10.*2.*0/],
];

test("in a site of 400 essays, a first search fetches under 500 KB", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "yose-"));
  context.after(() => rmSync(folder, { recursive: true }));
  writeLargeSite(folder, join(BUILT, "essays"));
  execFileSync(YOSE, ["build", folder]);
  for (const [query, marked] of FIRST_SEARCHES) {
    await visit(pathToFileURL(join(folder, "public/search.html")).href, { offline: true }, async (page) => {
      await page.waitForLoadState("networkidle");
      let bytes = 0;
      page.on("request", (request) => (bytes += statSync(fileURLToPath(request.url())).size));
      const found = await results(page, query);
      // The results may need a font.
      await page.evaluate(() => document.fonts.ready);
      assert.equal(found.length, 10, query);
      assert.match(found[0].marked, marked);
      assert.ok(found.every((result) => result.marked !== ""), query);
      context.diagnostic(`${query}: ${bytes} bytes`);
      assert.ok(bytes > 0 && bytes < 500_000, `${query}: ${bytes} bytes`);
    });
  }
});

test("from the disk, a link to an essay opens the essay", () =>
  visit(onDisk("essays/index.html"), { offline: true }, async (page) => {
    await page.getByRole("link", { name: "Chilling" }).click();
    await page.getByRole("heading", { name: "The dame" }).waitFor();
    await page.locator(".masthead > a").click();
    await page.getByRole("link", { name: "Playing the hottest" }).waitFor();
  }));
