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

/** As a static host does, with each site under a sub-path. */
const server = createServer((request, response) => {
  const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname).replace(/\/$/, "/index.html");
  const file = join(BUILT, existsSync(join(BUILT, path)) ? path : "sample/404.html");
  response.writeHead(file.endsWith(path) ? 200 : 404, { "Content-Type": TYPES[extname(file)] ?? "font/otf" });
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
  const [url, faults] = [new URL(address, origin), []];
  page.on("console", (message) => message.type() === "error" && message.location().url !== url.href && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => new URL(request.url()).origin !== url.origin && faults.push(request.url()));
  await page.goto(url.href);
  await look(page);
  await page.close();
  assert.deepEqual(faults, [], address);
}
