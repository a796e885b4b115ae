//! Tests the manual's tables of options and results against the declarations.

use std::collections::BTreeSet;

use super::FIGURES;
use crate::block::GAME_OPTIONS;
use crate::block::kind::{CAPTION, FigureKind, ID};
use crate::lang::options::AnyOption;

/// A link to the manual's section "The rules". If the section on a kind of figure holds this link, then the options
/// listed under "The rules" count as options of that kind.
const LINK_TO_RULES: &str = "(#the-rules)";

/// The text under the one second-level heading in `docs/` that holds these words.
fn section(words: &str) -> String {
    let mut found = Vec::new();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap() {
        let path = file.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "md") {
            continue;
        }
        for section in std::fs::read_to_string(path).unwrap().split("\n## ").skip(1) {
            if section.lines().next().unwrap().contains(words) {
                found.push(section.to_owned());
            }
        }
    }
    assert_eq!(found.len(), 1, "the manual needs exactly one `##` heading with {words}");
    found.remove(0)
}

/// All the text that documents a kind of figure.
fn section_of(kind: &FigureKind) -> String {
    let own = section(&format!("`{}`", kind.name));
    if own.contains(LINK_TO_RULES) { format!("{own}\n{}", section("The rules")) } else { own }
}

/// The cells of each row, in the tables whose first column has this heading.
fn rows<'t>(text: &'t str, heading: &str) -> Vec<Vec<&'t str>> {
    let mut rows = Vec::new();
    for table in text.split("\n\n").filter(|paragraph| paragraph.starts_with(&format!("| {heading} |"))) {
        // The first two lines are the headings and the rule under them.
        for line in table.lines().skip(2) {
            // A row starts with a bar, and the empty text before that is no cell.
            rows.push(line.split('|').skip(1).map(str::trim).collect());
        }
    }
    rows
}

/// What stands between backticks.
fn code_spans(cell: &str) -> impl Iterator<Item = &str> {
    cell.split('`').skip(1).step_by(2)
}

/// The name in a row that starts with something like `layout: overlay`.
fn option_name<'t>(row: &[&'t str]) -> &'t str {
    row[0].trim_start_matches('`').split(':').next().unwrap()
}

/// The code spans in every first column that has this heading.
fn names_listed<'t>(text: &'t str, heading: &str) -> BTreeSet<&'t str> {
    rows(text, heading).iter().flat_map(|row| code_spans(row[0])).collect()
}

/// A row has the option in its first cell, and the default in its second. `place` names the section in a failure.
fn assert_options_are_listed(place: &str, text: &str, options: &[&AnyOption]) {
    let rows = rows(text, "Option");
    let listed: BTreeSet<&str> = rows.iter().map(|row| option_name(row)).collect();
    let declared: BTreeSet<&str> = options.iter().map(|option| option.name).collect();
    assert_eq!(listed, declared, "the options of {place}");
    for row in &rows {
        let name = option_name(row);
        let option = options.iter().find(|option| option.name == name).unwrap();
        let default = code_spans(row[1]).next();
        assert_eq!(default, option.takes.written_default().as_deref(), "the default of `{name}:` in {place}");
        // Each word that the option takes must stand as code in one of those two cells.
        let code = code_spans(row[0]).chain(code_spans(row[1]));
        let words_shown: Vec<&str> = code.flat_map(str::split_whitespace).collect();
        for word in option.takes.words() {
            assert!(words_shown.contains(&word), "the manual does not give `{name}: {word}` in {place}");
        }
    }
}

#[test]
fn the_manual_lists_each_option_with_its_words_and_its_default() {
    for kind in FIGURES {
        assert_options_are_listed(kind.name, &section_of(kind), kind.options);
    }
    assert_options_are_listed("every figure", &section("Every figure"), &[&ID, &CAPTION]);
    assert_options_are_listed("game", &section("Definitions"), GAME_OPTIONS);
}

#[test]
fn the_manual_lists_each_result() {
    for kind in FIGURES {
        let text = section_of(kind);
        let listed = names_listed(&text, "Result");
        let declared: BTreeSet<&str> = kind.results.iter().map(|result| result.name).collect();
        assert_eq!(listed, declared, "the results of {}", kind.name);
    }
}

#[test]
fn the_manual_lists_each_kind() {
    let text = section("Every figure");
    let listed = names_listed(&text, "Kind");
    assert_eq!(listed, FIGURES.iter().map(|kind| kind.name).collect());
}
