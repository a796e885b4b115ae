//! Reads MathML that yose itself wrote into a tree, so that it can be turned into plain text or LaTeX.

use crate::markup::unescape;

/// One element. It is safe to recurse on, since the formulas and expressions that it comes from have a limited depth.
#[derive(Default)]
pub(crate) struct MathNode {
    pub(crate) tag: String,
    /// All its attributes, as they were written.
    pub(crate) attributes: String,
    /// The text that stands directly in it, without that of its children.
    pub(crate) text: String,
    pub(crate) children: Vec<MathNode>,
}

impl MathNode {
    /// A node with no tag, whose children are the outermost elements.
    pub(crate) fn read(mathml: &str) -> Self {
        // The innermost open element is `node`, and those around it wait in `parents`.
        let mut parents = Vec::new();
        let mut node = Self::default();
        for piece in mathml.split('<') {
            let (tag, text_after) = piece.split_once('>').unwrap_or(("", piece));
            // A tag such as `<mspace width="1em"/>` both opens and closes. The piece before the first `<` has no tag.
            let opens = !tag.is_empty() && !tag.starts_with('/');
            let closes = tag.starts_with('/') || tag.ends_with('/');
            if opens {
                parents.push(node);
                node = Self::opened_by(tag);
            }
            if closes && let Some(mut parent) = parents.pop() {
                parent.children.push(node);
                node = parent;
            }
            node.text.push_str(&unescape(text_after));
        }
        node
    }

    /// An empty element, from what stands between the `<` and the `>` of its opening tag.
    fn opened_by(tag: &str) -> Self {
        let tag = tag.trim_end_matches('/');
        let (name, attributes) = tag.split_once(' ').unwrap_or((tag, ""));
        Self { tag: name.to_owned(), attributes: attributes.to_owned(), ..Self::default() }
    }
}
