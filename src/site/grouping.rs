//! The two ways in which essays are grouped: in series, and by tags.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grouping {
    Series,
    Tags,
}

/// A page that yose makes, to list a site's groups or the essays of one group.
pub(super) struct Listing {
    pub(super) grouping: Grouping,
    /// The key of the group whose essays it lists. `None` if it lists the groups.
    pub(super) key: Option<String>,
}

impl Grouping {
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Series => "Series",
            Self::Tags => "Tags",
        }
    }

    /// Names with the same key mean the same group. So tags that differ only in case are one.
    pub(super) fn key(self, name: &str) -> String {
        match self {
            Self::Series => name.to_owned(),
            Self::Tags => name.to_lowercase(),
        }
    }
}
