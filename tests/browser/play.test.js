// Figures that a reader can play.
import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./harness.js";

const TOUCH = { hasTouch: true, viewport: { width: 360, height: 740 } };

/** Opens a game in the figure `id`, and gives its controls. If the figure has several games, `index` says which. */
async function open(page, id, index = 0) {
  const game = page.locator(`#fig-${id} .play-it`).nth(index);
  await game.locator("summary").click();
  await game.getByRole("status").waitFor();
  return {
    game,
    button: (name) => game.getByRole("button", { name, exact: true }),
    choose: (label) => game.getByLabel("What to do").selectOption({ label }),
    status: async () => (await game.getByRole("status").locator("> div").allTextContents()).join(" "),
    /** Presses the button that steps forward until it can no more, and gives the moves made. */
    toTheEnd: () =>
      game.evaluate((gameElement) => {
        const buttons = [...gameElement.querySelectorAll("button")];
        const forward = buttons.find((button) => /^(Best|Next) move$/.test(button.textContent));
        for (let step = 0; step < 60 && !forward.disabled; step += 1) forward.click();
        return [...gameElement.querySelectorAll(".play-log li")].map((move) => move.textContent);
      }),
  };
}

/**
 * Plays seeded random games for both sides. At every turn the page promises a result, such as "score is 7", and its
 * "Best move" must keep that promise. The best move is then taken back, and a random move leads to the next turn.
 * Gives the log of moves for each turn at which the promise changed.
 */
function unsoundTurns(game, rounds) {
  const button = (name) => [...game.querySelectorAll("button")].find((candidate) => candidate.textContent === name);
  const promise = () => /(score is \S+|\w+ wins)\.$/.exec(game.querySelector(".play-status").lastChild.textContent)[1];
  const faults = [];
  let seed = 7;
  for (let round = 0; round < rounds; round += 1) {
    button("Start again").click();
    for (let step = 0; step < 40 && !button("Best move").disabled; step += 1) {
      const before = promise();
      button("Best move").click();
      if (promise() !== before) faults.push(game.querySelector(".play-log").textContent);
      button("Take back").click();
      const moves = game.querySelectorAll(".play-move");
      seed = (seed * 75 + 74) % 65537;
      moves[seed % moves.length].click();
    }
  }
  return faults;
}

test("by touch a reader plays Go against the solver, sees what a move gave up, and takes it back", () =>
  visit("essays/counting-a-whole-board/", TOUCH, async (page) => {
    const { game, button, status, choose, toTheEnd } = await open(page, "whole");
    assert.equal(await status(), "Black to move. With best play the score is 7.");
    const stones = await game.locator(".stone").count();
    await button("G2").tap();
    assert.match(await status(), /^Black plays G2, and gives up [1-9]\. White plays \w+, and gives up nothing\./);
    await button("Take back").tap();
    await button("E2").tap();
    assert.match(await status(), /^Black plays E2, capturing 2, and gives up nothing\./);
    // Black's move and White's reply add two stones, and the capture removes two.
    assert.equal(await game.locator(".stone").count(), stones);
    await toTheEnd();
    assert.match(await status(), /The game is over: the score is 7\.$/);
    await choose("Play both sides");
    assert.deepEqual(await game.evaluate(unsoundTurns, 3), []);
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360);

    const line = await open(page, "best");
    await line.choose("Step through: Perfect play");
    const points = (await line.toTheEnd()).map((move) => /plays (\w+)/.exec(move)[1]);
    assert.deepEqual(points, ["E2", "D9", "C9", "E9", "F6", "J3", "D4", "G2"]);
  }));

test("by keyboard a reader wins the last move that the rule loses", () =>
  visit("essays/chilling/", {}, async (page) => {
    const { game, status } = await open(page, "last");
    await game.locator(".play-move").first().focus();
    await page.keyboard.press("Enter");
    assert.match(await status(), /^Left moves region 1 to 0, and gives up the win\. .* Right wins\.$/);
    await game.getByRole("button", { name: "Start again" }).press("Enter");
    await game.locator(".play-move").first().focus();
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Space");
    assert.match(await status(), /^Left moves region 2 to 0, and gives up nothing\. .* Left wins\.$/);
    assert.ok(await game.evaluate((gameElement) => gameElement.contains(document.activeElement)));
  }));

test("a rule's line can be stepped through", () =>
  visit("essays/playing-the-hottest/", {}, async (page) => {
    const { choose, toTheEnd, status, button } = await open(page, "fall");
    await choose("Step through: Left follows hottest");
    assert.equal((await toTheEnd())[2], "Left moves region 1 to 14, and gives up 8.");
    assert.match(await status(), /the score is −6\.$/);
    await button("Previous move").click();
    assert.match(await status(), /^Right to move/);
  }));

test("boards, kos and numbered diagrams can be played", () =>
  visit("sample/games/", TOUCH, async (page) => {
    // The first board is Domineering on a 2 by 2 square, where any first move wins.
    const square = await open(page, "boards");
    await square.game.locator(".play-move").first().tap();
    assert.match(await square.status(), /Right has no move, so Left wins\.$/);
    // The second is Nim with heaps of 1 and 2, where the only winning move makes the heaps equal.
    const heaps = await open(page, "boards", 1);
    await heaps.button("[1, 1]").tap();
    assert.match(await heaps.status(), /^Left moves to a board worth 0, and gives up nothing/);

    const hane = await open(page, "hane");
    await hane.choose("Step through: The best line");
    assert.deepEqual((await hane.toTheEnd()).map((move) => move.split(/[,.]/)[0]), ["White plays D3", "Black plays C3", "White plays E3"]);
    const numbered = await open(page, "numbered");
    await numbered.choose("Step through: the numbered moves");
    assert.deepEqual(await numbered.toTheEnd(), ["White plays D3.", "Black plays C3.", "White plays E3."]);
    for (const { game, choose } of [heaps, hane, await open(page, "ko")]) {
      await choose("Play both sides");
      assert.deepEqual(await game.evaluate(unsoundTurns, 12), []);
    }
  }));

test("without JavaScript an interactive figure is the plain figure", () =>
  visit("sample/games/", { javaScriptEnabled: false }, async (page) => {
    assert.ok(await page.locator("#fig-hane svg").first().isVisible());
    assert.equal(await page.locator("figure button, figure summary").count(), 0);
  }));
