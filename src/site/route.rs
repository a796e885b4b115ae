//! Where a page lives. Paths here start from the top of the site, and are not escaped.
//! The path of a folder ends in a slash.

use crate::markup::url_path;

pub(super) const ESSAY_ENDINGS: [&str; 2] = [".md", ".markdown"];

/// The folder that holds a file or a folder: `a/` for both `a/b.md` and `a/b/`.
pub(super) fn folder(path: &str) -> &str {
    through_last_slash(path.trim_end_matches('/'))
}

/// Empty if the path has no slash.
fn through_last_slash(path: &str) -> &str {
    match path.rfind('/') {
        Some(slash) => &path[..=slash],
        None => "",
    }
}

/// A file's name without its folder.
pub(super) fn file_name(path: &str) -> &str {
    &path[folder(path).len()..]
}

/// `b` for `a/b/`. `None` for the top of the site.
pub(super) fn last_part(url: &str) -> Option<&str> {
    url.split('/').rfind(|part| !part.is_empty())
}

/// A file's name without its folder and its ending.
fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Whether the essay is its folder's page.
pub(super) fn is_index(essay: &str) -> bool {
    matches!(stem(essay).to_lowercase().as_str(), "index" | "_index")
}

/// `a/b.md` is at `a/b/`, and `a/index.md` at `a/`.
pub(super) fn url(essay: &str) -> String {
    if is_index(essay) { folder(essay).to_owned() } else { format!("{}{}/", folder(essay), stem(essay)) }
}

/// Follows a relative path from a folder. The result has no `.`, `..` or final slash. `None` if it climbs out of the site.
pub(super) fn join(folder: &str, path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop()?;
            }
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// The escaped address of `target`, as a link in the folder `from` gives it.
pub(super) fn relative(from: &str, target: &str) -> String {
    let mut shared_length = 0;
    for (from_part, target_part) in from.split_inclusive('/').zip(target.split_inclusive('/')) {
        if from_part != target_part {
            break;
        }
        shared_length += from_part.len();
    }
    let steps_up = from[shared_length..].matches('/').count();
    let address = "../".repeat(steps_up) + &url_path(&target[shared_length..]);
    if address.is_empty() { "./".to_owned() } else { address }
}

/// The address of the site's top, as a link on the page at `url` gives it.
pub(super) fn to_top(url: &str) -> String {
    // A browser follows links from `a/b/` on the page `a/b/`, and from `a/` on the page `a/b.html`.
    // `folder` would give `a/` for both.
    let links_start_from = through_last_slash(url);
    relative(links_start_from, "")
}

/// Splits an address before its `?query` or its `#anchor`.
pub(super) fn split_suffix(address: &str) -> (&str, &str) {
    address.split_at(address.find(['?', '#']).unwrap_or(address.len()))
}

/// The rest of a path that starts from the site's top, which an author marks with `/` or `@/`.
pub(super) fn strip_top(written: &str) -> Option<&str> {
    written.strip_prefix("@/").or(written.strip_prefix('/'))
}
