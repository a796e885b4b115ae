//! Labels, numbers and citations.

use crate::support::{Site, holds, lacks};

const IMAGE: &str = "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"10\" height=\"10\"/>";

const LABELLED: &str = r"# Labels

Ahead lie @thm-mean, @Lem-b, @eq-sum, \eqref{eq:two}, Table~\ref{tbl-v}, @fig-my-photo, @fig-block and \cref{sec-deep}.

> [!THEOREM] Mean value {#thm-mean}
> Means add.

> [!LEMMA]
> \label{lem-b}
> So do sums.

\begin{align} a &= b \\ c &= d \nonumber \\ e &= f \label{eq:two} \end{align}

$$x = y$$

$$x + y = z$$ {#eq-sum}

## One

## Two

### The game $\ast$ {#sec-deep}

![A *real* board.](board.svg){#fig-my-photo width=50%}

```thermograph
{4|0}
id: block
```

| n | value |
|---|---|
| a | b |

Table: Values. {#tbl-v}
";

fn link(anchor: &str, words: &str) -> String {
    format!("href=\"#{anchor}\">{words}</a>")
}

#[test]
fn everything_is_numbered_before_it_is_referred_to() {
    let site = Site::new(&[("content/a.md", LABELLED), ("content/board.svg", IMAGE)]);
    site.yose(&["build", "--strict"]).passes();
    let page = site.read("public/a/index.html");
    for (anchor, words) in [
        ("thm-mean", "Theorem 1"),
        ("lem-b", "Lemma 2"),
        ("eq:two", "(2)"),
        ("eq-sum", "Equation 3"),
        ("tbl-v", "1"),
        ("fig-my-photo", "Figure 1"),
        ("fig-block", "Figure 2"),
        ("sec-deep", "Section 2.1"),
    ] {
        holds(&page, &[&link(anchor, words), &format!("id=\"{anchor}\"")]);
    }
    holds(&page, &["Table\u{a0}<a", "Figure 1.</a> A <em>real</em> board.</figcaption>", "alt=\"A real board.\""]);
    holds(&page, &["Table 1.</a> Values.</figcaption>", "<span class=\"section-number\">2.1</span>", "(3)"]);
    lacks(&page, &["{#", "\\label", "<p></p>"]);
}

#[test]
fn a_link_with_no_text_takes_the_name_of_its_target_even_from_a_page_that_links_back() {
    let b = "---\ntitle: All `= 2 + 3` games\n---\n[](a.md#thm-mean), [](a.md#eq-sum), [](a.md#sec-deep), \
             [](a.md#fig-block), [](a.md#tbl-v) and [](a.md).\n";
    let a = format!("{LABELLED}\n[](b.md) and [](#lem-b)\n");
    let site = Site::new(&[("content/a.md", &a), ("content/b.md", b), ("content/board.svg", IMAGE)]);
    holds(
        &site.built("b/index.html"),
        &["#thm-mean\">Theorem 1<", "#eq-sum\">Equation 3<", "#sec-deep\">The game <math", "#fig-block\">Figure 2<"],
    );
    holds(&site.read("public/b/index.html"), &["#tbl-v\">Table 1<", "\"../a/\">Labels<"]);
    holds(&site.read("public/a/index.html"), &["\"../b/\">All <span class=\"computed\">", "<mn>5</mn>"]);
    site.write("content/b.md", "[](a.md#thm-man)");
    site.yose(&["check"]).fails(1, &["did you mean `thm-mean`"]);
}

#[test]
fn a_label_that_is_missing_repeated_or_adrift_is_reported() {
    for (essay, words) in [
        ("> [!THEOREM] {#thm-mean}\n\n@thm-man", "did you mean `thm-mean`"),
        ("See \\ref{nothing}.", "nothing on this page has the label `nothing`"),
        ("$\\eqref{nothing}$", "nothing on this page has the label `nothing`"),
        ("$$x$$ {#eq-a}\n\n$$y \\label{eq-a}$$", "the id `eq-a` is taken"),
        ("> [!REMARK] {#r}\n\n\\ref{r}", "the remark `r` has no number"),
        ("Some words. {#eq-a}", "belongs to nothing"),
    ] {
        Site::essay(essay).yose(&["check", "--strict"]).fails(1, &[words]);
    }
}

#[test]
fn handles_and_braces_stay_text() {
    let text = "Ask @john-smith or [thanks @ann], at https://example.org/@def-jam, about {#x} and me@eq-mail.org.";
    let site =
        Site::essay(&format!("{text}\n\n[@ann](https://example.org) and [@bo].\n\n[@bo]: https://example.org\n"));
    site.yose(&["build", "--strict"]).passes();
    holds(&site.read("public/a/index.html"), &[text, ">@ann</a>", ">@bo</a>"]);
}

const BIBTEX: &str = r#"
@String{Press = "Tenuki {P}ress"}
@book{book, author = {M{\"u}ller, Ann and Bo van Berg}, title = {Counting \& <b>Go</b>}, publisher = press, year = 1994,
  abstract = {It costs $5}}
@inproceedings{part, author = {C. D. Eve and others}, title = {On $2 \times n$ boards?}, pages = {1--9}, crossref = {whole},
  doi = {10.1/a_b}}
@proceedings{whole, title = {Small Games}, editor = {F. Gee}, date = {2001-05-01}, crossref = {part}}
@misc (spaced, title = "So")
@misc(unused, note = "(so)", title = nosuch)
"#;

#[test]
fn an_entry_s_own_date_and_journal_come_before_those_of_its_crossref() {
    let works =
        "@article{part, author = {A. Bee}, title = {Kos}, date = {2001-05}, journaltitle = {Own}, crossref = {whole}}
        @book{whole, title = {All}, year = 1999, journal = {Inherited}}";
    let page = Site::new(&[("content/a.md", "[@part]"), ("content/works.bib", works)]).built("a/index.html");
    holds(&page, &["2001", "Own"]);
    lacks(&page, &["1999", "Inherited"]);
}

#[test]
fn works_are_numbered_as_they_are_cited_and_listed_at_the_end() {
    let essay = r"See [@part, p. 12], \cite[ch.~2]{book,part}, [@book; @part], @book, and [also @part, for $n$] \citep[see][p. 3]{book}.";
    let site = Site::new(&[("content/a.md", essay), ("content/works.bib", BIBTEX)]);
    site.yose(&["build", "--strict"]).passes();
    let page = site.read("public/a/index.html");
    let (one, two) =
        (r##"<a href="#ref:part" role="doc-biblioref">1</a>"##, r##"<a href="#ref:book" role="doc-biblioref">2</a>"##);
    holds(&page, &[&format!("[{one}, p. 12]"), &format!("[{two}, {one}, ch.\u{a0}2]"), &format!("[{two}, {one}]")]);
    holds(
        &page,
        &[&format!("Müller and van Berg\u{a0}[{two}]"), &format!("[also <span class=\"citation\">{one}</span>")],
    );
    holds(
        &page,
        &[
            "Ann Müller and Bo van Berg. <em>Counting &amp; &lt;b&gt;Go&lt;/b&gt;</em>. Tenuki Press, 1994.</li>",
            "C. D. Eve et al. On <math",
            " boards? In <em>Small Games</em>, F. Gee (ed.), 2001, pp.\u{a0}1–9. <a href=\"https://doi.org/10.1/a_b\">",
        ],
    );
    holds(&page, &[&format!("[see <span class=\"citation\">{two}</span>, p. 3]")]);
    lacks(&page, &["ref:whole", "ref:unused"]);
}

#[test]
fn a_fault_in_a_bibliography_is_reported_only_to_those_who_cite_from_it() {
    let site = Site::new(&[("content/a.md", "Nothing."), ("content/works.bib", BIBTEX)]);
    for (essay, words) in [("[@bok]", "did you mean `book`"), ("\\cite{unused}", "uses `nosuch`")] {
        site.write("content/a.md", essay);
        site.yose(&["check"]).fails(1, &[words]);
    }
    site.write("content/more.bib", "@book{book, title = {Another}}");
    site.write("content/a.md", "[@book]");
    site.yose(&["check"]).fails(1, &["two different entries have the key `book`"]);
    site.write("content/more.bib", "@book{torn, title = {Half");
    site.yose(&["check", "--strict"]).passes();
    site.write("content/a.md", "[@torn]");
    site.yose(&["check"]).fails(1, &["cannot be read as BibTeX", "more.bib"]);
}
