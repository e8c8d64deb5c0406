//! Men that walk like others: like a lender, or kings like their attackers.
//!
//! Such a king can check only while it is attacked, so a legal move still checks by the men's own walks alone.
//! But a move that checks may be illegal for it, and a checked king has other flights than its neighbours.

use super::{Fairy, KING, Move, PAWN};
use crate::board::bits::{bit, each, lowest};

impl Fairy<'_> {
    /// The kinds, as bits, whose walks a side's man has in place of its own. A lender of its own kind changes nothing.
    #[inline(always)]
    pub(super) fn borrowed(&self, side: usize, kind: usize, cell: usize) -> u64 {
        match &self.code.lenders {
            _ if !self.code.walks_change => 0,
            Some(law) => bit(self.walk_of(law, side, kind, cell)) & !bit(kind),
            None if kind == KING => match self.attackers_walks(side) {
                0 => 0,
                kinds => kinds | u64::from(self.code.borrows[side % 2] == Some(true)) << KING,
            },
            None => 0,
        }
    }

    /// The kinds, as bits, whose walks a side's king has from its attackers.
    #[inline(always)]
    pub(super) fn attackers_walks(&self, side: usize) -> u64 {
        let king = self.men(side, KING);
        if self.code.borrows[side % 2].is_none() || king == 0 {
            0
        } else {
            self.attacking_kinds(side ^ 1, lowest(king), self.filled())
        }
    }

    /// Whether a side checks the king on `target`, where [`super::Code::walks_change`].
    #[inline(never)]
    pub(super) fn checks_by_any_walk(&self, side: usize, target: usize) -> bool {
        let filled = self.filled();
        let strikes = |kind: usize, man: usize| self.code.strikes(side, kind, man, target, filled ^ bit(man));
        let Some(law) = &self.code.lenders else {
            let king = lowest(self.men(side, KING));
            return self.threatens(side, target, filled)
                || each(self.attackers_walks(side)).any(|kind| strikes(kind, king));
        };
        let borrowers = self.borrowers(law, side);
        let others = self.aiming_at(target, side) & !borrowers;
        others != 0 && self.any_checks(others, side, target, filled)
            || each(borrowers).any(|man| strikes(self.loan(law, side, man), man))
    }

    /// Visits the moves of a man that has borrowed these `walks`, to the wanted cells.
    pub(super) fn borrowed_moves(
        &self,
        (kind, from): (usize, usize),
        walks: u64,
        (quiet, captures): (u64, u64),
        visit: &mut dyn FnMut(Move) -> bool,
    ) -> bool {
        let (us, filled) = (self.turn as usize, self.filled());
        let reaches = each(walks).map(|walk| self.code.reach(us, walk, from, filled ^ bit(from)));
        let reach = reaches.fold((0, 0), |all, reach| (all.0 | reach.0, all.1 | reach.1));
        let passed = if walks & bit(PAWN) == 0 { 0 } else { self.passant_from(from) };
        self.quiet_moves((kind, from), quiet & reach.0 & !filled, visit)
            || self.captures_onto((kind, from), captures & reach.1, passed, visit)
    }
}
