//! The structure of a finished figure, as a tree of parts.
//!
//! Every part knows where it lies in the figure, so the tree can be flattened to shapes. A writer may instead follow
//! the tree, and give each kind of part a form of its own.

use super::canvas::Canvas;
use super::label::Label;
use super::paragraph::Paragraph;
use super::shape::{Frame, Picture, Point};
use super::style::Ink;
use super::table::Table;

#[derive(Clone, Debug)]
pub(super) struct Part {
    /// Its top left corner.
    pub(super) corner: Point,
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) content: Content,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    /// Room that is kept empty.
    Space,
    Label(Label),
    Paragraph(Paragraph),
    Table(Table),
    /// The coordinates of its shapes count from the figure's corner, and not from the part's.
    Picture(Picture),
    /// Parts one under another, centred.
    Stack(Vec<Part>),
    /// Parts that must stay side by side, such as a sample of a line and its name.
    Row(Vec<Part>),
    /// Parts in reading order. Each stands alone, so a narrower page may put fewer of them in a row.
    Panels(Vec<Part>),
    /// A part on a tinted background.
    Boxed(Box<Part>),
    /// The same thing drawn twice. Only a narrow page shows the second.
    Adaptable {
        wide: Box<Part>,
        narrow: Box<Part>,
    },
}

impl Part {
    pub(super) fn left(&self) -> f64 {
        let (left, _) = self.corner;
        left
    }

    pub(super) fn top(&self) -> f64 {
        let (_, top) = self.corner;
        top
    }

    /// The parts directly inside it. Of a wide and a narrow form, only the wide one counts.
    pub(super) fn children(&self) -> &[Self] {
        match &self.content {
            Content::Stack(parts) | Content::Row(parts) | Content::Panels(parts) => parts,
            Content::Boxed(part) | Content::Adaptable { wide: part, .. } => std::slice::from_ref(part),
            Content::Space | Content::Label(_) | Content::Paragraph(_) | Content::Table(_) | Content::Picture(_) => &[],
        }
    }

    /// Draws it, and all the parts inside it, as shapes.
    pub(super) fn paint(&self, canvas: &Canvas) {
        match &self.content {
            Content::Label(label) => canvas.text_from_corner(label, self.corner),
            Content::Paragraph(paragraph) => paragraph.paint(canvas, self.corner),
            Content::Table(table) => table.paint(canvas, self.corner),
            Content::Picture(picture) => canvas.copy(picture),
            Content::Boxed(_) => {
                let (left, top) = self.corner;
                canvas.rectangle(self.corner, (left + self.width, top + self.height), Ink::SHADE);
            }
            Content::Space | Content::Stack(_) | Content::Row(_) | Content::Panels(_) | Content::Adaptable { .. } => {}
        }
        for child in self.children() {
            child.paint(canvas);
        }
    }

    /// The axes of each thermograph in it, in reading order.
    pub(super) fn axes(&self) -> Vec<Frame> {
        match &self.content {
            Content::Picture(Picture { axes: Some(axes), .. }) => vec![*axes],
            _ => self.children().iter().flat_map(Self::axes).collect(),
        }
    }

    /// Gives back the spare memory of its pictures.
    pub(super) fn compact(&mut self) {
        match &mut self.content {
            Content::Picture(picture) => picture.shapes.shrink_to_fit(),
            Content::Boxed(part) => part.compact(),
            Content::Adaptable { wide, narrow } => {
                wide.compact();
                narrow.compact();
            }
            Content::Stack(parts) | Content::Row(parts) | Content::Panels(parts) => {
                for part in parts {
                    part.compact();
                }
            }
            Content::Space | Content::Label(_) | Content::Paragraph(_) | Content::Table(_) => {}
        }
    }
}
