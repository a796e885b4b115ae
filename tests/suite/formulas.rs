//! Relations in TeX, laid out and spelt as people do, and the forms that other programs print.

use crate::support::{Site, eval, holds, is_true, lacks, read};

/// The lines of a section of `tests/cases/formulas.txt`.
fn section(name: &str) -> Vec<String> {
    let cases = read("tests/cases/formulas.txt");
    let text = cases.split("\n=== ").find_map(|section| section.strip_prefix(name)).unwrap();
    text.lines().skip(1).filter(|line| !line.is_empty() && !line.starts_with('#')).map(str::to_owned).collect()
}

/// Keeps one side of each `«true¦false»`. So `1+1=«2¦3»` becomes `1+1=2` for choice 0, and `1+1=3` for choice 1.
fn chosen(formula: &str, choice: usize) -> String {
    // A piece from outside the `«…»` has no `¦`, and is kept whole.
    let pick = |piece: &str| piece.split('¦').nth(choice).unwrap_or(piece).to_owned();
    formula.split(['«', '»']).map(pick).collect()
}

/// Those of the formulas that get a warning about their mathematics.
fn refuted(formulas: &[String]) -> Vec<String> {
    // A terminal shows only a hundred diagnostics, and a formula may get several. So each essay is kept short.
    formulas.chunks(25).flat_map(refuted_in_one_essay).collect()
}

fn refuted_in_one_essay(formulas: &[String]) -> Vec<String> {
    let essay: String = formulas.iter().map(|formula| format!("$${formula}$$\n\n")).collect();
    let reports = Site::essay(&essay).yose(&["check"]).passes().reports();
    let mut lines: Vec<usize> =
        reports.iter().filter(|report| !report.words.contains("cannot be typeset")).map(|report| report.line).collect();
    lines.dedup();
    // A blank line follows each formula, so formulas 0, 1 and 2 are on lines 1, 3 and 5.
    lines.into_iter().map(|line| formulas[line / 2].clone()).collect()
}

#[test]
fn a_true_formula_passes_and_its_false_twin_does_not() {
    let [truths, falsehoods] =
        [0, 1].map(|choice| section("checked").iter().map(|case| chosen(case, choice)).collect::<Vec<_>>());
    let caught = refuted(&falsehoods);
    let missed: Vec<&String> = falsehoods.iter().filter(|formula| !caught.contains(formula)).collect();
    let wronged = refuted(&truths);
    assert!(missed.is_empty() && wronged.is_empty(), "passed: {missed:#?}\ncalled false: {wronged:#?}");
}

#[test]
fn a_formula_with_another_meaning_is_not_called_false() {
    assert_eq!(refuted(&section("quiet")), [""; 0]);
}

#[test]
fn an_operator_s_name_writes_no_tag() {
    // The typesetter puts U+FDD0 and U+FDD1 around a name while it works. Neither mark may reach the page.
    let names = [
        r"\operatorname{<b>}",
        r"\operatorname*{<b>}",
        r"\operatornamewithlimits{<b>}",
        r"\operatorname {</mo><b>\&}",
        r"\operatorname<b",
        r"\mathop{<b>}",
        r"\mathrm{<b>}",
        r"\mathit{<}b",
        r"\text{<b>}",
        r"\mathbf{\&}",
        r"\texttt{<b>}",
        "\\operatorname{\u{fdd1}<b>}",
        r"\operatorname{\text{<b>}}",
        r"\mathsf{\lt b}",
        r"\\\operatorname{<b>}",
    ];
    for name in names {
        let html = Site::essay(&format!("${name}$")).built("a/index.html");
        lacks(&html, &["<b>", "\u{fdd0}", "\u{fdd1}"]);
        let math = &html[html.find("<math").unwrap()..html.rfind("</math>").unwrap() + "</math>".len()];
        assert!(roxmltree::Document::parse(math).is_ok(), "{name}: {math}");
    }
    holds(&Site::essay(r"$\operatorname{a<b}(1)$").built("a/index.html"), &[">a&lt;b</mo>"]);
}

/// `^` is ↑, `v` is ↓ and `*` is ∗. The *uptimals* are built from a series of games ↑, ↑², ↑³, …, each of which is
/// infinitely smaller than the one before. `^<n>` is ↑ⁿ, and `^[n]` is the sum ↑ + ↑² + … + ↑ⁿ.
#[test]
fn uptimals_are_the_games_that_the_books_define() {
    is_true("^[1] == ^<1> == ^ and ^[0] == 0 and ^<2> == {0|v*} and ^[2] == {^|*} and ^<2>* == {0,*|v}");
    for n in 2..8 {
        // `^[n]*` means `^[n] + *`. In `ordinal_sum(G, H)` a player moves in G or in H, and a move in G removes H.
        is_true(&format!("^[{n}]* == ordinal_sum(*, {n}) and v[{n}] == -^[{n}] and v<{n}> == -^<{n}>"));
        is_true(&format!("^<{n}> == ^[{n}] - ^[{0}] and 0 < 5 * ^<{n}> < ^<{0}>", n - 1));
    }
}

/// CGSuite is another program for these games. It leaves out the plus after a number, so `2Tiny(1)` is `2 + tiny(1)`.
///
/// - `tiny(G)` is the game `{0|{0|-G}}`, and `miny(G)` is its negative.
/// - A double bar saves a pair of braces, so `{2||2|1}` is `{2|{2|1}}`.
/// - `+-G` is `{G|-G}`, and `^3` is ↑ + ↑ + ↑.
#[test]
fn what_cgsuite_prints_reads_in() {
    for (printed, plain) in [
        ("2Tiny(1)", "{2||2|1}"),
        ("-1Miny(2)", "{1|-1||-1}"),
        ("-1/2Tiny({2|1})", "-1/2 + tiny({2|1})"),
        ("{Miny-1|0}", "{{1|0||0}|0}"),
        ("3Tiny-2", "{3||3|1}"),
        ("3 - 2Tiny(1)", "1 + miny(1)"),
        ("+-(1Tiny(1))", "{1 + tiny(1)|-1 + miny(1)}"),
        ("+-(1,1*)", "{1,1*|-1,-1*}"),
        ("1^3*", "1 + ^ + ^ + ^ + *"),
        ("{1^3*|-1v3}", "{1 + ^3*|-1 + v3}"),
        ("-1v[2]*3", "-1 + {*|v} + *3"),
        ("1/2^<2>", "1/2 + {0|v*}"),
    ] {
        assert_eq!(eval(printed), eval(plain), "{printed}");
    }
    // With an operand after the `>`, this is the chain of comparisons ↓ < 2 > 1.
    assert_eq!(eval("v<2>1"), "true");
    for refused in [
        // Each of these could be a power, or a number plus ups.
        "2^3",
        "2^3*2",
        "2^3* 2",
        // The minus could apply to the 1 alone, or to all of `1^[2]`.
        "3-1^[2]",
        // A number may be joined to `Tiny`, but not to `tiny`.
        "2tiny(1)",
        // The n of an uptimal is out of range.
        "^<0>",
        "^[99999999999]",
        // `⊕` is exclusive or. It needs brackets to mix with `+`, and takes only whole numbers from 0 up.
        "1 + 2 ⊕ 3",
        "1 ⊕ -1",
        "* ⊕ 1",
    ] {
        assert!(yose::eval(refused).is_err(), "{refused}");
    }
}

#[test]
fn a_comma_outside_brackets_separates_thousands() {
    is_true("7 * 143 is 1,001");
    // In braces the comma separates Left's options 1 and 100. Right has none, so the game is Left's best option plus 1.
    is_true("-1,234,567.5 == -2469135/2 and [1\u{202f}000] == [1000] and len([1,100]) == 2 and {1,100|} == 101");
    // The comma in `1,100|0` could separate options or thousands. In the other cases the digits are wrongly grouped.
    for refused in ["1,100|0", "1,10", "1,0000", "1000,000", "0,500"] {
        assert!(yose::eval(refused).is_err(), "{refused}");
    }
    holds(&Site::essay("`= 1000 is 1,000`").built("a/index.html"), &["<mn>1,000</mn>"]);
}
