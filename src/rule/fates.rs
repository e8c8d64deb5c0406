//! Where a rule acts on the moves of one man. The rest of his moves are as good as plain to a shortcut.

use super::{Rulebook, Trigger};
use crate::board::Cells;
use crate::piece::{Piece, Side};

/// The ends of a man's ordinary moves at which a rule may act.
#[derive(Clone, Copy)]
pub struct Fates {
    /// Where he may change his owner or lose a mark, and no more. A royal man has none.
    pub turning: Cells,
    /// Where anything may happen.
    pub unknown: Cells,
}

impl Fates {
    pub const NONE: Fates = Fates { turning: Cells::NONE, unknown: Cells::NONE };

    /// Those of a man who may change sides on these cells.
    #[inline]
    pub fn turning(man: Piece, cells: Cells) -> Fates {
        if man.is_royal() { Fates::unknown(cells) } else { Fates { turning: cells, ..Fates::NONE } }
    }

    #[inline]
    pub fn unknown(cells: Cells) -> Fates {
        Fates { unknown: cells, ..Fates::NONE }
    }

    /// These for a man whom the rule concerns, and none for another.
    #[inline]
    pub fn only_if(self, is_concerned: bool) -> Fates {
        if is_concerned { self } else { Fates::NONE }
    }

    #[inline]
    pub fn all(self) -> Cells {
        self.turning | self.unknown
    }
}

impl Rulebook {
    #[inline]
    pub fn tells_fates(&self) -> bool {
        !self.hooks.fates.is_empty()
    }

    /// The [`super::Rule::fates`] under all rules of a man whom `side` moves, if he captures only by ending on `captures`.
    #[inline]
    pub fn fates(&self, side: Side, man: Piece, captures: Cells) -> Fates {
        self.hooks.fates.iter().fold(Fates::NONE, |all, &(rule, trigger)| {
            let own = self.rule(rule).fates(side, man);
            let ends = if trigger == Trigger::Capture { captures } else { Cells::ALL };
            Fates { turning: all.turning | (own.turning & ends), unknown: all.unknown | (own.unknown & ends) }
        })
    }
}
