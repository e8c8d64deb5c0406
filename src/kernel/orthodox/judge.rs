//! Guesses at which moves settle a question soonest. They order the search and never cut it.

use super::{BISHOP, KING, KNIGHT, Move, Orthodox, PAWN, QUEEN, ROOK, attacks_of};
use crate::board::bits::{self, bit};
use crate::game::Role;
use crate::piece::WORTH;

impl Orthodox {
    #[inline]
    pub(super) fn judge_move(&self, mv: Move, role: Role) -> i32 {
        let ((us, them), (kind, from, to)) = (self.players(), mv.parts());
        let booty = if self.sides[them] & bit(to) != 0 { WORTH[self.kind_on(to)] } else { 0 };
        let seen = match usize::from(mv.becomes) {
            PAWN => bits::pawn(us, to),
            arrived => attacks_of(arrived, to, self.filled() ^ bit(from)),
        };
        let king = self.king(them);
        let checks = i32::from(seen & bit(king) != 0);
        match role {
            Role::Attacker => 12 * checks + booty + 2 * (seen & bits::king(king)).count_ones() as i32,
            Role::Defender => 12 * checks + 2 * booty + 4 * i32::from(kind == KING),
            Role::Unwilling => 2 * booty + 4 * i32::from(kind == KING) - 4 * checks,
        }
    }

    /// How good the position is for the side that has just moved: the fewer replies the better, and the
    /// further the king to be mated is from it.
    pub(super) fn judge_position(&self, role: Role) -> i32 {
        let (us, them) = self.players();
        let mut replies = 0;
        self.generate(
            |_, _| !0,
            |_, _, targets| {
                replies += targets.count_ones() as i32;
                false
            },
        );
        let worth = |side| {
            let kinds = [QUEEN, ROOK, BISHOP, KNIGHT, PAWN].into_iter();
            kinds.map(|kind| WORTH[kind] * self.men(side, kind).count_ones() as i32).sum::<i32>()
        };
        let flights = |side| self.flights(side).count_ones() as i32;
        match role {
            Role::Unwilling => 10 * flights(us) + 20 * flights(them) - 4 * replies - 12 * worth(us),
            _ => 20 * flights(them) - 12 * replies - 40 * worth(us) + 8 * worth(them),
        }
    }
}
