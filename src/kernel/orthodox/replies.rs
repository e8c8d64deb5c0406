//! Which moves allow a mate, or force one.

use super::cage::Posts;
use super::{BISHOP, KING, KNIGHT, Move, Orthodox, PAWN, QUEEN, ROOK, attacks_of, castling};
use crate::board::bits::{self, bit, each};
use crate::kernel::chances::{Chances, FEW_FLIGHTS};

impl Orthodox {
    /// The waiting side's men that alone of that side hide the mover's king from one of its riders.
    #[inline(always)]
    fn waiting_battery(&self) -> u64 {
        let them = self.players().1;
        self.lone_screens(them, self.sides[them])
    }

    /// Where a double step may allow a capture en passant.
    #[inline(always)]
    pub(super) fn exposed_strides(&self) -> u64 {
        let (us, them) = self.players();
        bits::ahead(us, bits::pawns(them, self.men(them, PAWN))) & bits::rank(us, 4)
    }

    /// The waiting side's chances to mate. The mover's men count as transparent, and so do all men
    /// on the way to a flight.
    #[inline(always)]
    fn chances(&self, battery: u64) -> Chances {
        let (us, them) = self.players();
        if castling::is_left(self.rights, them) {
            return Chances::ANY;
        }
        let (king, walls, pawns) = (self.king(us), self.sides[them], self.men(them, PAWN));
        let mut chances = Chances { ready: 0, blocks: self.exposed_strides() };
        let flights = bits::king(king) & !self.filled();
        let flights = if flights == 0 { 0 } else { flights ^ self.guarded(them, flights, 0) };
        let mut note = |kind: usize, posts: u64| {
            let field = |post: usize| if kind == PAWN { bits::pawn(them, post) } else { attacks_of(kind, post, 0) };
            match flights {
                0 => chances.ready |= posts,
                _ => each(posts).for_each(|post| chances.note(post, flights & !field(post))),
            }
        };
        for kind in [QUEEN, ROOK, BISHOP, KNIGHT] {
            for man in each(self.men(them, kind)) {
                let checking = if battery & bit(man) == 0 { attacks_of(kind, king, walls) } else { !0 };
                note(kind, attacks_of(kind, man, walls) & checking);
            }
        }
        each(self.men(them, KING) & battery).for_each(|man| note(KING, bits::king(man)));
        let reach = |pawns: u64| {
            let step = bits::ahead(them, pawns);
            step | bits::ahead(them, step & bits::rank(them, 3)) | bits::pawns(them, pawns)
        };
        let (ends, uncovering) = (reach(pawns), reach(pawns & battery));
        note(PAWN, ends & bits::pawn(us, king) | uncovering);
        if ends & bits::rank(them, 8) != 0 {
            for kind in [QUEEN, KNIGHT] {
                note(kind, ends & bits::rank(them, 8) & (attacks_of(kind, king, 0) | uncovering));
            }
        }
        chances
    }

    /// Appends the moves after which some reply mates, and perhaps others.
    pub(super) fn helpmate_candidates(&self, out: &mut Vec<Move>) {
        let cells = self.chances(self.waiting_battery()).for_any_move();
        self.collect(|kind, _| if kind == KING { !0 } else { cells }, out);
    }

    /// Appends the moves after which every reply mates, and perhaps others.
    ///
    /// No reply that fails to check may be left. While the mover's king stays, a reply checks only if it ends on
    /// a cell that looks at him or uncovers a rider that does. If he makes a quiet step, and was not in check, any
    /// other reply lets him step back.
    pub(super) fn selfmate_candidates(&self, out: &mut Vec<Move>) {
        let ((us, them), cage, battery) = (self.players(), self.cage(), self.waiting_battery());
        // A pawn that promotes can choose a kind that does not check.
        let mut harmless = Posts(Posts::covering(bit(self.king(us)), them).0.map(|checking| !checking));
        harmless.0[PAWN] |= bits::RANK_1 | bits::RANK_8;
        let (gag, closing) = (self.gag(battery, harmless), cage.closing(us));
        let may_flee = battery & bit(cage.king) != 0;
        let (mut checking, mut answered) = (Posts::covering(bit(cage.king), us), !0);
        if may_flee || cage.flights.count_ones() <= FEW_FLIGHTS {
            let chances = self.chances(battery);
            answered = chances.for_any_move();
            checking.narrow(Posts([if may_flee { !0 } else { chances.for_check(cage.king) }; 6]));
        }
        let unjudged = if self.is_checked(us) { !0 } else { self.sides[them] };
        let wanted = |kind, from| {
            let checks = if cage.battery & bit(from) != 0 { !0 } else { checking.for_mover(kind) };
            let cells = (checks | gag.allowed(from)) & if may_flee { !0 } else { closing(kind, from) };
            if kind == KING { cells | unjudged } else { cells & answered }
        };
        self.collect(wanted, out);
    }
}
