//! One page of a checked site, as the files of a paper.

use std::fs;
use std::path::Path;

use percent_encoding::percent_decode_str;

use super::links::is_external;
use super::outputs::Contents;
use super::{Failure, Site, SitePage, route};
use crate::essay::PaperSetting;
use crate::markup::url_path;

/// The first line of each exported text file. An export replaces only the files that still have it.
pub(crate) const EXPORT_MARK: &str =
    "% Written by `yose export`, which replaces this file unless this line is deleted.\n";

pub(crate) struct Export {
    /// The article comes first.
    pub(crate) files: Vec<ExportedFile>,
    /// What the page has and the paper cannot show.
    pub(crate) losses: Vec<String>,
}

pub(crate) struct ExportedFile {
    pub(crate) path: String,
    pub(crate) bytes: Vec<u8>,
}

impl Site {
    /// The page as a paper. `None` unless the build was asked to keep each page's *manuscript*, or checked document.
    pub(crate) fn export(&self, built: &SitePage) -> Result<Option<Export>, Failure> {
        let Some(manuscript) = &built.page.manuscript else { return Ok(None) };
        let paper = manuscript.paper(&PaperSetting {
            title: &built.summary.title,
            authors: &built.summary.authors,
            date: built.summary.date.as_deref(),
            // These are the texts for the links that were written with none.
            target_names: self.target_names(built).into_iter().map(|name| name.plain).collect(),
            whole_address: &|address| self.whole_address(built, address),
            has_file: &|address| self.copied_file(built, address).is_some(),
        });
        let marked = |path: String, text: &str| ExportedFile { path, bytes: format!("{EXPORT_MARK}{text}").into() };
        let mut files = vec![marked(article_name(built), &paper.article)];
        for text in paper.texts {
            files.push(marked(text.path, &text.contents));
        }
        for image in paper.images {
            // An image comes with the address that the essay gave for it, and not with its bytes.
            let address = &image.contents;
            if let Some(source) = self.copied_file(built, address) {
                let bytes = fs::read(source).map_err(Failure::io("read", source))?;
                files.push(ExportedFile { path: image.path, bytes });
            }
        }
        Ok(Some(Export { files, losses: paper.losses }))
    }

    /// A link of the page, as an address that works from anywhere. `None` if that needs a `base_url`, and there is none.
    fn whole_address(&self, built: &SitePage, address: &str) -> Option<String> {
        if is_external(address) {
            return Some(address.to_owned());
        }
        let (path, query_and_anchor) = route::split_suffix(address);
        // A link is percent-encoded already, but `built.url` is not.
        let encoded_folder = url_path(&built.url);
        let target = route::join(&encoded_folder, path)?;
        // `join` drops a final slash, so it is put back.
        let slash = if path.ends_with('/') && !target.is_empty() { "/" } else { "" };
        let base_url = self.config.base_url.as_ref()?;
        Some(format!("{base_url}{target}{slash}{query_and_anchor}"))
    }

    /// The source of the file that a link of the page leads to, if the site copies that file as it is.
    fn copied_file(&self, built: &SitePage, address: &str) -> Option<&Path> {
        // The paths of the outputs are not percent-encoded.
        let decoded_address = percent_decode_str(address).decode_utf8_lossy();
        let path = route::join(&built.url, &decoded_address)?;
        let output = self.outputs.iter().find(|output| output.path == path)?;
        match &output.contents {
            Contents::CopyOf(source) => Some(source),
            _ => None,
        }
    }
}

/// The article is named after the page, in characters that TeX takes in a file's name.
fn article_name(built: &SitePage) -> String {
    let last = route::last_part(&built.url).unwrap_or_default();
    let name = last.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-");
    let name = name.trim_matches('-');
    format!("{}.tex", if name.is_empty() { "paper" } else { name })
}
