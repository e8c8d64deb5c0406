//! Men that first make a quiet move of their victim's, and capture from where that ends.
//!
//! Fields and posts tell of attacks on a king, which begin with his step, or with his castling.

use super::{CASTLINGS, Fairy, Move, PAWN, castling, edges};
use crate::board::bits::{self, bit, each};

/// Where a side's man could go from a cell by castling in the enemy king's stead.
#[inline(always)]
pub fn castling_makes(side: usize, cell: usize) -> u64 {
    let home = CASTLINGS[2 * (side ^ 1) % 4].king;
    if cell == home { bit(home - 2) | bit(home + 2) } else { 0 }
}

impl Fairy<'_> {
    /// Whether a man attacks a king on `target`, if the `others` are filled.
    #[inline]
    pub(super) fn maker_checks(&self, side: usize, kind: usize, man: usize, target: usize, others: u64) -> bool {
        let by_castling = |end: usize| {
            let way = &CASTLINGS[castling::leading_to(end)];
            self.unmoved & edges(bit(way.rook) & others) != 0
                && way.gap & others == 0
                && self.code.strikes(side, kind, end, target, others ^ bit(way.rook) ^ bit(way.rook_to))
        };
        self.strikes_from(side, kind, bits::king(man), target, others)
            || each(castling_makes(side, man)).any(by_castling)
    }

    /// What a man may attack after a king's move, if the `walls` stay.
    #[inline(never)]
    pub(super) fn makers_guards(&self, side: usize, kind: usize, man: usize, walls: u64) -> u64 {
        if castling_makes(side, man) != 0 {
            return self.code.field[side % 2][kind][man % 64];
        }
        each(bits::king(man) & !walls).fold(0, |cells, make| cells | self.code.guards(side, kind, make, walls))
    }

    /// Whether a man captures on `target` from one of the cells that it can make for.
    #[inline(always)]
    fn strikes_from(&self, side: usize, kind: usize, makes: u64, target: usize, others: u64) -> bool {
        let code = self.code;
        each(makes & !others & code.strikers[side % 2][kind][target % 64])
            .any(|cell| code.strikes(side, kind, cell, target, others))
    }

    /// The cells that decide whether a man attacks a king on `target`.
    pub(super) fn makers_nerves(&self, side: usize, man: usize, target: usize) -> u64 {
        if castling_makes(side, man) != 0 {
            return !0;
        }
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
