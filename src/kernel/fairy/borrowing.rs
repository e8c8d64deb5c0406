//! Kings that walk like their attackers.
//!
//! Such a king can check only while it is attacked, so a legal move still checks by the men's own walks alone.
//! But a move that checks may be illegal for it, and a checked king has other flights than its neighbours.

use super::{Fairy, KING, Move, QUIET};
use crate::board::bits::{bit, each, lowest};

impl Fairy<'_> {
    /// The kinds, as bits, whose walks a side's king has borrowed.
    #[inline(always)]
    pub(super) fn borrowed(&self, side: usize) -> u64 {
        let king = self.men(side, KING);
        if self.code.borrows[side % 2].is_none() || king == 0 {
            0
        } else {
            self.attacking_kinds(side ^ 1, lowest(king), self.filled())
        }
    }

    /// Whether a side's king attacks `target` by a borrowed walk.
    #[inline(always)]
    pub(super) fn strikes_back(&self, side: usize, target: usize) -> bool {
        let king = self.men(side, KING);
        each(self.borrowed(side)).any(|kind| self.code.strikes(side, kind, lowest(king), target, self.filled() ^ king))
    }

    /// Visits the moves of the king on `from`, which has borrowed these kinds, to the wanted cells.
    pub(super) fn borrowed_moves(
        &self,
        from: usize,
        kinds: u64,
        (quiet, captures): (u64, u64),
        visit: &mut dyn FnMut(Move) -> bool,
    ) -> bool {
        let (us, filled) = (self.turn as usize, self.filled());
        let own = if self.code.borrows[us] == Some(true) { bit(KING) } else { 0 };
        let reaches = each(kinds | own).map(|kind| self.code.reach(us, kind, from, filled ^ bit(from)));
        let reach = reaches.fold((0, 0), |all, reach| (all.0 | reach.0, all.1 | reach.1));
        each(quiet & reach.0 & !filled).any(|to| visit(Move::new(KING, from, to, QUIET)))
            || each(captures & reach.1).any(|to| self.complete_capture(Move::new(KING, from, to, to as u8), visit))
    }
}
