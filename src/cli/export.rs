//! `yose export`.

use std::fs;
use std::path::{Path, PathBuf};

use super::arguments::{Checks, Format, Paper};
use super::output::write_output;
use super::report::{judge, report};
use super::{Verdict, progress, terminal};
use crate::diagnostic::{Diagnostic, Finding};
use crate::site::{EXPORT_MARK, Export, ExportedFile, Failure, Request, Site, overlapped_source, resolved};

pub(super) fn export(paper: &Paper) -> Result<Verdict, Failure> {
    let (root, _) = locate(&paper.essays[0])?;
    let checks = paper.checks(&root);
    let site = progress::build(&Request { keeps_manuscripts: true, ..checks.request(false) }, Format::Human)?;
    if judge(&site, &checks) != Verdict::Fine {
        return report(&site, &checks, Format::Human, "");
    }
    let mut exports = Vec::new();
    for essay in &paper.essays {
        let (name, export) = exported(&site, &root, essay)?;
        let folder = if paper.essays.len() == 1 { paper.out.clone() } else { paper.out.join(name).with_extension("") };
        refuse_to_overwrite(&folder, &export.files, &checks, &site.linked)?;
        exports.push((folder, export));
    }
    for (essay, (folder, export)) in paper.essays.iter().zip(&exports) {
        for file in &export.files {
            write_output(&folder.join(&file.path), &file.bytes)?;
        }
        let warning = |loss| Finding::about(essay.display().to_string(), Diagnostic::warning(loss));
        terminal::report_all(&Vec::from_iter(export.losses.iter().map(warning)), 1);
    }
    let written = match &exports[..] {
        [(folder, export)] => folder.join(&export.files[0].path),
        _ => paper.out.clone(),
    };
    report(&site, &checks, Format::Human, &format!("; written to {}", written.display()))
}

/// The essay's name in `content`, and its paper.
fn exported(site: &Site, root: &Path, essay: &Path) -> Result<(String, Export), Failure> {
    let (own_root, name) = locate(essay)?;
    if resolved(&own_root)? != resolved(root)? {
        return Err(Failure::new(format!("{} is in another site than the first essay", essay.display())));
    }
    if let Some(built) = site.pages.iter().find(|built| built.name == name)
        && let Some(export) = site.export(built)?
    {
        return Ok((name, export));
    }
    let failure = Failure::new(format!("{} is no page of its site", essay.display()));
    Err(if site.drafts_left_out > 0 { failure.help("if it is a draft, add `--drafts`") } else { failure })
}

/// The essay's site, and its name in `content`. From a site's folder, `content/` and `.md` may be left out.
fn locate(essay: &Path) -> Result<(PathBuf, String), Failure> {
    let in_content = Path::new("content").join(essay);
    let spellings = [essay.to_owned(), in_content.clone(), essay.with_extension("md"), in_content.with_extension("md")];
    let Some(file) = spellings.into_iter().find(|path| path.is_file()) else {
        let failure = Failure::new(format!("there is no essay {}", essay.display()));
        return Err(failure.help("give the path of its file, such as content/first-essay.md"));
    };
    for path in [file.clone(), resolved(&file)?] {
        if let Some(content) = path.ancestors().skip(1).find(|folder| folder.ends_with("content"))
            && let (Some(root), Ok(name)) = (content.parent(), path.strip_prefix(content))
            && name.iter().all(|part| part != "..")
        {
            let parts: Vec<_> = name.iter().map(|part| part.to_string_lossy()).collect();
            let root = if root.as_os_str().is_empty() { Path::new(".") } else { root };
            return Ok((root.to_owned(), parts.join("/")));
        }
    }
    let failure = Failure::new(format!("{} is in no site", essay.display()));
    Err(failure.help("put it in a folder named `content`"))
}

/// Nothing is written if a file would land among the sources, or on one that is the author's own.
fn refuse_to_overwrite(out: &Path, files: &[ExportedFile], checks: &Checks, linked: &[PathBuf]) -> Result<(), Failure> {
    let is_ours = |bytes: &[u8]| bytes.starts_with(EXPORT_MARK.trim_end().as_bytes());
    let is_earlier_export = fs::read(out.join(&files[0].path)).is_ok_and(|article| is_ours(&article));
    for file in files {
        let path = out.join(&file.path);
        if let Some(source) = overlapped_source(&resolved(&path)?, &checks.target.site, linked)? {
            let failure = Failure::new(format!("{} would lie in {source}", path.display()));
            return Err(failure.help("give `--out` a folder of its own"));
        }
        let Ok(existing) = fs::read(&path) else { continue };
        // An image cannot carry the mark, and goes by its article's.
        let is_replaceable = if is_ours(&file.bytes) { is_ours(&existing) } else { is_earlier_export };
        if !is_replaceable && existing != file.bytes {
            let failure = Failure::new(format!("{} exists, and is not marked as an export", path.display()));
            return Err(failure.help("move it away, or give `--out` another folder"));
        }
    }
    Ok(())
}
