//! Finding, linking, templating and writing pages. Nothing here knows any game theory.
//!
//! `sources` reads a site's folder, and `build` makes a checked `Site` of that. `render` gives the bytes of each of its
//! files, and `publish` writes them.

mod aliases;
mod attachments;
mod build;
mod catalogue;
mod checked;
mod clashes;
mod compile;
mod config;
mod failure;
mod feed;
mod files;
mod grouping;
mod links;
mod mending;
mod navigation;
mod outputs;
mod page;
mod paper;
mod places;
mod publish;
mod quotations;
mod render;
mod request;
mod route;
mod schedule;
mod search;
mod shelves;
mod sources;
mod summary;
mod templates;
mod text;
mod theme;
mod waves;
mod write;

pub(crate) use attachments::LocalFiles;
pub(crate) use checked::{CheckedFile, Site};
pub(crate) use compile::Memory;
pub(crate) use failure::Failure;
pub(crate) use files::{Root, SOURCE_FOLDERS, is_litter};
pub(crate) use mending::{LastGood, MendedSite, Standing};
pub(crate) use page::SitePage;
pub(crate) use paper::{EXPORT_MARK, Export, ExportedFile};
pub(crate) use places::{overlapped_source, resolved};
pub(crate) use publish::Destination;
pub(crate) use request::Request;
pub(crate) use sources::require_content;
pub(crate) use text::decode;
pub(crate) use write::{create_file, remove_leftovers, replace_file};
