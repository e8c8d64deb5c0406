//! Which single move could leave the other side without a choice.

use super::{BISHOP, KING, KNIGHT, Move, Orthodox, PAWN, QUEEN, ROOK, attacks_of};
use crate::board::bits::{self, bit, each, several};

/// How far the side to move has shut in the other king.
pub struct Cage {
    pub king: usize,
    /// The cells to which that king could step now.
    pub flights: u64,
    /// Own men that hide the king or a cell beside it from an own rider.
    pub screens: u64,
    /// All the cells beside the king that the screens hide.
    pub screened: u64,
    /// The screens that hide the king itself.
    pub battery: u64,
}

/// By kind: the cells from which a man would attack every one of some cells on an empty board.
#[derive(Clone, Copy)]
pub struct Posts(pub [u64; 6]);

impl Posts {
    #[inline(always)]
    pub fn covering(cells: u64, side: usize) -> Posts {
        let mut posts = [!0; 6];
        for cell in each(cells) {
            posts[KING] &= bits::king(cell);
            posts[PAWN] &= bits::pawn(side ^ 1, cell);
            posts[QUEEN] &= bits::straights(cell) | bits::diagonals(cell);
            posts[KNIGHT] &= bits::knight(cell);
            posts[ROOK] &= bits::straights(cell);
            posts[BISHOP] &= bits::diagonals(cell);
        }
        Posts(posts)
    }

    #[inline(always)]
    pub fn narrow(&mut self, other: Posts) {
        self.0.iter_mut().zip(other.0).for_each(|(posts, other)| *posts &= other);
    }

    #[inline(always)]
    pub fn widen(&mut self, other: Posts) {
        self.0.iter_mut().zip(other.0).for_each(|(posts, other)| *posts |= other);
    }

    /// Where a man may go to take up a post, by promotion too.
    #[inline(always)]
    pub fn for_mover(&self, kind: usize) -> u64 {
        let promoted = (self.0[QUEEN] | self.0[KNIGHT]) & (bits::RANK_1 | bits::RANK_8);
        self.0[kind] | if kind == PAWN { promoted } else { 0 }
    }
}

/// What one move without check must do to stop every man that has a move to spare.
pub struct Gag {
    /// It must end on one of these cells,
    landing: u64,
    /// unless it is made by one of these men, whose leaving may uncover a pin.
    unmaskers: u64,
}

impl Gag {
    #[inline(always)]
    pub fn allowed(&self, from: usize) -> u64 {
        if self.unmaskers & bit(from) != 0 { !0 } else { self.landing }
    }
}

impl Cage {
    /// For a man's kind and cell, the cells to which it must go if the king is to lose every flight.
    ///
    /// A move other than castling and en passant adds to its side's attacks only those of the mover and those
    /// that it uncovers by leaving. So the mover must itself attack each flight that it does not screen.
    #[inline(always)]
    pub fn closing(&self, side: usize) -> impl Fn(usize, usize) -> u64 + use<> {
        let (screens, alone) = (self.screens, Posts::covering(self.flights, side));
        let aided = if screens == 0 { alone } else { Posts::covering(self.flights & !self.screened, side) };
        move |kind, from| if screens & bit(from) == 0 { alone.for_mover(kind) } else { aided.for_mover(kind) }
    }
}

impl Orthodox {
    #[inline(always)]
    pub(super) fn cage(&self) -> Cage {
        let (us, them) = self.players();
        let king = self.king(them);
        // Lines run on through the king, since it cannot hide behind itself.
        let (ring, filled) = (bits::king(king) & !self.sides[them], self.filled() ^ bit(king));
        let zone = ring & !self.leaps(us) | bit(king);
        let mut cage = Cage { king, flights: zone ^ bit(king), screens: 0, screened: 0, battery: 0 };
        macro_rules! look_along {
            ($riders:expr, $lines:path, $attacks:path) => {
                for rider in each($riders) {
                    if $lines(rider) & zone == 0 {
                        continue;
                    }
                    let seen = $attacks(rider, filled);
                    cage.flights &= !seen;
                    let own = seen & self.sides[us];
                    for hidden in each($attacks(rider, filled ^ own) & !seen & zone) {
                        let screen = bits::between(rider, hidden) & own;
                        cage.screens |= screen;
                        cage.screened |= bit(hidden);
                        cage.battery |= if hidden == king { screen } else { 0 };
                    }
                }
            };
        }
        look_along!(self.straight_riders(us), bits::straights, bits::rook);
        look_along!(self.diagonal_riders(us), bits::diagonals, bits::bishop);
        cage
    }

    /// What it takes to stop the waiting side's men, the king and those in `exempt` apart. `harmless` gives,
    /// by kind, the cells to which a move is one to spare.
    ///
    /// A step to a cell free of own men stays possible whatever arrives there, unless it is a pawn's. So such
    /// a man is stopped only by its capture, by a pin or, for a pawn, by a man that lands in front of it.
    #[inline(always)]
    pub(super) fn gag(&self, exempt: u64, harmless: Posts) -> Gag {
        let ((us, them), filled) = (self.players(), self.filled());
        let (king, free) = (self.king(them), !self.sides[them]);
        let pinners = self.aiming_at(king, us);
        let mut gag = Gag { landing: !0, unmaskers: 0 };
        for man in each(self.sides[them] & !exempt & !bit(king)) {
            let kind = self.kind_on(man);
            let steps = match kind {
                PAWN => bits::ahead(them, bit(man)) & !filled,
                KNIGHT => bits::knight(man),
                QUEEN => bits::king(man),
                ROOK => bits::wazir(man),
                _ => bits::king(man) ^ bits::wazir(man),
            };
            if steps & free & harmless.0[kind] == 0 {
                continue;
            }
            let mut landing = bit(man) | if kind == PAWN { steps } else { 0 };
            if bits::ray(king, man) != 0 && bits::between(king, man) & self.sides[them] == 0 {
                let behind = bits::beyond(king, man);
                if each(behind & pinners).any(|rider| bits::between(king, rider) & filled == bit(man)) {
                    continue;
                }
                landing |= behind;
                gag.unmaskers |= if behind & pinners != 0 { bits::ray(king, man) } else { 0 };
            }
            gag.landing &= landing;
        }
        gag
    }

    /// Appends the moves that stalemate, and perhaps others.
    pub(super) fn stalemate_candidates(&self, out: &mut Vec<Move>) {
        let gag = self.gag(0, Posts([!0; 6]));
        if gag.landing | gag.unmaskers | self.passed == 0 && self.rights == 0 {
            return;
        }
        let closing = self.cage().closing(self.turn as usize);
        self.collect(|kind, from| gag.allowed(from) & closing(kind, from), out);
    }

    /// Those of some men that alone of them stand between one of a side's riders and the other king.
    #[inline(always)]
    pub(super) fn lone_screens(&self, side: usize, men: u64) -> u64 {
        let king = self.king(side ^ 1);
        let lines = each(self.aiming_at(king, side)).map(|rider| bits::between(king, rider) & men);
        lines.fold(0, |all, screens| all | if several(screens) { 0 } else { screens })
    }

    /// Whether there is a legal move that plainly does not check: it neither leaves a battery's line nor ends
    /// where it would attack the other king. A pawn that promotes can choose a kind that does not check.
    #[inline(never)]
    pub(super) fn has_move_without_check(&self) -> bool {
        let ((us, them), filled) = (self.players(), self.filled());
        let (own_king, king) = (self.king(us), self.king(them));
        let battery = self.lone_screens(us, filled);
        let checking = |kind| match kind {
            KING => 0,
            PAWN => bits::pawn(them, king),
            _ => attacks_of(kind, king, filled),
        };
        // Castling and en passant are handed out unasked.
        let ordinary = |kind| if kind == KING { bits::king(own_king) } else { !self.passed };
        self.generate(
            |kind, from| if battery & bit(from) == 0 { !checking(kind) } else { 0 },
            |kind, _, targets| targets & ordinary(kind) != 0,
        )
    }
}
