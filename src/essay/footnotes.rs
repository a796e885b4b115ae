//! Footnotes: numbered as they are first cited, set at the end, each with its links back.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::anchors::Anchors;
use crate::diagnostic::{Diagnostic, Span};

#[derive(Default)]
pub(super) struct Footnotes {
    /// By label in lower case: its number, and the ids and places of its references.
    cited: BTreeMap<String, (usize, Vec<(String, Span)>)>,
    defined: BTreeMap<String, (String, Span)>,
}

impl Footnotes {
    /// The mark that stands in the prose.
    pub(super) fn cite(&mut self, label: &str, span: Span, anchors: &mut Anchors) -> String {
        let next = self.cited.len() + 1;
        let (number, references) = self.cited.entry(label.to_lowercase()).or_insert((next, Vec::new()));
        let id = anchors.fresh(&format!("fnref:{number}"));
        anchors.reserve(&format!("fn:{number}"));
        references.push((id.clone(), span));
        format!(r##"<sup class="footnote-ref"><a href="#fn:{number}" id="{id}" role="doc-noteref">{number}</a></sup>"##)
    }

    pub(super) fn define(&mut self, label: &str, html: String, span: Span) -> Result<(), Diagnostic> {
        match self.defined.insert(label.to_lowercase(), (html, span)) {
            Some(_) => Err(Diagnostic::error(format!("the footnote `{label}` is defined twice")).at(span)),
            None => Ok(()),
        }
    }

    pub(super) fn into_html(self, mut report: impl FnMut(Diagnostic)) -> String {
        for (label, (_, span)) in self.defined.iter().filter(|(label, _)| !self.cited.contains_key(*label)) {
            report(
                Diagnostic::warning(format!("nothing refers to the footnote `{label}`, so it is left out")).at(*span),
            );
        }
        let mut notes = BTreeMap::new();
        for (label, (number, references)) in &self.cited {
            let Some((html, _)) = self.defined.get(label) else {
                let error = Diagnostic::error(format!("there is no footnote `{label}`")).at(references[0].1);
                let error =
                    error.help(format!("define it on a line that starts `[^{label}]:`, or write `\\[` for a bracket"));
                report(error.suggest(label, self.defined.keys().map(String::as_str)));
                continue;
            };
            let mut links = String::new();
            for (id, _) in references {
                let _ =
                    write!(links, r##"&nbsp;<a href="#{id}" role="doc-backlink" aria-label="Back to the text">↑</a>"##);
            }
            let note = match html.strip_suffix("</p>\n") {
                Some(open) => format!("{open}{links}</p>"),
                None => format!("{html}<p>{links}</p>"),
            };
            notes.insert(number, format!("<li id=\"fn:{number}\">{note}</li>\n"));
        }
        if notes.is_empty() {
            return String::new();
        }
        let items: String = notes.into_values().collect();
        format!(
            "<section class=\"footnotes\" role=\"doc-endnotes\" aria-label=\"Notes\">\n<ol>\n{items}</ol>\n</section>\n"
        )
    }
}
