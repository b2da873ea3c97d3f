//! The choices that a figure leaves to its maker.

use relay_mancala_rules::{Notation, Numbering};

/// How boards are drawn. The default is counterclockwise, with hole names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    /// Whether stones travel clockwise, with each trough on its owner's left, as in Congkak.
    pub clockwise: bool,
    /// The numbers that stand for holes, in place of their names.
    pub numbering: Option<Numbering>,
}

impl Look {
    pub(crate) fn notation(self) -> Notation {
        Notation { numbering: self.numbering, layout: None }
    }
}
