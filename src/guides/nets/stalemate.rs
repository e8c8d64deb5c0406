//! The nets of a stalemate: the king is shut in, and each of his men is captured, pinned or blocked.

use super::bundle::Fate;
use super::loom::Loom;
use super::mate::riders;
use super::places::Places;
use super::{BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK};
use crate::board::bits::{self, bit, each, lowest};

/// The cells settled so far in one case.
#[derive(Clone, Copy)]
struct Picture {
    /// They hold the loser's men, each of them stopped or about to be.
    filled: u64,
    /// They must still get one of the loser's men.
    to_fill: u64,
    /// They must still get a man of either side, since a pawn stands behind.
    to_stop: u64,
    /// They hold none of the loser's men: a pin runs through them, or one of the winner's stands there.
    clear: u64,
    captures: usize,
}

/// The nearest cells on a man's lines. It can move if one of them is free of its own side's men.
fn steps(kind: usize, cell: usize) -> u64 {
    match kind {
        KNIGHT => bits::knight(cell),
        ROOK => bits::wazir(cell),
        BISHOP => bits::king(cell) ^ bits::wazir(cell),
        _ => bits::king(cell),
    }
}

impl Loom<'_> {
    pub fn weave_stalemates(&mut self) {
        if !self.orthodox || self.atlas.geometry.holes != 0 {
            return self.enclose();
        }
        // Nothing can stand in the way of a leaper's or a neighbour's check.
        let mut checks = self.atlas.attackers[self.winner][self.king];
        [QUEEN, ROOK, BISHOP].into_iter().for_each(|kind| checks[kind] &= bits::king(self.king));
        if self.winners.clone().all(|man| self.forbid(man, checks)) {
            self.shut_in(&|loom, to_fill| {
                loom.complete(Picture { filled: bit(loom.king), to_fill, to_stop: 0, clear: 0, captures: 0 });
            });
        }
    }

    fn is_open(&self, man: usize) -> bool {
        self.men[man].part.fate == Fate::Any
    }

    /// Meets the next need of the picture, or else decides the fate of the next man.
    fn complete(&mut self, picture: Picture) {
        let open = self.losers.clone().filter(|&man| self.is_open(man)).count();
        if picture.to_fill.count_ones() as usize > open || !self.can_fill(picture.to_fill) {
            return;
        }
        let to_stop = picture.to_stop & !picture.filled;
        if let Some(cell) = each(picture.to_fill).max_by_key(|&cell| self.nearest[cell]) {
            self.fill_with_any(cell, picture);
        } else if to_stop != 0 {
            let cell = lowest(to_stop);
            let (mark, picture) = (self.mark(), Picture { to_stop: to_stop ^ bit(cell), ..picture });
            let held = Picture { clear: picture.clear | bit(cell), ..picture };
            if self.each_taker(Places::on(bit(cell)), &mut |loom| loom.complete(held)) {
                self.fill_with_any(cell, picture);
            }
            self.undo(mark);
        } else if let Some(man) = self.losers.clone().find(|&man| self.is_open(man)) {
            self.decide(man, picture);
        } else {
            self.record_with_captures(picture.captures);
        }
    }

    fn fill_with_any(&mut self, cell: usize, picture: Picture) {
        for man in self.losers.clone() {
            if self.is_open(man) {
                let places = self.affordable(man);
                for kind in (PAWN..=BISHOP).filter(|&kind| places[kind] & bit(cell) != 0) {
                    self.place(man, kind, cell, picture);
                }
            }
        }
    }

    /// A man that no need has called for is captured, or ends anywhere where it can be stopped.
    fn decide(&mut self, man: usize, picture: Picture) {
        let mark = self.mark();
        if picture.captures < self.moves[self.winner] && self.settle(man, Places::ALL, Fate::Captured) {
            self.complete(Picture { captures: picture.captures + 1, ..picture });
            self.undo(mark);
        }
        let gather = |all: Places, man: usize| all | self.affordable(man);
        let enemies = self.winners.clone().fold(Places::default(), gather);
        let others = self.losers.clone().filter(|&other| other != man && self.is_open(other));
        let walls = picture.filled | others.fold(Places::default(), gather).cells() & !picture.clear;
        let pinners = enemies & self.atlas.attackers[self.winner][self.king];
        let pinners = pinners[QUEEN] | pinners[ROOK] | pinners[BISHOP];
        let pinnable = each(pinners).fold(0, |cells, pinner| cells | bits::between(self.king, pinner));
        let places = self.affordable(man) & !Places::on(picture.filled | picture.clear);
        for cell in each(places[PAWN] & (pinnable | bits::ahead(self.winner, walls | enemies.cells()))) {
            self.place(man, PAWN, cell, picture);
        }
        for kind in QUEEN..=BISHOP {
            for cell in each(places[kind]) {
                if pinnable & bit(cell) != 0 || steps(kind, cell) & !walls == 0 {
                    self.place(man, kind, cell, picture);
                }
            }
        }
    }

    /// Lets a man end on a cell, pinned or blocked.
    fn place(&mut self, man: usize, kind: usize, cell: usize, picture: Picture) {
        let (mark, king) = (self.mark(), self.king);
        let picture = Picture { filled: picture.filled | bit(cell), to_fill: picture.to_fill & !bit(cell), ..picture };
        let needed = if kind == PAWN { 0 } else { steps(kind, cell) & !picture.filled };
        let may_be_blocked = needed & picture.clear == 0 && self.can_fill(picture.to_fill | needed);
        // A pin stops only a man that cannot move along it. A pawn pinned on its file must be blocked too.
        let (line, behind) = (bits::between(king, cell), bits::beyond(king, cell) & !picture.filled);
        let moves_along =
            if kind == PAWN { king % 8 == cell % 8 } else { steps(kind, cell) & bits::beyond(king, cell) != 0 };
        let stuck_anyway = kind != PAWN && needed == 0;
        let may_be_pinned =
            behind != 0 && !moves_along && !stuck_anyway && line & (picture.filled | picture.to_fill) == 0;
        if (may_be_blocked || may_be_pinned)
            && picture.clear & bit(cell) == 0
            && self.require(man, Places::of(kind, bit(cell)))
            && self.evict(bit(cell))
        {
            if may_be_blocked {
                let to_stop = picture.to_stop | if kind == PAWN { bits::ahead(self.loser, bit(cell)) } else { 0 };
                self.complete(Picture { to_fill: picture.to_fill | needed, to_stop, ..picture });
            }
            if may_be_pinned && self.evict(line) {
                let pinned = Picture { clear: picture.clear | line, ..picture };
                self.each_taker(riders(king, cell, behind), &mut |loom| loom.complete(pinned));
            }
        }
        self.undo(mark);
    }

    /// Sends the men that must be captured to where the winner can capture on his way, and records the net.
    fn record_with_captures(&mut self, captures: usize) {
        let mark = self.mark();
        let mut ground = Places::ALL;
        if captures > 0 {
            ground = Places::on(self.winners.clone().fold(0, |all, man| all | self.hunting_ground(man)));
            // A pawn taken en passant stands one cell further on.
            ground[PAWN] |= bits::ahead(self.loser, ground[PAWN] & bits::rank(self.loser, 3));
            ground[KING] = 0;
        }
        let mut doomed = self.losers.clone();
        if doomed.all(|man| self.men[man].part.fate != Fate::Captured || self.settle(man, ground, Fate::Captured))
            && self.unharmed.is_none_or(|side| self.make_way(side, Places::default(), 0))
        {
            self.record();
        }
        self.undo(mark);
    }
}
