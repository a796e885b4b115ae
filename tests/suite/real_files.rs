//! Files as people really save and name them. The quirks of Markdown itself are in `tests/essays`.

use crate::support::{Site, holds, read, tree};

/// A way of saving a text.
type Editor = fn(&str) -> Vec<u8>;

const EDITORS: [Editor; 7] = [
    // UTF-8 with a byte order mark and Windows line endings.
    |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
    // The line endings of the old Mac OS.
    |text| text.replace('\n', "\r").into_bytes(),
    // Little-endian UTF-16 with Windows line endings.
    |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
    // Big-endian UTF-16.
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    // No newline at the end.
    |text| text.trim_end().into(),
    // Blank lines at the start and at the end.
    |text| format!("\n\n{text}\n\n").into_bytes(),
    // A space at the end of every line.
    |text| text.replace('\n', " \n").into_bytes(),
];

#[test]
fn every_kind_of_source_reads_the_same_from_every_editor() {
    let essay = read("tests/cases/first-essay.md") + "\n`= shared is 3`\n";
    let files = [
        ("content/a.md", &*essay),
        ("content/s.game", "# Shared\nshared = sum([1,\n  2])\n"),
        ("yose.toml", "title = \"Fin de partie, é\"\n\n[extra]\nn = 1\n"),
    ];
    let ledger_and_figures = |editor: Editor| {
        let site = Site::new(&[]);
        files.iter().for_each(|(name, text)| site.write(name, editor(text)));
        site.yose(&["lock", "--strict"]).passes();
        holds(&site.built("a/index.html"), &["· Fin de partie, é</title>"]);
        (site.read("figures.lock"), tree(&site.path("figures")))
    };
    let clean = ledger_and_figures(|text| text.into());
    EDITORS.into_iter().for_each(|editor| assert!(ledger_and_figures(editor) == clean));
}

#[test]
fn latin_1_is_named_with_its_place() {
    for (name, bytes) in [("content/b.md", &b"One\ncaf\xe9"[..]), ("yose.toml", b"\ntitle = 'caf\xe9'")] {
        let site = Site::essay("");
        site.write(name, bytes);
        site.yose(&["check"]).fails(1, &["Latin-1", &format!("{name}:2:"), "save it as UTF-8"]);
    }
}

#[test]
fn names_may_have_spaces_other_scripts_and_other_endings() {
    let site = Site::new(&[
        ("content/ヨセ の話.MD", "# 題\n\n## 先手 と 後手\n\n`= 1 is 1`"),
        (
            "content/Über uns.markdown",
            "[a](<ヨセ の話.MD#先手-と-後手>) [b](%E3%83%A8%E3%82%BB%20%E3%81%AE%E8%A9%B1.MD) `= 2 is 2`",
        ),
    ]);
    holds(&site.yose(&["check"]).passes().out, &["2 pages", "2 claims"]);
    holds(&site.built("Über uns/index.html"), &["href=\"../%E3%83%A8%E3%82%BB%20%E3%81%AE%E8%A9%B1/#"]);
    holds(&site.read("public/ヨセ の話/index.html"), &["id=\"先手-と-後手\""]);
}

#[test]
fn a_settings_file_under_a_near_name_is_not_passed_over() {
    for name in ["yose.toml.txt", "Yose.TOML", "content/yose.toml"] {
        let site = Site::new(&[("content/a.md", ""), (name, "title = 'T'")]);
        // On a file system that ignores case, `Yose.TOML` is the settings file, so there is nothing to report.
        if !site.path("yose.toml").exists() {
            site.yose(&["check", "--strict"]).fails(1, &[name, "is not read"]);
        }
    }
}
