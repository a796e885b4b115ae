//! Notes and theorem boxes: a quotation that starts with `[!NOTE]` or `[!THEOREM] A title`.

use crate::diagnostic::Diagnostic;

const PLAIN: [&str; 7] = ["note", "tip", "important", "warning", "caution", "remark", "proof"];
/// These share one count through the page.
const NUMBERED: [&str; 7] = ["theorem", "lemma", "proposition", "corollary", "conjecture", "definition", "example"];

pub(super) struct Callout(&'static str);

impl Callout {
    /// The kind that a quotation's first text names, and the rest of that text. `None` for a plain quotation.
    pub(super) fn read(text: &str) -> Option<Result<(Self, &str), Diagnostic>> {
        let (word, rest) =
            text.strip_prefix("[!")?.split_once(']').filter(|(word, _)| word.chars().all(char::is_alphabetic))?;
        let kinds = || PLAIN.into_iter().chain(NUMBERED);
        let unknown = || {
            Diagnostic::warning(format!("unknown kind of box `{word}`, so this is a plain quotation"))
                .choices(word, kinds())
        };
        Some(
            kinds()
                .find(|kind| kind.eq_ignore_ascii_case(word))
                .map(|kind| (Self(kind), rest.trim_start()))
                .ok_or_else(unknown),
        )
    }

    /// `count` is that of the numbered boxes so far.
    pub(super) fn opening(&self, title: &str, count: &mut usize) -> String {
        let (kind, mut name) = (self.0, self.0[..1].to_uppercase() + &self.0[1..]);
        if NUMBERED.contains(&kind) {
            *count += 1;
            name += &format!(" {count}");
        }
        let title = if title.is_empty() { String::new() } else { format!(" <span>{title}</span>") };
        format!("<div class=\"box {kind}\" role=\"note\">\n<p class=\"box-title\"><strong>{name}</strong>{title}</p>\n")
    }
}
