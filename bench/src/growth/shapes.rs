//! The inputs whose growth is measured. Each is a site that can be made at any size.

use std::collections::BTreeMap;

/// The text of each file, by its name in `content`.
pub type Files = BTreeMap<String, String>;

pub struct Shape {
    pub name: &'static str,
    /// The count to pass to `files`. The site is measured at this size, and again at a larger one.
    pub size: usize,
    /// The arguments to pass to yose, with spaces between them. `OUT` stands for a new folder.
    pub arguments: &'static str,
    pub exit_code: i32,
    pub files: fn(usize) -> Files,
    /// A version of the site that is locked and committed first.
    pub earlier_files: Option<fn(usize) -> Files>,
}

const CHECK: &str = "check";
const JSON: &str = "check --format json";
const BUILD: &str = "build --out OUT";
const EXPORT: &str = "export content/a.md --out OUT";

pub fn shapes() -> Vec<Shape> {
    [faults(), slips(), long_essays(), odd_markup(), large_sites(), other_commands()].into_iter().flatten().collect()
}

fn passing(name: &'static str, size: usize, arguments: &'static str, files: fn(usize) -> Files) -> Shape {
    Shape { name, size, arguments, exit_code: 0, files, earlier_files: None }
}

fn failing(name: &'static str, size: usize, arguments: &'static str, files: fn(usize) -> Files) -> Shape {
    Shape { exit_code: 1, ..passing(name, size, arguments, files) }
}

/// One copy of a pattern. `§` stands for the copy's number, and `§+` for the next number.
/// A TeX macro's name cannot have digits, so `¶` stands for the number with a letter for each digit: 102 is `bac`.
fn copy(pattern: &str, number: usize) -> String {
    let digits = number.to_string();
    let letters: String = digits.bytes().map(|digit| char::from(digit - b'0' + b'a')).collect();
    pattern.replace("§+", &(number + 1).to_string()).replace('§', &digits).replace('¶', &letters)
}

fn copies(pattern: &str, count: usize) -> String {
    (0..count).map(|number| copy(pattern, number)).collect()
}

fn essay(text: String) -> Files {
    Files::from([("a.md".to_owned(), text)])
}

fn essay_of(pattern: &str, count: usize) -> Files {
    essay(copies(pattern, count))
}

fn pages_of(pattern: &str, count: usize) -> Files {
    (0..count).map(|number| (format!("page{number}.md"), copy(pattern, number))).collect()
}

fn with_file(mut files: Files, name: &str, text: String) -> Files {
    files.insert(name.to_owned(), text);
    files
}

fn with_bibliography(files: Files, count: usize) -> Files {
    with_file(files, "works.bib", copies("@book{work§, author = {A. Writer}, title = {Volume §}}\n", count))
}

fn game_block(lines: &str) -> String {
    format!("```game\n{lines}```\n\n")
}

fn faults() -> Vec<Shape> {
    vec![
        failing("False claims", 2_500, CHECK, |n| essay_of("`= § is -1`\n\n", n)),
        failing("False claims on one line", 2_500, CHECK, |n| essay_of("`= § is -1` ", n)),
        failing("The same, as JSON", 2_500, JSON, |n| essay_of("`= § is -1` ", n)),
        failing("The same, for GitHub", 2_500, "check --format github", |n| essay_of("`= § is -1` ", n)),
        failing("Definitions of one name", 5_000, JSON, |n| essay(game_block(&copies("A = §\n", n)))),
        passing("Unchecked conditions", 10_000, CHECK, |n| essay(game_block(&copies("A§ = true\n", n)))),
        passing("Unknown settings", 2_000, CHECK, |n| essay(format!("---\n{}---\n", copies("key§: 1\n", n)))),
    ]
}

/// A *slip* is a misspelt name. Each gets a suggestion, from among as many names as there are slips.
fn slips() -> Vec<Shape> {
    vec![
        failing("Unknown names", 500, JSON, |n| {
            essay(game_block(&copies("value§ = 0\n", n)) + &copies("`= valeu§`\n", n))
        }),
        failing("Unknown anchors", 500, JSON, |n| essay_of("## Part §\n\n[a](#prat-§)\n\n", n)),
        failing("Unknown footnotes", 500, JSON, |n| essay_of("a[^ntoe§]\n\n[^note§]: b\n\n", n)),
        failing("Unknown labels", 500, JSON, |n| essay_of("> [!LEMMA] {#lem-mean§}\n\n@lem-maen§\n\n", n)),
        failing("Unknown works", 500, JSON, |n| with_bibliography(essay_of("[@wrok§]\n", n), n)),
        failing("Unknown pages", 500, JSON, |n| pages_of("[a](paeg§.md)", n)),
    ]
}

fn long_essays() -> Vec<Shape> {
    vec![
        passing("Games in the prose, up to 2 MB", 35_000, BUILD, |n| essay_of("`= {§|0}` ", n)),
        passing("Headings of one name", 5_000, BUILD, |n| essay_of("## Same\n\n", n)),
        passing("Labels and references", 2_000, BUILD, |n| essay_of("$$x \\label{e§}$$ \\eqref{e§}\n\n", n)),
        passing("Citations", 1_000, BUILD, |n| with_bibliography(essay_of("[@work§]\n", n), n)),
        passing("Macros", 2_500, BUILD, |n| essay_of("$\\def\\macro¶{§}$ $\\macro¶$\n\n", n)),
        passing("Definitions of one macro", 5_000, BUILD, |n| essay_of("$\\def\\a{§}$ $\\a$\n\n", n)),
        passing("Definitions in a chain", 10_000, CHECK, |n| {
            essay(game_block("A0 = 0\n") + &game_block(&copies("A§+ = A§ + 1\n", n)))
        }),
        passing("Figures", 250, BUILD, |n| essay_of("```thermograph\n{§|0}\n```\n\n", n)),
        passing("Rows of a table", 2_500, BUILD, |n| essay(format!("|a|b|\n|-|-|\n{}", copies("|§|`= §`|\n", n)))),
        passing("Links with no text", 2_500, BUILD, |n| essay_of("## Part §\n\n[](#part-§)\n\n", n)),
    ]
}

fn odd_markup() -> Vec<Shape> {
    vec![
        passing("Nested emphases", 25_000, BUILD, |n| essay("*a ".repeat(n) + "b" + &" a*".repeat(n))),
        passing("Nested lists and quotations", 5_000, BUILD, |n| essay("> - ".repeat(n) + "a")),
        passing("Unclosed dollars", 10_000, CHECK, |n| essay_of("${", n)),
        passing("Unclosed environments and macros", 2_500, CHECK, |n| essay_of("\\begin{align}\n\\def\\a{\n", n)),
        passing("Unclosed brackets and tags", 10_000, CHECK, |n| essay_of("a [b]( \\( [^c <d <!-- ", n)),
    ]
}

fn large_sites() -> Vec<Shape> {
    vec![
        passing("Pages in one series", 500, BUILD, |n| pages_of("---\nseries: All\norder: §\n---\nText.", n)),
        passing("Pages with tags, aliases and links", 250, BUILD, |n| {
            pages_of("---\ntags: [all, tag§]\naliases: [/old§/]\n---\n[](page0.md)", n)
        }),
        passing("Pages that each quote the next", 500, CHECK, |n| {
            let pages = pages_of(&game_block("A = essay(\"page§+.md\").A + 1\n"), n);
            with_file(pages, &format!("page{n}.md"), game_block("A = 0\n"))
        }),
        passing("Pages, and as many shared definitions", 500, CHECK, |n| {
            with_file(pages_of("`= A§`", n), "shared.game", copies("A§ = {§|0}\n", n))
        }),
        passing("Pages, and as many shared macros", 500, CHECK, |n| {
            with_file(pages_of("$\\macro¶$", n), "macros.tex", copies("\\newcommand{\\macro¶}{x_{§}}\n", n))
        }),
    ]
}

fn other_commands() -> Vec<Shape> {
    let claims = |n| essay_of("`= § + 1 is §+`\n", n);
    let other_claims: Option<fn(usize) -> Files> = Some(|n| essay_of("`= -§+ < 0`\n", n));
    vec![
        passing("`lock` of claims", 5_000, "lock", claims),
        Shape { earlier_files: other_claims, ..failing("A stale ledger", 5_000, "check --locked", claims) },
        Shape { earlier_files: other_claims, ..passing("`diff` of claims", 2_000, "diff --base HEAD", claims) },
        passing("`audit` of one line", 2_500, "audit", |n| essay_of("§ and two ", n)),
        passing("`export` of footnotes", 5_000, EXPORT, |n| essay_of("a[^note§]\n\n[^note§]: b\n\n", n)),
    ]
}
