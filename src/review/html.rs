//! A comparison as one page that needs no other file: before and after side by side.

use std::fmt::Write;

use super::change::{Change, Difference};
use super::comparison::{Comparison, Section, tally, weakenings};
use crate::diagnostic::counted;
use crate::figure::{Curve, Drawing, Thermographs};
use crate::markup::escape;

impl Comparison<'_> {
    pub(crate) fn html(&self) -> String {
        let (sections, title) = (self.sections(), format!("Figures and claims since {}", escape(&self.base)));
        let mut html = format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{}</style>\n<h1>{title}</h1>\n<p>{}</p>\n",
            include_str!("report.css"),
            tally(&sections)
        );
        html.extend(self.cautions().iter().map(|caution| format!("<div class=\"caution\"><p>{caution}</p></div>\n")));
        let weakened = weakenings(&sections);
        if !weakened.is_empty() {
            let _ = writeln!(html, "<div class=\"caution\"><h2>{}</h2><ul>", counted(weakened.len(), "weakened check"));
            for (name, figure, (words, check)) in weakened {
                let figure = figure.map(|key| format!(", figure {}", code(key))).unwrap_or_default();
                let _ = writeln!(html, "<li>{}{figure}: {words}, {}</li>", code(name), code(&check));
            }
            html += "</ul></div>\n";
        }
        let mut pictures = 0;
        for section in &sections {
            let _ = writeln!(html, "<h2>{}</h2>", code(section.name));
            if let Some((words, names)) = &section.remark {
                let names: Vec<String> = names.iter().map(|name| format!(" {}", code(name))).collect();
                let _ = writeln!(html, "<p>{words}{}.</p>", names.join(","));
            }
            html.extend(section.changes.iter().map(|&change| item(section, change, &mut pictures)));
        }
        html + "</html>\n"
    }
}

fn code(text: &str) -> String {
    format!("<code>{}</code>", escape(text))
}

fn item(section: &Section<'_>, change: Change<'_>, pictures: &mut usize) -> String {
    let noun = if change.is_figure() { "Figure" } else { "Claim" };
    let mut html = format!("<h3>{noun} {} {}</h3>\n", code(change.latest().0.text()), change.verb());
    if change.is_figure() {
        let mut picture = |caption: &str, drawing: &Drawing| {
            *pictures += 1;
            format!(
                "<figure><figcaption>{caption}</figcaption>\n{}</figure>\n",
                drawing.inline_svg(&format!("picture:{pictures}"))
            )
        };
        html += "<div class=\"sides\">\n";
        for ((caption, side), page) in
            [("Before", change.before()), ("After", change.after())].into_iter().zip(section.pages)
        {
            let drawing = side.zip(page).and_then(|((key, _), built)| built.page.drawings.get(key.text()));
            html.extend(drawing.map(|drawing| picture(caption, drawing)));
        }
        html.extend(overlay(change).map(|drawing| picture("Overlaid", &drawing)));
        html += "</div>\n";
    }
    html += "<table><tr><th>Fact</th><th>Before</th><th>After</th></tr>\n";
    let keys = [change.before(), change.after()].map(|side| side.map(|(key, _)| key.text()));
    let renamed = (matches!(change, Change::Both(..)) && keys[0] != keys[1]).then_some(Difference {
        field: "key",
        old: keys[0],
        new: keys[1],
    });
    for Difference { field, old, new } in renamed.into_iter().chain(change.facts()).chain(change.expects()) {
        let [old, new] = [("del", old), ("ins", new)]
            .map(|(tag, text)| text.map_or(String::new(), |text| format!("<{tag}>{}</{tag}>", code(text))));
        let _ = writeln!(html, "<tr><td>{}</td><td>{old}</td><td>{new}</td></tr>", escape(field));
    }
    html + "</table>\n"
}

/// The walls that only one side has, on one pair of axes.
fn overlay(change: Change<'_>) -> Option<Drawing> {
    let Change::Both((_, old), (_, new)) = change else { return None };
    let only = |side: &str, own: &[Curve], other: &[Curve]| -> Vec<Curve> {
        let changed =
            own.iter().filter(|curve| !other.iter().any(|same| same.thermograph.walls == curve.thermograph.walls));
        changed.map(|curve| Curve::new(format!("{side}: {}", curve.label), curve.thermograph.clone())).collect()
    };
    let curves = [only("before", &old.curves, &new.curves), only("after", &new.curves, &old.curves)].concat();
    (curves.len() > 1).then(|| Thermographs::overlaid(curves).draw())
}
