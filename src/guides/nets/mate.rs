//! The nets of a mate: who checks, who makes the last move, and who bars each flight.

use super::loom::Loom;
use super::places::Places;
use super::{BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK};
use crate::board::bits::{self, bit, each, lowest};

/// The riders that attack along the line between two cells, on `cells`.
pub fn riders(one: usize, other: usize, cells: u64) -> Places {
    let kind = if bits::straights(one) & bit(other) != 0 { ROOK } else { BISHOP };
    Places::of(kind, cells) | Places::of(QUEEN, cells)
}

/// The places in which a man that fills a flight does not parry a single check by a step or a leap, which
/// nothing can obstruct. The checker is on `nearest`, or, unless it is `alone`, perhaps behind it.
///
/// Such a man is not pinned either: a pinner would guard its cell, and then it would not need filling.
pub fn helpless(winner: usize, king: usize, nearest: usize, alone: bool) -> Places {
    let between = bits::between(king, nearest);
    let mut parrying = Places::default();
    for cell in each(between | bit(nearest)) {
        parrying[KNIGHT] |= bits::knight(cell);
        parrying[QUEEN] |= bits::king(cell);
        parrying[ROOK] |= bits::wazir(cell);
        parrying[BISHOP] |= bits::king(cell) ^ bits::wazir(cell);
    }
    parrying[PAWN] = bits::ahead(winner, between) | if alone { bits::pawn(winner, nearest) } else { 0 };
    !parrying
}

impl Loom<'_> {
    pub fn weave_mates(&mut self) {
        let checks = self.atlas.attackers[self.winner][self.king];
        if !self.orthodox {
            self.each_taker(checks, &mut Self::enclose);
            return;
        }
        // Before the last move the king was not in check. So the checker has just moved, or another man has
        // just left its line, or a pawn on its line has just been taken en passant.
        for checker in self.winners.clone() {
            if self.men[checker].kind == KING || (self.affordable(checker) & checks).is_empty() {
                continue;
            }
            self.with_finisher(checker, !0, &mut |loom| loom.direct_checks(checker, checks));
            for first in each(bits::king(self.king)) {
                let mark = self.mark();
                if self.require(checker, riders(self.king, first, bits::beyond(self.king, first))) {
                    self.discovered_checks(checker, first, checks);
                    self.undo(mark);
                }
            }
        }
    }

    /// Calls `then` with the man's distances counted through a last move from one of `departures`.
    fn with_finisher(&mut self, number: usize, departures: u64, then: &mut dyn FnMut(&mut Self)) {
        let (man, travel) = (&self.men[number], &self.travel[self.winner]);
        let earlier = man.rings.iter().take(self.spare[self.winner]);
        let after = earlier.map(|ring| travel.onward(ring.0 & Places::on(departures)));
        let rings: Vec<_> = std::iter::once(Default::default()).chain(after).collect();
        let rings = std::mem::replace(&mut self.men[number].rings, rings);
        self.finisher = Some((number, departures));
        then(self);
        self.finisher = None;
        self.men[number].rings = rings;
    }

    /// Single checks by the man that moves last.
    fn direct_checks(&mut self, checker: usize, checks: Places) {
        let king = self.king;
        let attempt = |loom: &mut Self, places: Places, nearest: usize| {
            let mark = loom.mark();
            if loom.require(checker, places) {
                let alone = !bits::several(places.cells());
                loom.close(checker, helpless(loom.winner, king, nearest, alone));
                loom.undo(mark);
            }
        };
        for kind in [KNIGHT, PAWN] {
            each(checks[kind]).for_each(|cell| attempt(self, Places::of(kind, bit(cell)), cell));
        }
        // From the third cell of a line on, a rider guards the same flights and is parried in the same ways.
        for first in each(bits::king(king)) {
            let (mut cell, mut step) = (first, 1);
            loop {
                let further = bits::beyond(king, cell);
                attempt(self, riders(king, first, if step == 3 { bit(cell) | further } else { bit(cell) }), cell);
                if step == 3 || further == 0 {
                    break;
                }
                (cell, step) = (lowest(further & bits::king(cell)), step + 1);
            }
        }
    }

    /// Checks by a rider on the line that begins at `first`, uncovered by the last move.
    fn discovered_checks(&mut self, checker: usize, first: usize, checks: Places) {
        let (king, places) = (self.king, self.affordable(checker).cells());
        let line = each(places).fold(0, |line, cell| line | bits::between(king, cell));
        let second = lowest(bits::beyond(king, first) & bits::king(first));
        let helpless = helpless(self.winner, king, second, false);
        let attempt = |loom: &mut Self, man: usize, places: Places, allowed: Places| {
            let mark = loom.mark();
            if loom.require(man, places) {
                loom.close(checker, allowed);
                loom.undo(mark);
            }
        };
        let unmoved = self.position.kinds[PAWN] & self.position.sides[self.loser] & bits::rank(self.loser, 2);
        let passed = (bits::ahead(self.loser, unmoved) | self.position.passed) & bits::ahead(self.winner, line);
        for man in self.winners.clone().filter(|&man| man != checker) {
            // A queen on the line would have checked already, unless a man stood before her and is now gone.
            if self.men[man].kind != QUEEN && self.affordable(man).cells() & line != 0 {
                self.with_finisher(man, line, &mut |loom| {
                    attempt(loom, man, checks, Places::ALL);
                    attempt(loom, man, !checks, helpless);
                });
            }
            if passed != 0 && self.men[man].kind == PAWN {
                self.with_finisher(man, !0, &mut |loom| attempt(loom, man, Places::of(PAWN, passed), Places::ALL));
            }
        }
    }

    /// Bars every flight, with own men only in the `allowed` places.
    fn close(&mut self, checker: usize, allowed: Places) {
        self.shut_in(&|loom, flights| loom.fill(flights, allowed, &|loom| loom.record_mate(checker, allowed)));
    }
}
