//! The inks, pens and typefaces of every figure.

use crate::solver::{Player, Sides};

/// A colour with a meaning. A theme may recolour its CSS class, and `rgb` serves where there is no CSS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ink {
    pub(super) class: &'static str,
    pub(super) rgb: (u8, u8, u8),
}

const fn ink(class: &'static str, hex: u32) -> Ink {
    let [_, red, green, blue] = hex.to_be_bytes();
    Ink { class, rgb: (red, green, blue) }
}

impl Ink {
    pub(super) const TEXT: Self = ink("ink-text", 0x1f2328);
    pub(super) const MUTED: Self = ink("ink-muted", 0x5b616b);
    pub(super) const RULE: Self = ink("ink-rule", 0x9aa0a8);
    pub(super) const SHADE: Self = ink("ink-shade", 0xf0f1f3);
    pub(super) const PAPER: Self = ink("ink-paper", 0xffffff);
    pub(super) const LEFT: Self = ink("ink-left", 0x1d5fb4);
    pub(super) const RIGHT: Self = ink("ink-right", 0xc0392b);
    pub(super) const GOOD: Self = ink("ink-good", 0x1a7340);
    pub(super) const NOTICE: Self = ink("ink-notice", 0x9a5b00);
    pub(super) const LEFT_TINT: Self = ink("ink-left-tint", 0xd5e4f7);
    pub(super) const RIGHT_TINT: Self = ink("ink-right-tint", 0xf7dcd8);
    pub(super) const NOTICE_TINT: Self = ink("ink-notice-tint", 0xfbeccd);
    // The inks of a Go board, which are the same in a light theme and a dark one.
    pub(super) const WOOD: Self = ink("ink-wood", 0xe9c98a);
    pub(super) const PALE_WOOD: Self = ink("ink-pale-wood", 0xfbf1d9);
    pub(super) const SHADED_WOOD: Self = ink("ink-shaded-wood", 0xc9a667);
    /// A pale grey.
    pub(super) const MIST: Self = ink("ink-mist", 0xcfccc6);
    /// Black's stones, and the lines of the board.
    pub(super) const SLATE: Self = ink("ink-slate", 0x1b1b1d);
    /// White's stones.
    pub(super) const SHELL: Self = ink("ink-shell", 0xfefefc);
    /// The red of marks on the board.
    pub(super) const CINNABAR: Self = ink("ink-cinnabar", 0xb3261e);
    /// For telling several curves of one plot apart.
    const SERIES: [Self; 6] = [
        ink("ink-1", 0x0b6aa2),
        ink("ink-2", 0xc4500a),
        ink("ink-3", 0x08795b),
        ink("ink-4", 0x9b3f8f),
        ink("ink-5", 0x7d6608),
        ink("ink-6", 0x4a4f57),
    ];

    /// The ink of the curve with this index. The colours repeat, so each curve needs a name as well.
    pub(super) fn series(index: usize) -> Self {
        Self::SERIES[index % Self::SERIES.len()]
    }

    pub(super) fn of(player: Player) -> Self {
        Sides::new(Self::LEFT, Self::RIGHT)[player]
    }

    /// A pale form of the player's ink, for backgrounds.
    pub(super) fn tint_of(player: Player) -> Self {
        Sides::new(Self::LEFT_TINT, Self::RIGHT_TINT)[player]
    }
}

/// A line's weight and dashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pen {
    Hairline,
    Rule,
    Dotted,
    DashDot,
    Bold,
    BoldDashed,
    Light,
    LightDashed,
    Heavy,
}

impl Pen {
    /// The player's pen. Right's lines are dashed, so that the players can be told apart without colour.
    pub(super) fn of(player: Player) -> Self {
        Sides::new(Self::Bold, Self::BoldDashed)[player]
    }

    /// A thin form of the player's pen.
    pub(super) fn light_of(player: Player) -> Self {
        Sides::new(Self::Light, Self::LightDashed)[player]
    }

    /// In pixels.
    pub(super) fn width(self) -> f64 {
        match self {
            Self::Hairline => 0.7,
            Self::Light | Self::LightDashed => 0.8,
            Self::Dotted => 0.9,
            Self::Rule | Self::DashDot => 1.1,
            Self::Bold | Self::BoldDashed => 2.0,
            Self::Heavy => 4.0,
        }
    }

    /// The lengths of its dashes and gaps by turns, in pixels. A solid line has none.
    pub(super) fn dashes(self) -> &'static [f64] {
        match self {
            Self::Hairline | Self::Light | Self::Rule | Self::Bold | Self::Heavy => &[],
            Self::Dotted => &[1.0, 2.6],
            Self::DashDot => &[8.0, 2.5, 1.5, 2.5],
            Self::BoldDashed => &[6.0, 2.6],
            Self::LightDashed => &[3.5, 2.2],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Face {
    Regular,
    Italic,
    Bold,
}

/// Which part of a text lies at the point where it is put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Align {
    Start,
    Middle,
    End,
}

impl Align {
    /// The fraction of the text's width that lies to the left of that point.
    pub(super) fn share(self) -> f64 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
            Self::End => 1.0,
        }
    }
}
