//! Answers the pages that ask for files, and remembers the answers, so that a page is made again when one changes.
//!
//! A path is only ever looked up among the files that the site has listed. So a page can read nothing but
//! what the site publishes, and the preview and `diff` follow those files already.

use std::cell::RefCell;
use std::path::Path;
use std::sync::OnceLock;

use super::files::{File, read_at_most};
use super::route;
use crate::attachment::{Attachment, Files};
use crate::diagnostic::{Diagnostic, NameIndex, closest};
use crate::sorted_map::SortedMap;

/// The files of `content` and `static` that are neither essays nor shared definitions.
#[derive(Default)]
pub(super) struct Attachments {
    /// A path here starts with `content/` or `static/`.
    by_path: SortedMap<String, Listed>,
    /// For each file name, the alphabetically first of the paths that end in it. These serve for suggestions.
    paths_by_name: SortedMap<String, String>,
    /// An index of those names, made when a page first asks for a file that is not there.
    suggestions: OnceLock<NameIndex>,
}

struct Listed {
    file: File,
    /// It is read when a page first asks for it, and later pages share that reading.
    contents: OnceLock<Result<Attachment, Diagnostic>>,
}

/// What a page asked for, and what it got.
pub(super) struct Answer {
    /// The path as the author wrote it.
    written: String,
    /// `None` if the page got an error.
    attachment: Option<Attachment>,
}

/// The site's files as one essay sees them.
pub(super) struct PageFiles<'s> {
    attachments: &'s Attachments,
    /// The essay's name in `content`.
    essay: &'s str,
    answers: RefCell<Vec<Answer>>,
}

impl Attachments {
    pub(super) fn add(&mut self, folder: &str, file: &File) {
        let path = format!("{folder}/{}", file.name);
        let first_path = self.paths_by_name.get_or_insert_with(route::file_name(&path).to_owned(), || path.clone());
        if path < *first_path {
            first_path.clone_from(&path);
        }
        self.by_path.insert(path, Listed { file: file.clone(), contents: OnceLock::new() });
    }

    pub(super) fn for_page<'s>(&'s self, essay: &'s str) -> PageFiles<'s> {
        PageFiles { attachments: self, essay, answers: RefCell::default() }
    }

    /// Whether the essay would be given just the same again.
    pub(super) fn still_give(&self, essay: &str, answers: &[Answer]) -> bool {
        answers.iter().all(|answer| self.read(essay, &answer.written).ok() == answer.attachment)
    }

    fn read(&self, essay: &str, written: &str) -> Result<Attachment, Diagnostic> {
        let Listed { file, contents } = self.find(essay, written)?;
        contents.get_or_init(|| read_attachment(&file.path, &file.shown)).clone()
    }

    /// A path starts from the essay's folder or, after a slash, from the top of the published site.
    fn find(&self, essay: &str, written: &str) -> Result<&Listed, Diagnostic> {
        let path = written.replace('\\', "/");
        let folder = format!("content/{}", route::folder(essay));
        let candidates = match route::strip_top(&path) {
            Some(from_top) => vec![route::join("content", from_top), route::join("static", from_top)],
            None => vec![route::join(&folder, &path)],
        };
        // A path that climbs above the site's own folder gives no candidate.
        let candidates: Vec<String> = candidates.into_iter().flatten().collect();
        if let Some(file) = candidates.iter().find_map(|name| self.by_path.get(name)) {
            return Ok(file);
        }
        // No file was found, and the rest only chooses the error. A candidate may be inside the site's folder and yet
        // outside `content` and `static`, as `../yose.toml` is for an essay at the top of `content`.
        let is_among_sources = |name: &&String| name.starts_with("content/") || name.starts_with("static/");
        let Some(wanted) = candidates.iter().find(is_among_sources) else {
            let message = format!("`{written}` lies outside the site's `content` and `static` folders");
            return Err(Diagnostic::error(message).help("put the file beside the essay"));
        };
        let error = Diagnostic::error(format!("the site has no file `{written}`"));
        Err(match self.probably_meant(wanted) {
            Some(meant) => error.help(format!("did you mean `{}`?", path_from(&folder, meant))),
            None => error.help("put the file inside the site, and give its path from the essay's folder"),
        })
    }

    /// A file of the same name in another folder, or else one whose name is near.
    fn probably_meant(&self, wanted: &str) -> Option<&str> {
        let names = self.suggestions.get_or_init(|| NameIndex::new(self.paths_by_name.keys()));
        let wanted_name = route::file_name(wanted);
        let meant = closest(wanted_name, names.candidates(wanted_name))?;
        Some(&self.paths_by_name[meant])
    }
}

/// The relative path from a folder, which is empty or ends in a slash, to a file.
fn path_from(folder: &str, target: &str) -> String {
    match target.strip_prefix(folder) {
        Some(inside) => inside.to_owned(),
        None => {
            // Given a folder, `route::folder` goes up one level: from `content/go/` to `content/`.
            let parent = route::folder(folder);
            format!("../{}", path_from(parent, target))
        }
    }
}

impl PageFiles<'_> {
    pub(super) fn into_answers(self) -> Vec<Answer> {
        self.answers.into_inner()
    }
}

impl Files for PageFiles<'_> {
    fn read(&self, written: &str) -> Result<Attachment, Diagnostic> {
        let result = self.attachments.read(self.essay, written);
        let mut answers = self.answers.borrow_mut();
        if answers.iter().all(|answer| answer.written != written) {
            answers.push(Answer { written: written.to_owned(), attachment: result.clone().ok() });
        }
        result
    }
}

/// For a figure that belongs to no site: paths start from the current folder.
pub(crate) struct LocalFiles;

impl Files for LocalFiles {
    fn read(&self, written: &str) -> Result<Attachment, Diagnostic> {
        read_attachment(Path::new(written), written)
    }
}

/// `shown` is what messages call the file.
fn read_attachment(path: &Path, shown: &str) -> Result<Attachment, Diagnostic> {
    const MAX_BYTES: u64 = 20_000_000;
    match read_at_most(path, MAX_BYTES + 1) {
        Ok(bytes) if bytes.len() as u64 <= MAX_BYTES => Ok(Attachment { path: shown.to_owned(), bytes: bytes.into() }),
        Ok(_) => Err(Diagnostic::error(format!("{shown} is too large: it may have at most {MAX_BYTES} bytes"))),
        Err(error) => Err(Diagnostic::error(format!("cannot read {shown}: {error}"))),
    }
}
