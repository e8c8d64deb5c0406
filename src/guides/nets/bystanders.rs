//! The moves that a series must spend on getting men out of a net's way.
//!
//! It assumes orthodox play, and binds only a side that can lose no man before the last move.

use super::bundle::Fate;
use super::loom::Loom;
use super::places::Places;
use super::{BISHOP, PAWN, QUEEN, ROOK};
use crate::board::bits::{self, bit, each, several};

/// The cells that lie between `from` and each of some others.
fn always_between(from: usize, cells: u64) -> u64 {
    each(cells).fold(!0, |common, cell| common & bits::between(from, cell))
}

impl Loom<'_> {
    /// Records a mate by this `checker`. The loser's men must end in the `allowed` places, unless they are pinned.
    pub fn record_mate(&mut self, checker: usize, allowed: Places) {
        let (Some(side), Some((finisher, _))) = (self.unharmed, self.finisher) else { return self.record() };
        let mut out = Places::on(always_between(self.king, self.affordable(checker).cells()));
        let (held, mut graves) = (self.held(side), 0);
        if side == self.loser {
            graves = self.affordable(finisher).cells();
            let path = always_between(self.men[finisher].cell, graves);
            if held & (out.cells() | path) != 0 {
                return;
            }
            out = out | Places::on(path) | !allowed & !Places::on(self.pinnable(checker));
        }
        let mark = self.mark();
        if self.make_way(side, (out | Places::on(held)) & !Places::on(graves), graves) {
            self.record();
        }
        self.undo(mark);
    }

    fn men_of(&self, side: usize) -> std::ops::Range<usize> {
        if side == self.loser { 0..self.losers.end } else { self.winners.clone() }
    }

    /// The cells on which one of a side's men is sure to end.
    fn held(&self, side: usize) -> u64 {
        let needed = self.men_of(side).filter(|&man| self.men[man].part.fate == Fate::Needed);
        needed.map(|man| self.affordable(man).cells()).filter(|&cells| !several(cells)).fold(0, |all, cell| all | cell)
    }

    /// The cells on which another man than the checker may pin one of the loser's.
    fn pinnable(&self, checker: usize) -> u64 {
        let others = self.winners.clone().filter(|&man| man != checker);
        let posts = others.fold(Places::default(), |all, man| all | self.affordable(man));
        let pinners = posts & self.atlas.attackers[self.winner][self.king];
        each(pinners[QUEEN] | pinners[ROOK] | pinners[BISHOP]).fold(0, |all, cell| all | bits::between(self.king, cell))
    }

    /// Settles that a side's men who have no part leave the places that are `out`, and that no pawn overtakes another.
    /// The last move may capture on the `graves`. False if the moves do not suffice.
    pub fn make_way(&mut self, side: usize, out: Places, graves: u64) -> bool {
        // The cells that some pawn must reach from behind. One that captures there finds a man who has held him up.
        let (men, mut passed) = (self.men_of(side), 0);
        let from_behind = |index: usize| if side == 0 { men.start + index } else { men.end - 1 - index };
        (0..men.len()).map(from_behind).all(|man| {
            let (kind, cell, is_idle) = (self.men[man].kind, self.men[man].cell, self.men[man].part.fate == Fate::Any);
            if kind != PAWN {
                let here = Places::of(kind, bit(cell));
                return !is_idle || (out & here).is_empty() || self.send_from(man, here);
            }
            if !is_idle && !self.forbid(man, Places::of(PAWN, passed)) {
                return false;
            }
            let ends = if is_idle { !out[PAWN] & !passed | graves } else { self.affordable(man)[PAWN] };
            let march = self.march(side, cell, ends);
            passed |= march;
            !is_idle || march & !ends == 0 || self.send_from(man, Places::of(PAWN, march & !ends))
        })
    }

    /// The cells that a pawn is sure to reach if it may stay on none but the `ends`. It goes no further than to where
    /// it could capture.
    fn march(&self, side: usize, cell: usize, ends: u64) -> u64 {
        let exits = bits::pawns(side ^ 1, self.travel[side].prey) | bits::rank(side, 8);
        let (mut march, mut front) = (bit(cell), bit(cell));
        while front & (ends | exits) == 0 {
            front = bits::ahead(side, front);
            march |= front;
        }
        march
    }
}
