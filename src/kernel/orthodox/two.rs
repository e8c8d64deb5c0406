//! Which first moves could mate in two.
//!
//! Each test names one defence, and drops the moves that neither prevent it nor can answer it with mate.
//! Captures, promotions, castling and en passant are always kept, so a dropped move only shifts one man.
//! The attacker's own men are taken as transparent throughout, since either of its moves may lift one.

use super::cage::Posts;
use super::{BISHOP, KING, KNIGHT, Move, Orthodox, PAWN, QUEEN, ROOK, attacks_of, castling};
use crate::board::bits::{self, bit, each, several};

impl Orthodox {
    /// Appends the moves that mate on the next move against every defence, and perhaps others.
    pub(super) fn mate_in_two_candidates(&self, out: &mut Vec<Move>) {
        let (us, them) = self.players();
        let mut posts = Posts([!0; 6]);
        // Castling as the second move would shift two men.
        if !castling::is_left(self.rights, us) {
            let king = self.king(them);
            let walls = self.sides[them] ^ bit(king);
            let free = !walls & !self.guarded(us, !0, walls);
            for flight in each(bits::king(king) & free) {
                posts.narrow(self.answers_to_flight(flight, bits::king(flight) & free, walls));
            }
            self.narrow_by_checks(&mut posts);
        }
        posts.0[PAWN] |= bits::rank(us, 8);
        self.collect(|kind, _| posts.0[kind] | self.sides[them], out);
    }

    /// Where a first move must land if the king is not to escape by way of `flight`, beside which no man can
    /// yet guard the `open` cells.
    ///
    /// A move that looks at the flight may prevent it. After any other, the second move must check there by
    /// itself, and the two movers between them must cover the open cells.
    #[inline(always)]
    fn answers_to_flight(&self, flight: usize, open: u64, walls: u64) -> Posts {
        let us = self.turn as usize;
        let mut answers = Posts::covering(bit(flight), us);
        let (checking, mating) = (answers, Posts::covering(open | bit(flight), us));
        // Two men: `mover` is the kind of the checker, which is not the first mover unless it has a fellow.
        let mut check_from = |mover: usize, seen: u64| {
            let mut helpers = Posts::covering(open & !seen, us);
            helpers.0[mover] &= if several(self.men(us, mover)) { !0 } else { 0 };
            answers.widen(helpers);
        };
        for kind in [QUEEN, ROOK, BISHOP, KNIGHT] {
            let men = self.men(us, kind);
            if men != 0 {
                let reach = each(men).fold(0, |reach, from| reach | attacks_of(kind, from, walls));
                for post in each(reach & attacks_of(kind, flight, walls)) {
                    check_from(kind, attacks_of(kind, post, walls));
                }
            }
        }
        let pawns = self.men(us, PAWN);
        let step = bits::ahead(us, pawns) & !walls;
        let reach = step | bits::ahead(us, step & bits::rank(us, 3)) | bits::pawns(us, pawns) & walls;
        each(reach & checking.0[PAWN]).for_each(|post| check_from(PAWN, bits::pawn(us, post)));
        for kind in [QUEEN, KNIGHT] {
            for post in each(reach & bits::rank(us, 8) & checking.0[kind]) {
                check_from(PAWN, attacks_of(kind, post, walls));
            }
        }
        // One man twice.
        for kind in [QUEEN, ROOK, BISHOP, KNIGHT] {
            if self.men(us, kind) != 0 {
                answers.0[kind] |= each(mating.0[kind]).fold(0, |all, post| all | attacks_of(kind, post, walls));
            }
        }
        let posts = mating.for_mover(PAWN);
        answers.0[PAWN] |= bits::ahead(us ^ 1, posts) | bits::pawns(us ^ 1, posts);
        answers
    }

    /// Narrows the posts by the defender's checks, to which the only mates are those that also parry.
    ///
    /// It is used only while no rider of the attacker's looks at the other king through own men, and it keeps
    /// each move that looks at that king. So no dropped move checks, pins or builds a battery, and the mating
    /// man must check by itself from the checker's cell or a cell between.
    #[inline(always)]
    fn narrow_by_checks(&self, posts: &mut Posts) {
        let ((us, them), filled) = (self.players(), self.filled());
        let (own_king, king) = (self.king(us), self.king(them));
        let mut unfit = 0;
        for rider in each(self.aiming_at(king, us)) {
            let shields = bits::between(king, rider) & self.sides[them];
            if shields == 0 {
                return;
            }
            // A lone shield may be pinned, and it may uncover a battery by leaving.
            unfit |= if several(shields) { 0 } else { shields };
        }
        let checking = Posts::covering(bit(king), us);
        for kind in [QUEEN, ROOK, BISHOP, KNIGHT] {
            let men = self.men(them, kind) & !unfit;
            let lines = if men == 0 { 0 } else { attacks_of(kind, own_king, filled) & !self.sides[them] };
            for from in each(men) {
                for to in each(attacks_of(kind, from, filled) & lines) {
                    posts.narrow(self.answers_to_check(from, to, checking));
                }
            }
        }
    }

    /// Where a first move must land if the check by `from` to `to` is not to refute it.
    #[inline(always)]
    fn answers_to_check(&self, from: usize, to: usize, checking: Posts) -> Posts {
        let (us, them) = self.players();
        let (parries, walls) = (bits::between(self.king(us), to) | bit(to), self.sides[them] ^ bit(from));
        // A man may step into the checker's way, and the king may step out of it.
        let in_the_way = parries | bits::between(from, to);
        let mut answers = Posts(checking.0.map(|posts| posts | in_the_way));
        answers.0[KING] = !0;
        for kind in [PAWN, QUEEN, KNIGHT, ROOK, BISHOP] {
            let mates = parries & checking.for_mover(kind);
            if mates == 0 || self.men(us, kind) == 0 {
                continue;
            }
            let behind = bits::ahead(them, mates);
            let sources = match kind {
                PAWN => behind | bits::ahead(them, behind) | bits::pawns(them, mates),
                _ => each(mates).fold(0, |all, cell| all | attacks_of(kind, cell, walls)),
            };
            if sources & self.men(us, kind) != 0 {
                return Posts([!0; 6]);
            }
            answers.0[kind] |= sources;
        }
        answers
    }
}
