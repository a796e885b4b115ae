//! `yose export`, and its papers under pdflatex.

use std::io::Write;
use std::path::Path;
use std::process::Command;

use crate::support::{Run, Site, holds, lacks, read, repository, tree};

const WORKS: &str = "@book{conway, author = {John H. Conway}, title = {On Numbers & Games}, year = 1976, \
    publisher = {Academic Press}, abstract = {One line,\n and another}}";

/// A site whose essay `a.md` has every kind of node, and words that are special to TeX.
fn hard_site() -> Site {
    let site = Site::new(&[
        ("content/a.md", &read("tests/cases/paper.md")),
        ("content/other.md", "# The other essay"),
        ("content/works.bib", WORKS),
        ("content/drawing.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>"),
        ("yose.toml", "base_url = 'https://example.org/site'"),
    ]);
    site.write("content/dot.png", tiny_skia::Pixmap::new(4, 4).unwrap().encode_png().unwrap());
    site
}

fn has_tex() -> bool {
    let is_installed = |program| Command::new(program).arg("--version").output().is_ok();
    if is_installed("pdflatex") && is_installed("bibtex") {
        return true;
    }
    let notice = "SKIPPED: the exported papers were not compiled, because pdflatex and BibTeX are not installed";
    assert!(std::env::var_os("CI").is_none(), "{notice}");
    // Straight to the stream, since the harness hides what a passing test prints.
    std::io::stderr().write_all(format!("\n{notice}\n").as_bytes()).unwrap();
    false
}

/// One run, which must end without an error. It gives the log.
fn pdflatex(folder: &Path, name: &str) -> String {
    let mut command = Command::new("pdflatex");
    command.args(["-interaction=batchmode", "-halt-on-error", "-no-shell-escape", name]).current_dir(folder);
    let status = command.output().unwrap().status;
    let log = String::from_utf8_lossy(&std::fs::read(folder.join(format!("{name}.log"))).unwrap()).into_owned();
    assert!(status.success(), "{name}: {}", &log[log.find("\n!").unwrap_or(0)..]);
    lacks(&log, &["Missing character", "Float too large"]);
    log
}

fn bibtex(folder: &Path, name: &str) {
    if folder.join("references.bib").exists() {
        Run::of(Command::new("bibtex").arg(name).current_dir(folder), b"").passes();
    }
}

/// Each label that the article uses must be one that its first run recorded.
fn assert_references_resolve(folder: &Path, name: &str) {
    let [article, recorded] =
        ["tex", "aux"].map(|ending| std::fs::read_to_string(folder.join(format!("{name}.{ending}"))).unwrap());
    for opening in ["\\ref{", "\\eqref{", "\\hyperref["] {
        for rest in article.split(opening).skip(1) {
            holds(&recorded, &[&format!("\\newlabel{{{}}}", rest.split(['}', ']']).next().unwrap())]);
        }
    }
}

#[test]
fn every_essay_of_the_repository_compiles() {
    if !has_tex() {
        return;
    }
    let scratch = Site::new(&[]);
    let essays = tree(&repository().join("content")).into_keys().filter(|name| name.ends_with(".md"));
    let paths: Vec<String> = essays.map(|name| format!("{}/content/{name}", repository().display())).collect();
    let mut arguments = vec!["export", "--strict", "--out", "papers"];
    arguments.extend(paths.iter().map(String::as_str));
    scratch.yose(&arguments).passes();
    // An article is `FOLDER/NAME.tex`. Its figures are `.tex` files too, but lie deeper, in `FOLDER/figures/`.
    let top_files = tree(&scratch.path("papers")).into_keys().filter(|path| path.matches('/').count() == 1);
    let articles: Vec<String> = top_files.filter_map(|path| Some(path.strip_suffix(".tex")?.to_owned())).collect();
    assert_eq!(articles.len(), paths.len());
    for article in articles {
        let (folder, name) = article.split_once('/').unwrap();
        let folder = scratch.path("papers").join(folder);
        pdflatex(&folder, name);
        bibtex(&folder, name);
        assert_references_resolve(&folder, name);
    }
}

#[test]
fn a_hard_essay_compiles_with_the_numbers_of_its_page() {
    if !has_tex() {
        return;
    }
    let site = hard_site();
    site.yose(&["export", "content/a.md", "--out", "paper"]).passes();
    let folder = site.path("paper");
    pdflatex(&folder, "a");
    bibtex(&folder, "a");
    pdflatex(&folder, "a");
    lacks(&pdflatex(&folder, "a"), &["undefined references", "multiply defined"]);
    let numbers = [("thm-mean", 1), ("eq-sum", 1), ("first", 2), ("tbl-own", 1), ("fig-walls", 1), ("fig-dot", 3)];
    for (label, number) in numbers {
        // LaTeX records each label's number in a line that starts like `\newlabel{thm-mean}{{1}`.
        holds(&site.read("paper/a.aux"), &[&format!("\\newlabel{{{label}}}{{{{{number}}}")]);
    }
}

#[test]
fn words_stay_words_and_values_are_filled_in() {
    let site = hard_site();
    let run = site.yose(&["export", "a", "--out", "paper"]).passes();
    holds(&run.err, &["`碁`", "drawing.svg", "raw HTML"]);
    let article = site.read("paper/a.tex");
    holds(
        &article,
        &[
            r"\title{100\% of $G_1$ \& the \{rest\} \#1}",
            r"\author{A. N. Other \and Müller \& Sons}",
            r"An abstract with $\frac{3}{4}$ in it.",
            r"\begin{theorem}[{Means {[}add{]}}]\label{thm-mean}",
            r"Theorem~\ref{thm-mean}",
            r"\cite[{p.",
            r"\href{https://example.org/site/other/}{The other essay}",
        ],
    );
    // The essay's prose mentions `\input{secret}` and `\end{document}`, which must not become TeX commands.
    // Its raw HTML has a script that calls `hidden()`, and a script must be left out.
    lacks(&article, &[r"\input{secret}", "hidden()"]);
    assert_eq!(article.matches(r"\end{document}").count(), 1);
    holds(&site.read("paper/references.bib"), &[r"On Numbers \& Games"]);
    lacks(&site.read("paper/references.bib"), &["One line", "and another"]);
    holds(&site.read("paper/figures/figure-1.tex"), &[r"\begin{tikzpicture}"]);
}

#[test]
fn an_author_s_html_keeps_its_word_breaks_and_its_bold() {
    let site = Site::essay("<p>1<br>2</p><table><tr><td>3<td>4</table>\n\nSo <b><span>x</span>y</b> z.");
    site.yose(&["export", "content/a.md", "--out", "paper"]).passes();
    let words = site.read("paper/a.tex").split_whitespace().collect::<Vec<_>>().join(" ");
    holds(&words, &["1 2 3 4", r"\textbf{y} z."]);
}

#[test]
fn a_dot_in_an_essay_s_name_is_no_extension() {
    let site = Site::new(&[("content/v1.md", "Older."), ("content/v1.2.md", "Newer.")]);
    site.yose(&["export", "v1.2", "--out", "paper"]).passes();
    holds(&site.read("paper/v1-2.tex"), &["Newer."]);
    site.yose(&["export", "v1.3", "--out", "paper"]).fails(2, &["there is no essay v1.3"]);
}

#[test]
fn only_the_environment_called_split_is_renamed_in_a_sentence() {
    let site = Site::essay(r"So $\text{split}(x)$ and $\begin{split} a &= b \end{split}$.");
    site.yose(&["export", "content/a.md", "--out", "paper"]).passes();
    holds(&site.read("paper/a.tex"), &[r"\text{split}(x)", r"\begin{aligned}", r"\end{aligned}"]);
}

#[test]
fn a_computed_table_is_a_real_table() {
    let site = Site::essay("```game-table\n[{4|0}]\ncolumns: [mean]\nheadings: [\"$\\mu(G)$\"]\n```");
    site.yose(&["export", "content/a.md", "--out", "paper"]).passes();
    let table = site.read("paper/figures/figure-1.tex");
    holds(&table, &[r"\begin{tabular}{lr}", r"$\mu(G)$", r" & 2 \\"]);
    lacks(&table, &["tikzpicture"]);
}

#[test]
fn nothing_is_written_past_a_false_claim_or_over_the_author_s_work() {
    let site = Site::essay("`= 1 + 1 is 3`");
    let export = |out: &str| site.yose(&["export", "content/a.md", "--out", out]);
    export("paper").fails(1, &["computed 2"]);
    assert!(!site.path("paper").exists());
    site.write("content/a.md", "`= 1 + 1 is 2`");
    export("content/paper").fails(2, &["`content` folder"]);
    export("paper").passes();
    export("paper").passes();
    site.write("paper/a.tex", "My own.");
    export("paper").fails(2, &["not marked as an export"]);
    assert_eq!(site.read("paper/a.tex"), "My own.");
    site.yose(&["export", "content/b.md", "--out", "paper"]).fails(2, &["there is no essay"]);
}
