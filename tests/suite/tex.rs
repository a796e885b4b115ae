//! Macros from a site's own file, and the TeX that is typeset.

use crate::support::{Site, holds, lacks};

#[test]
fn shared_macros_hold_on_every_page_until_it_defines_its_own() {
    // The macro `\sw` takes two arguments, so `\sw40` is the game {4 | 0}. Two copies of that game add up to 4.
    let preamble = "\u{feff}% Games.\r\n\\usepackage{amsmath}\r\n\\newcommand{\\sw}[2]{%\r\n  \\{#1 \\mid #2\\}}\r\n";
    let site = Site::new(&[
        ("content/macros.tex", preamble),
        ("content/a.md", r"$\sw40 + \sw40 = 4$ $\def\sw#1#2{#1} \sw40 = 4$"),
        ("content/deep/b.md", r"$\sw20 + \sw20 = 2$"),
    ]);
    site.yose(&["check", "--strict"]).passes();
    site.write("content/deep/b.md", r"$\sw20 + \sw20 = 4$");
    site.yose(&["check", "--strict"]).fails(1, &["deep/b.md:1", "computed 2"]);
    site.write("content/macros.tex", "\n\\newcommand{\\sw}[x]{1}");
    site.yose(&["check", "--strict"]).fails(1, &["macros.tex:2", "from 0 to 9"]);
}

#[test]
fn a_small_matrix_stays_small_around_an_overline() {
    let html = Site::essay(r"$\begin{smallmatrix} \overline{a} & b \end{smallmatrix}$").built("a/index.html");
    assert!(html.contains("font-size:70%"), "{html}");
}

/// A plain `|` in a game is typeset as `\mid`, which has space on both sides. But after a command that sets its size,
/// such as `\Bigm`, the bar is left as it is.
#[test]
fn a_symbol_whose_name_starts_with_big_does_not_size_a_bar() {
    let html_with = |symbol: &str| Site::essay(&format!(r"$\{{{symbol} | -x\}}$")).built("a/index.html");
    let bar_of_mid = "\u{2223}";
    for symbol in [r"\star", r"\bigstar", r"\bigcirc"] {
        holds(&html_with(symbol), &[bar_of_mid]);
    }
    lacks(&html_with(r"y \Bigm"), &[bar_of_mid]);
}

#[test]
fn a_coloured_operator_is_spaced_only_after_an_operand() {
    let has_tight_sign = |formula: &str| Site::essay(formula).built("a/index.html").contains("<mo lspace=\"0\"");
    for binary in [r"$\textcolor{red}{a+}b$", r"$a\textcolor{red}{ + }b$", r"$a\textcolor{red}{+b}$"] {
        assert!(!has_tight_sign(binary), "{binary}");
    }
    assert!(has_tight_sign(r"$\textcolor{red}{-}b$"));
}

#[test]
fn a_formula_in_a_picture_keeps_its_value_as_one_line_of_text() {
    let cases = [
        (r"2\frac12", "2 1/2"),
        (r"a - \frac12\uparrow", "a − 1/2↑"),
        (r"\frac12 x", "1/2 x"),
        (r"\frac12(a+b)", "1/2 (a + b)"),
        (r"\frac{1}{2n}", "1/(2n)"),
        (r"\frac{2n}{2^n}", "2n/2ⁿ"),
        (r"\frac12^2", "(1/2)²"),
        (r"\sqrt{2n}", "√(2n)"),
        (r"3\sqrt{2}n", "3√2 n"),
        (r"2\sqrt[3]{x}", "2 ³√x"),
        (r"x^{2y}", "x^(2y)"),
        (r"x^y z", "x^y z"),
        (r"V_L(t)", "V_L(t)"),
        (r"\binom{n}{k}", "(n choose k)"),
        (r"\overline{G+H}", "(G + H)¯"),
        (r"\cancel{3}4", "cancel(3)4"),
    ];
    let mut essay = String::new();
    for (index, (tex, _)) in cases.iter().enumerate() {
        essay += &format!("```game-table\nid: t{index}\n[0]\ncolumns: [mean]\nheadings: [\"${tex}$\"]\n```\n");
    }
    let site = Site::essay(&essay);
    site.yose(&["build"]).passes();
    for (index, (_, text)) in cases.iter().enumerate() {
        holds(&site.read(&format!("public/a/fig-t{index}.svg")), &[&format!(">{text}</text>")]);
    }
}

#[test]
fn deeply_nested_binomials_in_a_picture_are_written_out() {
    let depth = 40;
    let tex = format!("{}n{}", r"\binom{".repeat(depth), "}k".repeat(depth));
    let site = Site::essay(&format!("```game-table\nid: t\n[0]\ncolumns: [mean]\nheadings: [\"${tex}$\"]\n```"));
    let text = format!("{}n{}", "(".repeat(depth), " choose k)".repeat(depth));
    holds(&site.built("a/fig-t.svg"), &[&text]);
}

#[test]
fn a_formula_in_a_search_result_keeps_its_value_as_one_line_of_text() {
    let cases = [
        (r"2\frac12", "2 1/2"),
        (r"\frac12 x - \frac34", "1/2 x−3/4"),
        (r"\frac{1}{2n}", "1/(2n)"),
        (r"\frac12.", "1/2."),
        (r"2^n", "2^n"),
        (r"2^{n+1}", "2^(n+1)"),
        (r"t_{n-1}^2", "t_(n−1)²"),
        (r"G'", "G′"),
        (r"2^{\sqrt2}", "2^√(2)"),
        (r"\sqrt[3]{8}", "(8)^(1/3)"),
        (r"\sqrt[n+1]{8}", "(8)^(1/(n+1))"),
        (r"\binom{n}{k}", "(n choose k)"),
        (r"x\phantom{\sqrt2}", "x"),
    ];
    let essay: String = cases.iter().map(|(tex, _)| format!("From ${tex}$ on.\n")).collect();
    let index = Site::essay(&essay).built("search-index.js");
    for (_, text) in cases {
        holds(&index, &[&format!("From {text} on.")]);
    }
}

#[test]
fn what_people_type_becomes_well_formed_mathml() {
    let formulas = [
        r"\sum_{\substack{a \\ b}} x \dotsc \operatorname{mex}\limits_x \operatorname{\mathsf{P}}",
        r"{\large x} \pmb{+} \mbox{and \textcolor{red}{$y$} too} \widetilde{G} \set{x | y}",
        r"\smash[b]{x} \mathclap{a} \llap{b} \raisebox{2pt}{c} \rule[1pt]{2em}{1ex} \kern-2pt \hspace*{1cm}",
        r"\fcolorbox{red}{aqua}{A} \fbox{<b>} \color{red!30} x \color{#0af} y \verb!\a{<b>!",
        r"\begin{array}{r@{}l*{2}{c}} a & b & \multicolumn{2}{c}{c} \\[2pt] d \end{array}",
        r"\begin{psmallmatrix} a \end{psmallmatrix} \begin{alignedat}[t]{1} a &= b \end{alignedat}",
        r"\begin{subequations} \begin{align*} a &= b \tag{\dagger} \\ \intertext{so} c &= d \end{align*} \end{subequations}",
        r"\begin{multline} a \\ b \tag{<b>} \end{multline}",
    ];
    for formula in formulas {
        let html = Site::essay(&format!("$${formula}$$")).built("a/index.html");
        let math = &html[html.find("<math").unwrap()..html.rfind("</math>").unwrap() + "</math>".len()];
        assert!(roxmltree::Document::parse(math).is_ok(), "{formula}: {math}");
        let unescaped_html = "<b>";
        // While it typesets, yose marks each special effect with a colour, and each `\tag` with a placeholder.
        let marker_colour = "color:#0000";
        let tag_placeholder = "(tag0)";
        // An optional argument, such as `[2pt]`, must be read as an argument and not printed.
        let printed_bracket = "<mo stretchy=\"false\">[</mo>";
        lacks(math, &[unescaped_html, marker_colour, tag_placeholder, printed_bracket]);
    }
}

#[test]
fn an_error_points_at_the_call_that_gave_it() {
    let site = Site::essay(r"$\def\a{\nosuch} 1 + \a$ and $\boxed{x + \neither}$");
    let run = site.yose(&["check"]).passes();
    let columns: Vec<usize> = run.reports().iter().map(|report| report.column).collect();
    assert_eq!(columns, [22, 42]);
    holds(&run.err, &["\\nosuch", "\\neither"]);
}
