//! `yose figure`.

use std::sync::Arc;

use super::arguments::Export;
use super::output::write_output;
use super::{Verdict, progress, terminal};
use crate::block::figure_kind;
use crate::diagnostic::Source;
use crate::figure::Drawing;
use crate::progress::Progress;
use crate::site::{Failure, LocalFiles};
use crate::solver::DEFAULT_BUDGET;

pub(super) fn figure(export: &Export) -> Result<Verdict, Failure> {
    let kind = figure_kind(&export.kind)
        .map_err(|error| Failure::new(&error.message).help(error.help.clone().unwrap_or(error.notes.concat())))?;
    let ending = export.out.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let encode: fn(&Drawing, u8) -> Result<Vec<u8>, String> = match &*ending {
        "svg" => |drawing, _| Ok(drawing.standalone_svg().into_bytes()),
        "png" => Drawing::png,
        "tex" | "tikz" => |drawing, _| Ok(drawing.tikz().into_bytes()),
        _ => {
            let failure = Failure::new(format!("cannot tell the format of {}", export.out.display()));
            return Err(failure.help("end its name in .svg, .png, or .tex for TikZ"));
        }
    };
    let lines = Arc::new(Source::new("<arguments>", export.lines.join("\n").replace("\r\n", "\n")));
    let sweeps = Arc::new(Progress::default());
    let (drawing, findings) = progress::watching(&sweeps, || {
        kind.draw(&lines, &LocalFiles, export.work.budget.unwrap_or(DEFAULT_BUDGET), &sweeps)
    });
    terminal::report_all(&findings, 1);
    let Some(drawing) = drawing else { return Ok(Verdict::ContentIsWrong) };
    let bytes = encode(&drawing, export.scale).map_err(|problem| Failure::new(problem).help("write it as .svg"))?;
    write_output(&export.out, &bytes).map(|()| Verdict::Fine)
}
