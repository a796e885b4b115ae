//! Finding, linking, templating and writing pages. Nothing here knows any game theory.

mod build;
mod config;
mod failure;
mod files;
mod links;
mod outputs;
mod publish;
mod route;
mod sources;
mod templates;
mod text;
mod theme;

pub(crate) use build::{Request, Site, SitePage};
pub(crate) use failure::Failure;
pub(crate) use files::Root;
pub(crate) use publish::Destination;
pub(crate) use text::decode;
