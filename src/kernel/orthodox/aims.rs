//! Which moves reach a goal other than mate, or force a reply that does.

use super::cage::{Cage, Posts};
use super::{KING, Move, Orthodox, PAWN, castling};
use crate::board::bits::{self, bit, each};
use crate::kernel::deed::Deed;
use crate::stipulation::Goal;

impl Orthodox {
    /// Appends the moves that reach the goal, and perhaps others.
    pub(super) fn goal_candidates(&self, goal: Goal, out: &mut Vec<Move>) {
        let (us, them) = self.players();
        match goal {
            Goal::Stalemate | Goal::DoubleStalemate => self.stalemate_candidates(out),
            Goal::MateOrStalemate => self.collect_by(&self.cage().closing(us), out),
            Goal::AutoStalemate => self.collect_by(&self.dead_ends(), out),
            Goal::Check => {
                let (posts, battery) =
                    (Posts::covering(bit(self.king(them)), us), self.lone_screens(us, self.filled()));
                self.collect_by(&|kind, from| if battery & bit(from) == 0 { posts.for_mover(kind) } else { !0 }, out);
            }
            _ => {
                let ends = Deed::ends(goal, us, self.sides[them]);
                self.collect_by(&|_, _| ends, out);
            }
        }
    }

    /// Appends the moves after which some reply reaches the goal, and perhaps others.
    pub(super) fn allowing_candidates(&self, goal: Goal, out: &mut Vec<Move>) {
        match goal {
            Goal::EnPassant => self.collect_by(&|kind, _| if kind == PAWN { self.exposed_strides() } else { 0 }, out),
            Goal::Castling if !castling::is_left(self.rights, !self.turn as usize) => {}
            _ => self.collect_by(&|_, _| !0, out),
        }
    }

    /// Appends the moves after which every reply reaches the goal, and perhaps others. They must leave the other king
    /// no step that is sure to miss it.
    pub(super) fn forcing_candidates(&self, goal: Goal, out: &mut Vec<Move>) {
        if matches!(goal, Goal::EnPassant | Goal::AutoStalemate) {
            return self.allowing_candidates(goal, out);
        }
        let (us, cage) = (self.turn as usize, self.cage());
        let flights = cage.flights & !self.filled() & self.idle_steps(goal);
        let closing = Cage { flights, ..cage }.closing(us);
        let dead_ends = goal.is_standstill().then(|| self.dead_ends());
        let wanted = |kind, from| match &dead_ends {
            _ if kind == KING && !Deed::decides(goal) => !0,
            Some(dead_ends) => closing(kind, from) | dead_ends(kind, from),
            // A pawn may step on a flight, and so make the step a capture.
            None => closing(kind, from) | flights,
        };
        self.collect_by(&wanted, out);
    }

    /// The cells to which a quiet step of the waiting king misses the goal. Unless a [`Deed`] decides, the mover's king
    /// must have stayed, so that the step uncovers no check. It stalemates nobody who can take his last move back.
    fn idle_steps(&self, goal: Goal) -> u64 {
        let (us, them) = self.players();
        let hides_king = |rider| bits::between(rider, self.king(us)) & self.men(them, KING) != 0;
        match Deed::decides(goal) {
            true => !Deed::ends(goal, them, 0),
            false if each(self.aiming_at(self.king(us), them)).any(hides_king) => 0,
            false => !0,
        }
    }

    /// For a man's kind and cell, where it must go if it is to have no move there.
    ///
    /// An officer can go back unless he is pinned. So can the king, unless he was in check.
    fn dead_ends(&self) -> impl Fn(usize, usize) -> u64 + use<> {
        let (us, them) = self.players();
        let king = self.king(us);
        let pins = each(self.aiming_at(king, them)).fold(0, |all, rider| all | bits::between(king, rider));
        let steps = if self.is_checked(us) { !0 } else { 0 };
        move |kind, _| match kind {
            KING => steps,
            PAWN => !0,
            _ => pins,
        }
    }

    /// One copy of [`Orthodox::collect`] for these rarer goals.
    #[inline(never)]
    fn collect_by(&self, wanted: &dyn Fn(usize, usize) -> u64, out: &mut Vec<Move>) {
        self.collect(wanted, out);
    }
}
