//! Environments, as the nearest that the typesetter has.

use super::{Rewriter, Rewritten, is_among};
use crate::lang::TexToken;
use crate::typeset::cursor::{Cursor, Tokens, text_of};
use crate::typeset::output::Wrapper;

impl Rewriter<'_> {
    /// The cell stays in the first of its columns.
    pub(super) fn multicolumn(&mut self, cursor: &mut Cursor<'_>) -> Rewritten {
        let columns = cursor.word().parse::<u8>().unwrap_or(1);
        cursor.argument();
        self.math(cursor.argument())?;
        self.write(&"&".repeat(usize::from(columns.saturating_sub(1))));
        Ok(())
    }

    pub(super) fn environment(&mut self, cursor: &mut Cursor<'_>) -> Rewritten {
        let mut reader = cursor.clone();
        let name = reader.word();
        let Some(body) = reader.environment_body(&name) else {
            self.write("\\begin");
            return Ok(());
        };
        *cursor = reader;
        let mut body = Cursor::new(body);
        let mut after_option = body.clone();
        if after_option.option().is_some_and(|option| is_among("t b c l r", &text_of(option))) {
            body = after_option;
        }
        let plain_name = name.trim_end_matches('*');
        let mut columns = String::new();
        match plain_name {
            "array" | "darray" | "subarray" => columns = format!("{{{}}}", column_letters(body.argument())),
            "alignedat" | "alignat" => _ = body.argument(),
            _ => {}
        }
        let nearest = match plain_name {
            "split" | "alignedat" | "alignat" | "align" | "flalign" | "eqnarray" => "aligned".to_owned(),
            "multlined" | "multline" | "gather" | "equation" => "gathered".to_owned(),
            _ => plain_name.replace("small", ""),
        };
        if nearest.ends_with("matrix") && body.clone().any(|token| token.text.ends_with("line")) {
            return self.ruled_matrix(&nearest, body.rest());
        }
        let is_small = name.contains("small");
        if is_small {
            self.open(vec![Wrapper::styled("font-size:70%")]);
        }
        self.write(&format!("\\begin{{{nearest}}}{columns}"));
        self.math(body.rest())?;
        self.write(&format!("\\end{{{nearest}}}{}", if is_small { "}" } else { "" }));
        Ok(())
    }

    /// The typesetter takes rules only in an array.
    fn ruled_matrix(&mut self, name: &str, body: Tokens<'_>) -> Rewritten {
        let (open, close) = match name {
            "pmatrix" => ("(", ")"),
            "bmatrix" => ("[", "]"),
            "Bmatrix" => ("\\{", "\\}"),
            "vmatrix" => ("|", "|"),
            "Vmatrix" => ("\\|", "\\|"),
            _ => (".", "."),
        };
        let marks_in = |row: &[TexToken<'_>]| row.iter().filter(|token| token.text == "&").count();
        let columns = 1 + body.split(|token| token.text == "\\\\").map(marks_in).max().unwrap_or(0);
        self.write(&format!("\\left{open}\\begin{{array}}{{{}}}", "c".repeat(columns)));
        self.math(body)?;
        self.write(&format!("\\end{{array}}\\right{close}"));
        Ok(())
    }
}

/// An array's columns, with only their alignments and rules.
fn column_letters(specification: Tokens<'_>) -> String {
    let mut letters = String::new();
    let mut cursor = Cursor::new(specification);
    while let Some(token) = cursor.next() {
        match token.text {
            "@" | "!" | ">" | "<" => _ = cursor.argument(),
            "p" | "m" | "b" => {
                cursor.argument();
                letters.push('l');
            }
            "*" => {
                let times = cursor.word().parse::<u8>().unwrap_or(1);
                let repeated = column_letters(cursor.argument());
                letters += &repeated[..repeated.floor_char_boundary(100)].repeat(times.into());
            }
            other => letters += other.trim(),
        }
    }
    letters
}
