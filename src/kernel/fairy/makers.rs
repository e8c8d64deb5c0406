//! Men that first make a quiet move of their victim's, and capture from where that ends.
//!
//! Fields and posts tell of attacks on a king, which begin with a king's step.

use super::{Fairy, Move, PAWN};
use crate::board::bits::{self, bit, each};

impl Fairy<'_> {
    /// Whether a man captures on `target` from one of the cells that it can make for.
    #[inline(always)]
    pub(super) fn strikes_from(&self, side: usize, kind: usize, makes: u64, target: usize, others: u64) -> bool {
        let code = self.code;
        each(makes & !others & code.strikers[side % 2][kind][target % 64])
            .any(|cell| code.strikes(side, kind, cell, target, others))
    }

    /// The cells that decide whether a man attacks a king on `target`.
    pub(super) fn makers_nerves(&self, side: usize, man: usize, target: usize) -> u64 {
        let (code, kind) = (self.code, self.kind_on(man));
        let makes = bits::king(man) & code.strikers[side % 2][kind][target % 64];
        each(makes).fold(makes, |nerves, cell| nerves | code.nerves(side, kind, cell, target).0) & !bit(man)
    }

    /// Visits the moves of a man to the wanted cells.
    pub(super) fn makers_moves(
        &self,
        (kind, from): (usize, usize),
        (quiet, captures): (u64, u64),
        visit: &mut dyn FnMut(Move) -> bool,
    ) -> bool {
        let ((us, them), code, others) = (self.players(), self.code, self.filled() ^ bit(from));
        let quiet = quiet & code.roam[us][kind][from] & !self.filled();
        let quiet = if quiet == 0 { 0 } else { quiet & code.reach(us, kind, from, others).0 };
        let struck = |victim: usize, targets: u64| {
            let makes = if targets == 0 { 0 } else { code.reach(them, victim, from, others).0 };
            each(targets).filter(|&to| self.strikes_from(us, kind, makes, to, others)).map(bit).sum::<u64>()
        };
        let victims =
            (PAWN..code.kinds.len()).map(|victim| struck(victim, captures & others & self.kinds[victim])).sum();
        let passed = if kind == PAWN { struck(PAWN, self.passed() & bits::rank(us, 6)) } else { 0 };
        self.quiet_moves((kind, from), quiet, visit) || self.captures_onto((kind, from), victims, passed, visit)
    }
}
