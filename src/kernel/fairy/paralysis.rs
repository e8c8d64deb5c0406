//! Men that an enemy of a certain kind attacks: they cannot move, or no move may bring them about.

use super::{Fairy, KING, NOWHERE, PAWN};
use crate::board::bits::{self, bit, each};

impl Fairy<'_> {
    /// Whether an enemy of the kind that paralyses a man attacks it, en passant too.
    #[inline(always)]
    pub(super) fn is_paralysed(&self, side: usize, kind: usize, cell: usize, filled: u64) -> bool {
        let Some(rival) = self.code.paralysers[kind].map(usize::from) else { return false };
        let rivals = self.men(side ^ 1, rival) & self.code.posts[(side ^ 1) % 2][cell % 64][rival];
        let exposed =
            (kind, rival) == (PAWN, PAWN) && bits::ahead(side, self.passed() & bits::rank(side, 3)) == bit(cell);
        exposed || each(rivals).any(|man| self.code.strikes(side ^ 1, rival, man, cell, filled))
    }

    /// Whether a side's king stands beside the other, and cannot move for it.
    #[inline(always)]
    pub(super) fn is_king_paralysed(&self, side: usize) -> bool {
        self.code.kings_paralyse() && bits::around(self.men(side, KING)) & self.men(side ^ 1, KING) != 0
    }

    /// Whether some man of either side is paralysed.
    #[inline(never)]
    pub(super) fn has_paralysis(&self) -> bool {
        let filled = self.filled();
        let any_of = |side: usize, kind: usize| {
            self.code.paralysers[kind].is_some_and(|rival| self.men(side ^ 1, rival.into()) != 0)
                && each(self.men(side, kind)).any(|man| self.is_paralysed(side, kind, man, filled))
        };
        (PAWN..self.code.kinds.len()).any(|kind| any_of(0, kind) || any_of(1, kind))
    }

    /// Whether a man could capture the king on `target` and leave no man paralysed.
    pub(super) fn captures_cleanly(&self, side: usize, kind: usize, man: usize, target: usize) -> bool {
        self.code.arrivals(side, kind, target).any(|becomes| {
            let mut next = Fairy { passage: NOWHERE, ..*self };
            next.toggle(side ^ 1, KING, target);
            next.toggle(side, kind, man);
            next.toggle(side, becomes, target);
            !next.has_paralysis()
        })
    }
}
