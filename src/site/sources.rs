//! Everything that a site is made from, read and sorted by its use.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use super::config::Config;
use super::files::{File, Root};
use super::{Failure, route};
use crate::diagnostic::{Diagnostic, Finding, Source};
use crate::essay::Essay;

/// Endings of files that would be copied unchecked, though they seem meant to be read.
const NEAR_MISSES: [&str; 9] =
    [".mdown", ".mkd", ".mdx", ".qmd", ".rmd", ".md.txt", ".markdown.txt", ".games", ".game.txt"];

#[derive(Default)]
pub(super) struct Sources {
    pub(super) config: Config,
    /// Each with its name in `content`.
    pub(super) essays: Vec<(String, Essay)>,
    pub(super) shared: Vec<(String, Arc<Source>)>,
    pub(super) templates: BTreeMap<String, Arc<Source>>,
    /// Those of `static`, and then the rest of `content`.
    pub(super) copied: Vec<File>,
    pub(super) linked: Vec<PathBuf>,
    pub(super) findings: Vec<Finding>,
}

impl Sources {
    pub(super) fn read(root: &Root) -> Result<Self, Failure> {
        if !root.path.join("content").is_dir() {
            let failure = Failure::new(format!("there is no folder {}", root.file("", "content").shown));
            return Err(failure
                .help("a site is a folder that holds `content`, with the essays in that; `yose init` starts one"));
        }
        let mut sources = Self::default();
        let (findings, linked) = (&mut sources.findings, &mut sources.linked);
        let mut config = vec![root.file("", "yose.toml")];
        config.retain(|file| {
            match file.path.is_symlink().then(|| root.follow(&file.path).map(|target| linked.push(target))) {
                Some(Err(problem)) => {
                    findings.push(Finding::about(&file.shown, Diagnostic::error(problem)));
                    false
                }
                _ => file.path.exists(),
            }
        });
        if let Some((_, source)) = texts(&config, findings)?.pop() {
            sources.config = Config::parse(&source, findings);
        }
        findings.extend(misnamed_settings(root));
        let (essays, rest): (Vec<File>, _) = root
            .files("content", linked, findings)?
            .into_iter()
            .partition(|file| file.has_ending(&route::ESSAY_ENDINGS));
        let (shared, rest): (Vec<File>, Vec<File>) = rest.into_iter().partition(|file| file.has_ending(&[".game"]));
        for file in rest.iter().filter(|file| file.has_ending(&NEAR_MISSES)) {
            let warning = Diagnostic::warning("this file is copied as it is, and nothing in it is checked");
            findings.push(Finding::about(
                &file.shown,
                warning.help("essays end in `.md`, and shared definitions in `.game`"),
            ));
        }
        sources.essays =
            texts(&essays, findings)?.into_par_iter().map(|(name, source)| (name, Essay::new(source))).collect();
        sources.shared = texts(&shared, findings)?;
        sources.templates = texts(&root.files("templates", linked, findings)?, findings)?.into_iter().collect();
        sources.copied = [root.files("static", linked, findings)?, rest].concat();
        Ok(sources)
    }
}

/// Editors add endings and change case, and settings that are not read would never be missed.
fn misnamed_settings(root: &Root) -> Vec<Finding> {
    let names = std::fs::read_dir(&root.path)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().into_owned());
    let is_near =
        |name: &String| ["yose.toml", "yose.toml.txt", "yose.yaml", "yose.yml"].contains(&&*name.to_lowercase());
    let candidates = names.filter(is_near).chain(["content/yose.toml".to_owned()]);
    let strays = candidates.filter(|name| root.path.join(name).is_file() && !root.path.join("yose.toml").exists());
    let warning =
        Diagnostic::warning("this file is not read").help("settings go in `yose.toml`, beside the `content` folder");
    strays.map(|name| Finding::about(root.shown(&name), warning.clone())).collect()
}

/// Those that can be read as text, each with its name.
fn texts(files: &[File], findings: &mut Vec<Finding>) -> Result<Vec<(String, Arc<Source>)>, Failure> {
    let mut texts = Vec::new();
    for (file, read) in files.iter().zip(files.par_iter().map(File::read).collect::<Vec<_>>()) {
        match read? {
            Ok(source) => texts.push((file.name.clone(), source)),
            Err(finding) => findings.push(finding),
        }
    }
    Ok(texts)
}
