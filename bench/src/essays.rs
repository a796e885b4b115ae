//! Seeded essays of 15 KB with thirty formulas: for yose with five figures each, and for Hugo without.

use std::fs;
use std::path::Path;

use anyhow::Result;

const BYTES: usize = 15_000;
/// Each paragraph has one formula.
const PARAGRAPHS: usize = 30;
/// Each part of an essay has one heading and one figure.
const PARAGRAPHS_PER_PART: usize = 6;
const WORDS: &str = "the a of and in to is that move fight corner edge stone player count mean temperature answer threat \
                     follows leaves gains loses takes small large hot quiet board region point value first last each every";

/// A game in which both players want to move.
struct Fight {
    text: String,
    /// The score if Left moves first.
    left_stop: i64,
}

/// A seeded source of random numbers, which is a linear congruential generator.
struct Dice(u64);

impl Dice {
    /// A number from 0 to `sides - 1`.
    fn roll(&mut self, sides: u64) -> i64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        ((self.0 >> 33) % sides) as i64
    }

    /// A game such as `{9|2}`. With a follow-up, Right's move leaves a second fight, as in `{9|{5|2}}`.
    fn fight(&mut self, has_follow_up: bool) -> Fight {
        let in_braces = |left: i64, right: String| format!("{{{left}|{right}}}");
        let low = self.roll(40) - 20;
        let middle = low + 1 + self.roll(12);
        let high = middle + 1 + self.roll(20);
        let right_option = if has_follow_up { in_braces(middle, low.to_string()) } else { low.to_string() };
        Fight { text: in_braces(high, right_option), left_stop: high }
    }

    /// A formula in TeX for the paragraph with this index. Three kinds take turns.
    fn formula(&mut self, index: usize) -> String {
        let (a, b) = (self.roll(50), self.roll(50));
        match index % 3 {
            // A game, which yose solves.
            0 => {
                let game = self.fight(index.is_multiple_of(2)).text;
                let tex = game.replace('{', "\\{").replace('}', "\\}").replace('|', " \\mid ");
                format!("${tex}$")
            }
            // A true equation, which yose checks: a + b/2 = (2a + b)/2.
            1 => format!("${a} + \\tfrac{{{b}}}{{2}} = \\tfrac{{{}}}{{2}}$", 2 * a + b),
            // An inequality with unknowns, which yose only typesets.
            _ => format!("$t_{{{a}}} - t_{{{b}}} \\le m$"),
        }
    }

    /// The fenced block of the figure in this part of an essay. The parts are numbered from 0 to 4.
    fn figure(&mut self, part: usize) -> String {
        let Fight { text: fight, left_stop } = self.fight(true);
        let board: Vec<String> = (0..4).map(|region| self.fight(region % 2 == 0).text).collect();
        // The first line is the kind of block. A `tally` or an `account` estimates the score of a board, and
        // `expect either` lets it pass whether or not that estimate is the exact score.
        let body = match part {
            0 | 2 => format!("thermograph\n{fight}\nexpect left_stop == {left_stop}"),
            1 => format!("tally\n[{}]\nexpect either", board.join(", ")),
            3 => format!("account\n[{}]\nexpect either", board.join(", ")),
            _ => format!("thermograph\n{fight}\n{}", board[1]),
        };
        format!("```{body}\nid: f{part}\ncaption: A figure.\n```\n\n")
    }
}

/// The same essay in two forms.
struct Essay {
    /// Without figures, for Hugo.
    prose: String,
    /// With a figure in the middle of each part, for yose.
    illustrated: String,
}

fn essay(number: usize, words: &[&str], dice: &mut Dice) -> Essay {
    let mut prose = format!("---\ntitle: Essay {number}\ndate: 2026-01-{:02}\n---\n\n", 1 + number % 28);
    let mut illustrated = prose.clone();
    for index in 0..PARAGRAPHS {
        let part = index / PARAGRAPHS_PER_PART;
        let index_in_part = index % PARAGRAPHS_PER_PART;
        let mut paragraph = if index_in_part == 0 { format!("## Part {part}\n\n") } else { String::new() };
        paragraph += &format!("Here {} *counts*", dice.formula(index));
        // Random words fill each paragraph up to its share of the essay's length.
        let bytes_wanted = BYTES * (index + 1) / PARAGRAPHS;
        while prose.len() + paragraph.len() < bytes_wanted {
            let comma = if dice.roll(12) == 0 { "," } else { "" };
            let word = words[dice.roll(words.len() as u64) as usize];
            paragraph += &format!("{comma} {word}");
        }
        paragraph += ".\n\n";
        prose += &paragraph;
        illustrated += &paragraph;
        if index_in_part == PARAGRAPHS_PER_PART / 2 {
            illustrated += &dice.figure(part);
        }
    }
    Essay { prose, illustrated }
}

/// A Hugo template for a whole page with this body.
fn hugo_layout(body: &str) -> String {
    let title = "{{ .Title }}";
    format!("<!DOCTYPE html><html><head><title>{title}</title></head><body><h1>{title}</h1>{body}</body></html>\n")
}

/// Writes the sites `yose` and `hugo` in the folder.
pub fn write_sites(folder: &Path, pages: usize) -> Result<()> {
    let write = |name: &str, text: &str| {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::write(path, text))
    };
    let words: Vec<&str> = WORDS.split_whitespace().collect();
    let mut dice = Dice(1);
    for page in 0..pages {
        let Essay { prose, illustrated } = essay(page, &words, &mut dice);
        write(&format!("yose/content/essay-{page}.md"), &illustrated)?;
        write(&format!("hugo/content/essay-{page}.md"), &prose)?;
    }
    write("yose/yose.toml", "title = 'Essays'\nbase_url = 'https://example.org/'\n")?;
    write("hugo/hugo.toml", "title = 'Essays'\nbaseURL = 'https://example.org/'\n")?;
    write("hugo/layouts/_default/single.html", &hugo_layout("{{ .TableOfContents }}{{ .Content }}"))?;
    let links = "{{ range .Pages }}<a href=\"{{ .RelPermalink }}\">{{ .Title }}</a>{{ end }}";
    write("hugo/layouts/_default/list.html", &hugo_layout(links))?;
    Ok(())
}
