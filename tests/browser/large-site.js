// A seeded site of 400 essays, with the words, phrases and games of this repository's essays at their real frequencies.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const ESSAYS = 400;
/** The essays take these lengths in turn, in characters. They average 16,000. */
const LENGTHS = [4_000, 6_000, 8_000, 8_000, 10_000, 12_000, 12_000, 16_000, 24_000, 60_000];
const SECTION_LENGTH = 2_000;
const RARE_WORDS = 40_000;

let seed = 1;

/** At least 0, and under 1. */
function random() {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}

const below = (limit) => Math.floor(random() * limit);

/** Real essays have far more words than our few. These are made up, and as in a language most are seldom used. */
function rareWord() {
  // Low ranks come up most often. The square root softens that, so that the first few words do not swamp the rest.
  const rank = Math.floor(RARE_WORDS ** Math.sqrt(random()));
  // Multiplying by a large prime gives neighbouring ranks quite different words.
  const scrambled = (rank * 2_654_435_761) % 26 ** 7;
  const leastWithSevenLetters = 26 ** 6;
  return inLetters(leastWithSevenLetters + scrambled);
}

/** The number in base 26, with the letters a to z as its digits. */
function inLetters(number) {
  const letterFor = (digit) => "abcdefghijklmnopqrstuvwxyz"[parseInt(digit, 26)];
  return [...number.toString(26)].map(letterFor).join("");
}

/** Every sign is an entity, so that Markdown shows it as it is. */
const escaped = (text) => text.replace(/[^\p{L}\p{N} ,.]/gu, (sign) => `&#${sign.codePointAt(0)};`);

/** Runs of words from the sample, each followed by a rare word, until the text has at least `length` characters. */
function prose(sample, length) {
  let text = "";
  while (text.length < length) {
    const start = below(sample.length);
    text += `${sample.slice(start, start + 5 + below(20)).join(" ")} ${rareWord()} `;
  }
  return escaped(text);
}

/** A single run of words. */
const heading = (sample) => prose(sample, 1);

/** The words that a built site shows, in order. */
function wordsOf(built) {
  const script = readFileSync(join(built, "search-index.js"), "utf8");
  const pages = JSON.parse(script.slice(script.indexOf("["), script.lastIndexOf(";")));
  return pages.flatMap((page) => page.passages).flatMap((passage) => passage.text.split(" "));
}

/** Writes the site's sources in `folder`, from the words of the site in `built`. */
export function writeLargeSite(folder, built) {
  const sample = wordsOf(built);
  mkdirSync(join(folder, "content"));
  for (let number = 0; number < ESSAYS; number += 1) {
    let essay = `# Essay ${number}\n\n`;
    const sections = LENGTHS[number % LENGTHS.length] / SECTION_LENGTH;
    for (let section = 0; section < sections; section += 1) {
      essay += `## On ${heading(sample)}\n\nSo ${prose(sample, SECTION_LENGTH)}\n\n`;
    }
    writeFileSync(join(folder, "content", `essay-${number}.md`), essay);
  }
}
