//! The default theme, compiled in. A site's own file replaces its namesake.

macro_rules! bundled {
    ($include:ident, $folder:literal, $($name:literal),* $(,)?) => {
        &[$(($name, $include!(concat!("../../", $folder, "/", $name)))),*]
    };
}

pub(super) const TEMPLATES: &[(&str, &str)] = bundled!(
    include_str,
    "templates",
    "404.html",
    "base.html",
    "figures.html",
    "index.html",
    "page.html",
    "search.html"
);

pub(super) const STATIC_FILES: &[(&str, &[u8])] = bundled!(
    include_bytes,
    "static",
    "favicon.svg",
    "fonts/GUST-FONT-LICENSE.txt",
    "fonts/latinmodern-math.woff2",
    "fonts/lmroman9-bold.otf",
    "fonts/lmroman9-italic.otf",
    "fonts/lmroman9-regular.otf",
    "search.js",
    "yose.css",
    "yose.js",
);
