//! `yose export`, which checks a site and then writes some of its essays as LaTeX papers.

use std::fs;
use std::path::{Path, PathBuf};

use super::arguments::{Checks, Format, Paper};
use super::output::write_output;
use super::report::{judge, report};
use super::terminal::FROM_LINE_ONE;
use super::{Verdict, progress, terminal};
use crate::diagnostic::{Diagnostic, Finding};
use crate::site::{EXPORT_MARK, Export, ExportedFile, Failure, Request, Site, overlapped_source, resolved};

/// An essay's paper, before it is written.
struct PlannedPaper<'p> {
    essay: &'p Path,
    folder: PathBuf,
    /// The paper's files, and a message for each thing in the essay that they cannot hold.
    export: Export,
}

/// Where an essay's file lies.
struct Location {
    /// The site's folder, which holds `content`.
    site: PathBuf,
    /// The file's path inside `content`, which is the name of its page.
    name: String,
}

pub(super) fn export(arguments: &Paper) -> Result<Verdict, Failure> {
    // clap requires at least one essay, and the first decides which site is built.
    let first_essay = locate(&arguments.essays[0])?;
    let checks = arguments.checks(&first_essay.site);
    // The whole site is built and checked. It keeps each page's document, or *manuscript*, to write a paper from.
    let site = progress::build(&Request { keeps_manuscripts: true, ..checks.request() }, Format::Human)?;
    if judge(&site, &checks) != Verdict::Fine {
        let nothing_written = "";
        return report(&site, &checks, Format::Human, nothing_written);
    }
    // Every paper is planned before any is written, so that a refusal leaves nothing behind.
    let mut papers = Vec::new();
    for essay in &arguments.essays {
        let name = name_in_site(essay, &checks.target.site)?;
        let export = paper_of(&site, &name, essay)?;
        let is_alone = arguments.essays.len() == 1;
        let folder = if is_alone { arguments.out.clone() } else { arguments.out.join(name).with_extension("") };
        refuse_to_overwrite(&folder, &export.files, &checks, &site.linked)?;
        papers.push(PlannedPaper { essay, folder, export });
    }
    for paper in &papers {
        write(paper)?;
    }
    let written = match papers.as_slice() {
        [only] => only.folder.join(&article(&only.export.files).path),
        _ => arguments.out.clone(),
    };
    report(&site, &checks, Format::Human, &format!("; written to {}", written.display()))
}

/// The main file of a paper, which is always listed first.
fn article(files: &[ExportedFile]) -> &ExportedFile {
    &files[0]
}

/// Writes its files, and warns of whatever in the essay a paper cannot hold.
fn write(paper: &PlannedPaper<'_>) -> Result<(), Failure> {
    for file in &paper.export.files {
        write_output(&paper.folder.join(&file.path), &file.bytes)?;
    }
    let mut warnings = Vec::new();
    for loss in &paper.export.losses {
        warnings.push(Finding::about(paper.essay.display().to_string(), Diagnostic::warning(loss)));
    }
    terminal::report_all(&warnings, FROM_LINE_ONE);
    Ok(())
}

/// The essay's name in `content`. It is an error if the essay lies in another site.
fn name_in_site(essay: &Path, site: &Path) -> Result<String, Failure> {
    let location = locate(essay)?;
    if resolved(&location.site)? != resolved(site)? {
        return Err(Failure::new(format!("{} is in another site than the first essay", essay.display())));
    }
    Ok(location.name)
}

/// The paper for the page with this name. `essay` is its path as the user typed it, for the error.
fn paper_of(site: &Site, name: &str, essay: &Path) -> Result<Export, Failure> {
    if let Some(built) = site.pages.iter().find(|built| built.name == name)
        && let Some(export) = site.export(built)?
    {
        return Ok(export);
    }
    let failure = Failure::new(format!("{} is no page of its site", essay.display()));
    Err(if site.drafts_left_out > 0 { failure.help("if it is a draft, add `--drafts`") } else { failure })
}

/// Finds an essay's file and its site. From a site's folder, `content/` and `.md` may be left out of an essay's path.
fn locate(essay: &Path) -> Result<Location, Failure> {
    let in_content = Path::new("content").join(essay);
    let with_md = |path: &Path| path.with_added_extension("md");
    let spellings = [essay.to_owned(), in_content.clone(), with_md(essay), with_md(&in_content)];
    let Some(file) = spellings.into_iter().find(|path| path.is_file()) else {
        let failure = Failure::new(format!("there is no essay {}", essay.display()));
        return Err(failure.help("give the path of its file, such as content/first-essay.md"));
    };
    // From inside `content`, only the whole path shows where the site is.
    let whole_path = resolved(&file)?;
    location_in_path(&file).or_else(|| location_in_path(&whole_path)).ok_or_else(|| {
        Failure::new(format!("{} is in no site", essay.display())).help("put it in a folder named `content`")
    })
}

/// Splits a file's path at its last folder named `content`. `None` if it has none, or leaves it again by `..`.
fn location_in_path(file: &Path) -> Option<Location> {
    let content = file.parent()?.ancestors().find(|folder| folder.ends_with("content"))?;
    let inside = file.strip_prefix(content).ok()?;
    let parts: Vec<_> = inside.iter().map(|part| part.to_string_lossy()).collect();
    if parts.iter().any(|part| part == "..") {
        return None;
    }
    let site = if content == Path::new("content") { Path::new(".") } else { content.parent()? };
    Some(Location { site: site.to_owned(), name: parts.join("/") })
}

/// Whether a file starts with the line that `yose export` puts in each of its text files.
fn has_mark(bytes: &[u8]) -> bool {
    bytes.starts_with(EXPORT_MARK.trim_end().as_bytes())
}

/// Fails if a file would land among the site's sources, or would replace a file that the author wrote.
/// `linked` holds the targets of the symbolic links among the sources.
fn refuse_to_overwrite(out: &Path, files: &[ExportedFile], checks: &Checks, linked: &[PathBuf]) -> Result<(), Failure> {
    let is_earlier_export = fs::read(out.join(&article(files).path)).is_ok_and(|bytes| has_mark(&bytes));
    for file in files {
        let path = out.join(&file.path);
        if let Some(source) = overlapped_source(&resolved(&path)?, &checks.target.site, linked)? {
            let failure = Failure::new(format!("{} would lie in {source}", path.display()));
            return Err(failure.help("give `--out` a folder of its own"));
        }
        let Ok(existing) = fs::read(&path) else { continue };
        // An image cannot carry the mark. It may be replaced if the article beside it is an earlier export.
        let is_image = !has_mark(&file.bytes);
        let is_replaceable = if is_image { is_earlier_export } else { has_mark(&existing) };
        let would_change = existing != file.bytes;
        if would_change && !is_replaceable {
            let failure = Failure::new(format!("{} exists, and is not marked as an export", path.display()));
            return Err(failure.help("move it away, or give `--out` another folder"));
        }
    }
    Ok(())
}
