//! Series, tags, authors, aliases, and who cites whom.

use crate::support::{Site, holds, lacks};

fn site() -> Site {
    Site::new(&[
        ("yose.toml", "title = 'Notes'\nbase_url = 'https://example.org/'"),
        (
            "content/a.md",
            "---\ntitle: First\ndate: 2026-01-01\nupdated: 2026-05-01\nseries: [Hot games, Coupons]\n\
             tags: [Sente, <ko>]\nauthor: [Ann & Co, {name: Bo}]\naliases: [/old/place/, older.html]\n---\n",
        ),
        (
            "content/b.md",
            "+++\ntitle = 'Second'\ndate = 2026-02-01\nseries = 'Hot games'\ntags = 'sente, gote'\n+++\n[x](a.md)",
        ),
        (
            "content/c.md",
            "---\ntitle: Third\ndate: 2026-03-01\nseries: Coupons\n---\n[x](/old/place/) [y](/tags/sente/)",
        ),
        ("content/d.md", "# Alone"),
    ])
}

#[track_caller]
fn in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in its place in {text}")).1;
    }
}

#[test]
fn the_front_page_goes_by_series_and_each_series_and_tag_has_a_page() {
    let site = site();
    let front = site.built("index.html");
    in_order(&front, &["series/coupons/\">Coupons", "First", "Third", "Hot games", "First", "Second", "Alone"]);
    in_order(&site.read("public/series/hot-games/index.html"), &["2 essays", "\"../../a/\">First", "Second"]);
    in_order(&site.read("public/tags/sente/index.html"), &["2 essays", "Second", "First"]);
    holds(&site.read("public/tags/index.html"), &["tags/gote/\">gote", "tags/ko/\">&lt;ko&gt;"]);
    holds(&site.read("public/sitemap.xml"), &["/series/coupons/</loc>", "/a/</loc><lastmod>2026-05-01"]);
}

#[test]
fn an_essay_shows_its_series_its_authors_and_who_cites_it() {
    let site = site();
    let page = site.built("a/index.html");
    in_order(&page, &["Hot games: part 1 of 2", "Coupons: part 1 of 2", "Ann &amp; Co, Bo", "2026-05-01"]);
    in_order(&page, &["\"next\" href=\"../b/\"", "\"next\" href=\"../c/\""]);
    in_order(&page, &["Cited by", "Third", "Second"]);
    lacks(&site.read("public/b/index.html"), &["Cited by"]);
    let feed = site.read("public/feed.xml");
    roxmltree::Document::parse(&feed).unwrap();
    holds(&feed, &["<dc:creator>Ann &amp; Co</dc:creator>", "<category>Sente</category>", ">2026-05-01T00:00:00Z<"]);
}

#[test]
fn an_alias_leads_to_its_essay_and_displaces_nothing() {
    let site = site();
    holds(&site.built("old/place/index.html"), &["content=\"0; url=../../a/\""]);
    holds(&site.read("public/older.html"), &["content=\"0; url=a/\""]);
    // `/D/` clashes with the page of `d.md`, since case is ignored. `/yose.css/x` clashes with the style sheet.
    // `/e/` is this essay's own address, so it needs no redirect and no warning.
    site.write("content/e.md", "---\naliases: [/D/, /../out, /e/, /yose.css/x]\n---\n");
    let run = site.yose(&["build"]).passes();
    holds(&run.err, &["something else at `/D/`", "`/../out` is not a path", "something else at `/yose.css/x`"]);
    lacks(&run.err, &["at `/e/`"]);
    holds(&site.read("public/d/index.html"), &["Alone"]);
}

#[test]
fn a_site_keeps_its_own_pages_where_yose_would_make_some() {
    let site = site();
    site.write("content/series.md", "My own list.");
    site.write("content/series/coupons.md", "My own words.");
    // The file `static/tags` displaces the pages of all tags. So `c.md` is rewritten without its link to one of them.
    site.write("content/c.md", "---\nseries: Coupons\n---\n");
    site.write("static/tags", "A file.");
    holds(&site.built("series/index.html"), &["My own list."]);
    holds(&site.read("public/series/coupons/index.html"), &["My own words.", "\"../../a/\">First"]);
    assert_eq!(site.read("public/tags"), "A file.");
    lacks(&site.read("public/a/index.html"), &["tags/"]);
}

#[test]
fn the_settings_of_other_generators_are_at_most_a_warning() {
    let essay = "---\ncitation: true\nannotation: x\ntag: ko\nauthor: {given: A}\nupdated: yesterday\n---\n";
    let run = Site::essay(essay).yose(&["check"]).passes();
    holds(&run.err, &["`citation`", "did you mean `tags`", "`author` is not text", "`yesterday` is not a date"]);
    // In contrast, a mistyping of a core setting such as `title` or `draft` is an error, lest a draft be published.
    Site::essay("---\ntitel: x\n---\n").yose(&["check"]).fails(1, &["did you mean `title`"]);
}
