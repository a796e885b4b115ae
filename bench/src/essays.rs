//! Seeded essays of 15 KB with thirty formulas: for yose with five figures each, and for Hugo without.

use std::fs;
use std::path::Path;

use anyhow::Result;

const BYTES: usize = 15_000;
const WORDS: &str = "the a of and in to is that move fight corner edge stone player count mean temperature answer threat \
                     follows leaves gains loses takes small large hot quiet board region point value first last each every";

struct Dice(u64);

impl Dice {
    fn roll(&mut self, sides: u64) -> i64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        ((self.0 >> 33) % sides) as i64
    }

    /// Half are switches, and half have a follow-up.
    fn fight(&mut self, has_follow_up: bool) -> (i64, String) {
        let (low, middle) = (self.roll(40) - 20, 1 + self.roll(12));
        let high = low + middle + 1 + self.roll(20);
        (
            high,
            if has_follow_up { format!("{{{high}|{{{}|{low}}}}}", low + middle) } else { format!("{{{high}|{low}}}") },
        )
    }

    /// In turn: a game, which is solved and gets a card; a relation, which is checked; and one with unknowns.
    fn formula(&mut self, place: usize) -> String {
        let (a, b) = (self.roll(50), self.roll(50));
        match place % 3 {
            0 => format!(
                "${}$",
                self.fight(place.is_multiple_of(2)).1.replace('{', "\\{").replace('}', "\\}").replace('|', " \\mid ")
            ),
            1 => format!("${a} + \\tfrac{{{b}}}{{2}} = \\tfrac{{{}}}{{2}}$", 2 * a + b),
            _ => format!("$t_{{{a}}} - t_{{{b}}} \\le m$"),
        }
    }

    fn figure(&mut self, place: usize) -> String {
        let (top, fight) = self.fight(true);
        let board: Vec<String> = (0..4).map(|region| self.fight(region % 2 == 0).1).collect();
        let body = match place {
            0 | 2 => format!("thermograph\n{fight}\nexpect left_stop == {top}"),
            1 => format!("tally\n[{}]\nexpect either", board.join(", ")),
            3 => format!("account\n[{}]\nexpect either", board.join(", ")),
            _ => format!("thermograph\n{fight}\n{}", board[1]),
        };
        format!("```{body}\nid: f{place}\ncaption: A figure.\n```\n\n")
    }
}

/// Writes the sites `yose` and `hugo` in the folder.
pub fn write_sites(folder: &Path, pages: usize) -> Result<()> {
    let write = |name: &str, text: &str| {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::write(path, text))
    };
    let (words, mut dice): (Vec<&str>, _) = (WORDS.split_whitespace().collect(), Dice(1));
    for page in 0..pages {
        let mut prose = format!("---\ntitle: Essay {page}\ndate: 2026-01-{:02}\n---\n\n", 1 + page % 28);
        let mut illustrated = prose.clone();
        for place in 0..30 {
            let mut paragraph = if place % 6 == 0 { format!("## Part {}\n\n", place / 6) } else { String::new() };
            paragraph += &format!("Here {} *counts*", dice.formula(place));
            while prose.len() + paragraph.len() < BYTES * (place + 1) / 30 {
                paragraph += &format!(
                    "{} {}",
                    if dice.roll(12) == 0 { "," } else { "" },
                    words[dice.roll(words.len() as u64) as usize]
                );
            }
            paragraph += ".\n\n";
            prose += &paragraph;
            illustrated += &(paragraph + &if place % 6 == 3 { dice.figure(place / 6) } else { String::new() });
        }
        write(&format!("yose/content/essay-{page}.md"), &illustrated)?;
        write(&format!("hugo/content/essay-{page}.md"), &prose)?;
    }
    write("yose/yose.toml", "title = 'Essays'\nbase_url = 'https://example.org/'\n")?;
    write("hugo/hugo.toml", "title = 'Essays'\nbaseURL = 'https://example.org/'\n")?;
    let page = |body: &str| {
        format!(
            "<!DOCTYPE html><html><head><title>{{{{ .Title }}}}</title></head><body><h1>{{{{ .Title }}}}</h1>{body}</body></html>\n"
        )
    };
    write("hugo/layouts/_default/single.html", &page("{{ .TableOfContents }}{{ .Content }}"))?;
    Ok(write(
        "hugo/layouts/_default/list.html",
        &page("{{ range .Pages }}<a href=\"{{ .RelPermalink }}\">{{ .Title }}</a>{{ end }}"),
    )?)
}
