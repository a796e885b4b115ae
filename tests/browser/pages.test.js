// What every page must do, and what the theme's script adds.
import assert from "node:assert/strict";
import { renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import axe from "axe-core";

import { PREVIEW, PREVIEWED, pages, visit } from "./harness.js";

/** The labels that overlap another or leave their figure, by the browser's own measure. */
function untidyLabels() {
  return [...document.querySelectorAll("figure svg")].filter((svg) => svg.checkVisibility()).flatMap((svg) => {
    const frame = svg.viewBox.baseVal;
    const boxes = [...svg.querySelectorAll("text")].map((text) => {
      const { x, y, width, height } = text.getBBox();
      // A line's box is taller than its letters, by about a sixth of the font's size at each end.
      const slack = Number(text.getAttribute("font-size")) / 6;
      return { text: text.textContent, left: x, right: x + width, top: y + slack, bottom: y + height - slack };
    });
    const meets = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const leaves = (box) =>
      box.left < frame.x || box.top < frame.y || box.right > frame.x + frame.width || box.bottom > frame.y + frame.height;
    return boxes.filter((box, place) => leaves(box) || boxes.slice(0, place).some((other) => meets(box, other))).map((box) => box.text);
  });
}

for (const [colorScheme, width] of [["light", 1280], ["dark", 360]]) {
  test(`every page is sound, ${colorScheme} at ${width} px`, async () => {
    assert.ok(pages.length > 12);
    // The site in `bare/` replaces the theme's style sheet with its own, so these checks do not apply to it.
    for (const name of pages.filter((name) => !name.startsWith("bare"))) {
      await visit(name, { colorScheme, viewport: { width, height: 800 } }, async (page) => {
        await page.evaluate(() => document.fonts.ready);
        assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, `${name} scrolls sideways`);
        assert.deepEqual(await page.evaluate(untidyLabels), [], name);
        await page.evaluate(axe.source);
        const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
        const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
        assert.deepEqual(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`), [], name);
      });
    }
  });
}

// A game such as `{4 | 0}` in the prose is a button. It opens a *card*: a popover with its value and thermograph.
test("without JavaScript a page is whole, and a game still opens", () =>
  visit("sample/sample/", { javaScriptEnabled: false }, async (page) => {
    assert.ok(await page.locator("figure svg").first().isVisible());
    await page.locator("button.game").first().click();
    assert.ok(await page.locator(".card svg").first().isVisible());
  }));

test("pointing at a game, or tabbing to it, shows its thermograph", () =>
  visit("sample/sample/", {}, async (page) => {
    const [first, second] = [0, 1].map((place) => page.locator(".card").nth(place));
    await page.locator("button.game").first().hover();
    await first.locator("svg").waitFor();
    await page.mouse.move(0, 0);
    await first.waitFor({ state: "hidden" });
    await page.locator("button.game").first().focus();
    await page.keyboard.press("Tab");
    await second.locator("svg").waitFor();
    await page.keyboard.press("Escape");
    await second.waitFor({ state: "hidden" });
  }));

const dotAtBendOfRightWall = (page) => page.locator("figure circle.ink-right");

test("the walls can be read exactly at any tax", () =>
  visit("sample/sample/", {}, async (page) => {
    // The left wall is 5 − t. The right is 3 up to a tax of 1, and then 2 + t. They meet at 7/2.
    for (const [tax, left, right] of [["1/3", "14/3", "3"], [".5", "9/2", "3"], ["1.25", "15/4", "13/4"], ["1 1/7", "27/7", "22/7"], ["99", "7/2", "7/2"]]) {
      await page.getByLabel("At tax").fill(tax);
      assert.equal(await page.locator("output").textContent(), `Left wall ${left}, Right wall ${right}`);
    }
    // Pointing at the right wall's bend chooses the tax there.
    await dotAtBendOfRightWall(page).hover({ force: true });
    assert.equal(await page.getByLabel("At tax").inputValue(), "1");
  }));

test("a tap reads the walls too", () =>
  visit("sample/sample/", { hasTouch: true, viewport: { width: 360, height: 740 } }, async (page) => {
    await dotAtBendOfRightWall(page).tap({ force: true });
    assert.equal(await page.getByLabel("At tax").inputValue(), "1");
  }));

test("a game in a displayed list or inside a claim has a card", () =>
  visit("sample/sample/", {}, async (page) => {
    // A card lists its game's value, mean and temperature.
    const placeOfMean = 1;
    // The sample page has the games {7|1}, {9|3} and {8|2}. Each is found by the start of its text.
    for (const [start, mean] of [["{7", "4"], ["{9", "6"], ["{8", "5"]]) {
      await page.locator("button.game", { hasText: start }).click();
      assert.equal(await page.locator(".card:popover-open dd").nth(placeOfMean).textContent(), mean);
      await page.keyboard.press("Escape");
    }
  }));

test("the 404 page is styled, however many folders deep its address is", () =>
  visit("sample/a/b/c/d/", {}, async (page) => {
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(253, 252, 249)");
  }));

test("in print the controls are gone", () =>
  visit("sample/sample/", {}, async (page) => {
    await page.emulateMedia({ media: "print" });
    const shown = await Promise.all([".masthead", ".readout", "figure svg"].map((part) => page.locator(part).first().isVisible()));
    assert.deepEqual(shown, [false, false, true]);
    // A figure may break across printed pages, since keeping a tall one whole would leave most of a page empty.
    // Each picture in the figure stays whole.
    const breaks = (part) => page.locator(part).first().evaluate((found) => getComputedStyle(found).breakInside);
    assert.deepEqual([await breaks("figure"), await breaks("figure .picture")], ["auto", "avoid"]);
  }));

test("the preview reloads at a save, and shows an error over the last good page", () =>
  visit(`http://${PREVIEW}/a/`, {}, async (page) => {
    writeFileSync(PREVIEWED, "Second.");
    await page.getByText("Second.").waitFor();
    // `r+` overwrites the file without emptying it first. An empty file would pass, and become the last good page.
    writeFileSync(PREVIEWED, "`= 1 is 2`", { flag: "r+" });
    await page.getByText("written 2, computed 1").waitFor();
    assert.ok(await page.getByText("Second.").isVisible());
  }));

test("in a narrow window the preview still shows what was written and what was computed", () =>
  visit(`http://${PREVIEW}/a/`, { viewport: { width: 360, height: 640 } }, async (page) => {
    writeFileSync(PREVIEWED, `${"A long line. ".repeat(12)}\`= 2 + 2 is 5\``);
    const label = page.locator("#yose-diagnostics").getByText("written 5, computed 4");
    await label.waitFor();
    const { x, y, width, height } = await label.boundingBox();
    assert.ok(x >= 0 && x + width <= 360 && y >= 0 && y + height <= 640);
    assert.ok(await page.locator("#yose-diagnostics").evaluate((panel) => panel.scrollWidth <= panel.clientWidth));
  }));

const paragraphs = "A paragraph.\n\n".repeat(200);

/** On a busy machine a plain write can count as two saves, and the page would then reload twice. */
function saveInOneStep(text) {
  const outsideContent = join(dirname(PREVIEWED), "..", "saving");
  writeFileSync(outsideContent, text);
  renameSync(outsideContent, PREVIEWED);
}

test("the preview keeps its scroll position when the page is scrolled just as it reloads", () =>
  visit(`http://${PREVIEW}/a/`, {}, async (page) => {
    saveInOneStep(`${paragraphs}Before.`);
    await page.getByText("Before.").waitFor();
    await page.waitForLoadState();
    await page.evaluate(async () => {
      await document.fonts.ready;
      addEventListener("beforeunload", () => scrollTo({ top: 2000, behavior: "instant" }));
    });
    saveInOneStep(`${paragraphs}After.`);
    await page.getByText("After.").waitFor();
    await page.waitForLoadState();
    await page.evaluate(() => document.fonts.ready);
    assert.equal(await page.evaluate(() => scrollY), 2000);
  }));

test("the preview keeps its scroll position through a save that empties the file first", () =>
  visit(`http://${PREVIEW}/a/`, {}, async (page) => {
    saveInOneStep(`${paragraphs}Old end.`);
    await page.getByText("Old end.").waitFor();
    await page.waitForLoadState();
    await page.evaluate(async () => {
      await document.fonts.ready;
      scrollTo({ top: 3000, behavior: "instant" });
    });
    writeFileSync(PREVIEWED, "");
    await page.getByText("Old end.").waitFor({ state: "detached" });
    await page.waitForLoadState();
    writeFileSync(PREVIEWED, `${paragraphs}New end.`);
    await page.getByText("New end.").waitFor();
    await page.waitForFunction(() => scrollY === 3000);
  }));
