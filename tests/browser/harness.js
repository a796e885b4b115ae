// A server and a browser for the tests. tests/suite/browser.rs builds the sites and sets the variables read here.
import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, before } from "node:test";

import { chromium } from "playwright-core";

export const { BUILT, CHROMIUM, FIREFOX, PREVIEW, PREVIEWED, YOSE } = process.env;
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };
export const pages = readdirSync(BUILT, { recursive: true }).filter((name) => name.endsWith(".html"));

/** Serves the built sites as a static host would, each under a sub-path. A missing file gets the sample's 404 page. */
const server = createServer((request, response) => {
  const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname).replace(/\/$/, "/index.html");
  const exists = existsSync(join(BUILT, path));
  const file = join(BUILT, exists ? path : "sample/404.html");
  response.writeHead(exists ? 200 : 404, { "Content-Type": TYPES[extname(file)] ?? "font/otf" });
  response.end(readFileSync(file));
});

export let browser, origin;

before(async () => {
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  origin = `http://127.0.0.1:${server.address().port}`;
  browser = await chromium.launch({ executablePath: CHROMIUM });
});

after(async () => {
  await browser.close();
  server.close();
});

/** Visits a page, and fails on any console error or outside request made meanwhile. */
export async function visit(address, options, look) {
  const page = await browser.newPage(options);
  const url = new URL(address, origin);
  const faults = [];
  page.on("console", (message) => {
    // The browser logs an error at the page's own address if the page comes with status 404. That is no fault.
    const isAtOwnAddress = message.location().url === url.href;
    if (message.type() === "error" && !isAtOwnAddress) faults.push(message.text());
  });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    const isOutside = new URL(request.url()).origin !== url.origin;
    if (isOutside) faults.push(request.url());
  });
  await page.goto(url.href);
  await look(page);
  await page.close();
  assert.deepEqual(faults, [], address);
}
