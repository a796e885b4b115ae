//! What a site has besides its essays.

use roxmltree::Document;

use crate::support::{Site, holds, lacks};

#[test]
fn a_series_links_its_parts_in_order() {
    let part = |title: &str, setting: &str| format!("---\ntitle: {title}\nseries: S\n{setting}\n---\n");
    let site = Site::new(&[
        ("content/z.md", &part("One", "order: 1")),
        ("content/a/b.md", &part("Two", "date: 2026-01-01")),
        ("content/d.md", &part("Draft", "date: 2026-01-02\ndraft: true")),
        ("content/c.md", &part("Three", "date: 2026-02-01")),
        ("content/other.md", "# Other"),
    ]);
    holds(
        &site.built("a/b/index.html"),
        &["S: part 2 of 3", "rel=\"prev\" href=\"../../z/\"", "rel=\"next\" href=\"../../c/\""],
    );
    lacks(&site.read("public/z/index.html"), &["rel=\"prev\""]);
    lacks(&site.read("public/other/index.html"), &["class=\"series\""]);
}

#[test]
fn a_base_url_brings_a_feed_a_sitemap_and_social_tags() {
    let site = Site::new(&[
        ("content/old.md", "---\ndate: 2025-01-09\n---\n"),
        ("content/n w.md", "---\ndate: 2026-03-31\n---\n"),
    ]);
    lacks(&site.built("old/index.html"), &["og:", "feed.xml"]);
    assert!(!site.path("public/feed.xml").exists() && !site.path("public/sitemap.xml").exists());
    site.write("yose.toml", "base_url = 'https://example.org/notes'");
    holds(
        &site.built("old/index.html"),
        &["og:url\" content=\"https://example.org/notes/old/\"", "href=\"../feed.xml\""],
    );
    let texts = |file: &str, tag: &str| {
        let xml = site.read(file);
        Document::parse(&xml)
            .unwrap()
            .descendants()
            .filter(|node| node.has_tag_name(tag))
            .map(|node| node.text().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(texts("public/feed.xml", "pubDate"), ["31 Mar 2026 00:00:00 GMT", "09 Jan 2025 00:00:00 GMT"]);
    assert_eq!(
        texts("public/sitemap.xml", "loc"),
        ["", "n%20w/", "old/"].map(|url| format!("https://example.org/notes/{url}"))
    );
    holds(&site.read("public/404.html"), &["<style>", "href=\"https://example.org/notes/\""]);
}

#[test]
fn the_list_of_figures_leads_to_each() {
    let site =
        Site::essay("```thermograph\n{4|0}\nid: t\ncaption: Worth *just* `= mean({4|0})`.\n```\n\n```tally\n1\n```");
    holds(
        &site.built("figures.html"),
        &["href=\"./a/#fig-t\"", "src=\"./a/fig-t.svg\"", "Figure 1.</strong> Worth just 2.", "Tally of 1 region"],
    );
}

#[test]
fn a_site_s_own_files_replace_the_extra_pages() {
    let site = Site::new(&[
        ("content/a.md", "[s](/search.html)"),
        ("static/404.html", "mine"),
        ("templates/base.html", "<b>{{ page.content | safe }}</b>"),
    ]);
    assert_eq!(site.built("404.html"), "mine");
    holds(&site.read("public/search.html"), &["<b><form"]);
}

#[test]
#[cfg(unix)]
fn what_users_write_stays_text_in_every_format() {
    let nasty = "</script><i a=\"'&]]>";
    let quoted = nasty.replace('"', "\\\"");
    let essay = format!(
        "---\ntitle: \"{quoted}\"\ndescription: \"{quoted}\"\nseries: \"{quoted}\"\n---\n```game-table\n[\"{quoted}\"]\ncolumns: []\nid: t\ncaption: `= \"{quoted}\"`\n```"
    );
    let site = Site::new(&[
        ("content/<i a=\"'&.md", &essay),
        ("content/b.md", &essay),
        ("yose.toml", &format!("title = \"{quoted}\"\nbase_url = \"https://example.org/{quoted}\"")),
    ]);
    site.yose(&["build", "--strict"]).passes();
    for (name, bytes) in crate::support::tree(&site.path("public")) {
        let text = String::from_utf8_lossy(&bytes);
        match name.rsplit('.').next().unwrap() {
            "html" => lacks(&text, &["<i a", "a=\"'"]),
            "xml" | "svg" => {
                assert!(Document::parse(&text).unwrap().descendants().all(|node| !node.has_tag_name("i")), "{name}")
            }
            _ => {}
        }
    }
    let script = site.read("public/search-index.js");
    let index: serde_json::Value =
        serde_json::from_str(script.trim_start_matches("window.yoseIndex = ").trim_end_matches([';', '\n'])).unwrap();
    assert_eq!(index[0]["title"], nasty);
    site.yose(&["figure", "game-table", r#"["\\input{x} 5% #$&_~^"]"#, "columns: []", "--out", "t.tex"]).passes();
    holds(&site.read("t.tex"), &[r"\ensuremath{\backslash}input\{x\} 5\% \#\$\&\_\textasciitilde{}\textasciicircum{}"]);
}
