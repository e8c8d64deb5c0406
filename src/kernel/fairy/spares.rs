//! Which moves could leave the waiting side nothing but mates.
//!
//! That side has *spare* moves: steps that cannot attack the mover's king, whatever one man does first. A move must
//! spoil them all. So must a quiet step of that king, since he could step back.
//!
//! As in the other filters, a capture with a sequel is not judged.

use super::code::{KINDS, ORTHODOX};
use super::filter::{Posts, Triggers};
use super::{Fairy, KING, Move, PAWN, QUEEN};
use crate::board::bits::{self, bit, each, lowest, several};
use crate::kernel::chances::FEW_FLIGHTS;
use crate::stipulation::Goal;

/// Where a move must end, by the kind of its man, unless it is made by one of the `free` men.
struct Duty {
    posts: Posts,
    free: u64,
}

impl Duty {
    const NONE: Duty = Duty { posts: [!0; KINDS], free: !0 };

    #[inline(always)]
    fn of(&self, kind: usize, from: usize) -> u64 {
        if self.free & bit(from) == 0 { self.posts[kind] } else { !0 }
    }
}

impl Fairy<'_> {
    /// Appends the moves after which every reply mates, and perhaps others.
    pub(super) fn selfmate_candidates(&self, out: &mut Vec<Move>) {
        let ((us, them), code) = (self.players(), self.code);
        if code.lenders.is_some() {
            return self.help_candidates(Goal::Mate, out);
        }
        let (own, other) = (self.men(us, KING), self.men(them, KING));
        let (mut closing, mut flights, mut stopping, mut lurking) = (Duty::NONE, 0, Duty::NONE, [0; KINDS]);
        if own != 0 && other != 0 && code.measure[them] == 0 && !code.steps_turn_men() {
            let (own, other) = (lowest(own), lowest(other));
            let (exposing, checking) = (self.stirrings(them, own), &code.posts[them][own]);
            // A neutral man that ends on a post brings nerves of its own.
            if code.neutrals {
                lurking = self.with_promotions(*checking);
            }
            if exposing.leaving & bit(other) == 0 {
                (closing, flights) = self.closing_duty(other, exposing.landing | checking[KING]);
            }
            stopping = self.stopping_duty(other, exposing, checking);
        }
        let free = if self.king_can_step_back() { 0 } else { own };
        let answered = if flights <= FEW_FLIGHTS { self.answered(stopping.free != !0) } else { [!0; KINDS] };
        let wanted = |kind: usize, from: usize| {
            let cells = closing.of(kind, from) & stopping.of(kind, from);
            match bit(from) {
                man if free & man != 0 => (!0, !0),
                man if own & man != 0 => (cells, !0),
                man if self.sides[them] & man != 0 => (cells | lurking[kind], cells | lurking[kind] | code.sequels()),
                _ => (cells & answered[kind], cells & answered[kind] | code.sequels()),
            }
        };
        self.collect(&wanted, out);
    }

    /// By kind: where a man other than the king must land if some reply is to mate. With `checks` it minds that the
    /// reply to a check must parry too.
    fn answered(&self, checks: bool) -> Posts {
        let ((us, them), code) = (self.players(), self.code);
        let checks =
            checks && !(code.checks_may_sleep || code.capturers_go_home() || code.neutrals || code.is_martian());
        let chances = self.chances(true, checks);
        let mut posts = [chances.for_any_move(); KINDS];
        if checks {
            let king = lowest(self.men(them, KING));
            let unanswered = !chances.for_check(king);
            for (kind, posts) in posts.iter_mut().enumerate().take(ORTHODOX).skip(QUEEN) {
                let checking = code.reach(us, kind, king, self.filled()).1 & code.posts[us][king][kind];
                *posts &= !(checking & unanswered);
            }
        }
        posts
    }

    /// Whether the mover's king could undo any quiet step, after a spare move.
    #[inline]
    fn king_can_step_back(&self) -> bool {
        self.code.kings_step_back && !self.is_checked(self.turn as usize)
    }

    /// How a step of the waiting side could make one of `side`'s men attack `target`, once the other side has moved.
    #[inline]
    pub(super) fn stirrings(&self, side: usize, target: usize) -> Triggers {
        let (us, them) = self.players();
        let (walls, leaving) = (self.sides[them] & !self.sides[us], self.sentries(side, bit(target)));
        let mut triggers = Triggers { leaving, ..Triggers::default() };
        for man in each(self.aiming_at(target, side)) {
            let (nerves, is_fairy) = self.nerves(side, man, target);
            if self.code.checks_may_sleep && (is_fairy || nerves & walls == 0) {
                return Triggers::all();
            }
            triggers.note((nerves, is_fairy), walls);
            triggers.note(self.second_nerves(side, man, target), walls);
        }
        triggers
    }

    /// What it takes to deny the waiting king each step that he has, but to the `barred` cells, and how many those are.
    #[inline]
    fn closing_duty(&self, king: usize, barred: u64) -> (Duty, u32) {
        let ((us, them), others) = (self.players(), self.filled() ^ bit(king));
        let steps = self.kings_steps(them, king, self.sides[them] & !self.sides[us] & !bit(king)) & !barred;
        let (mut duty, mut flights) = (Duty { free: 0, ..Duty::NONE }, 0);
        'flights: for flight in each(steps) {
            let mut triggers = Triggers { leaving: self.stray_guards(us, bit(flight)), ..Triggers::default() };
            for man in each(self.aiming_at(flight, us)) {
                let (nerves, is_fairy) = self.nerves(us, man, flight);
                // A pawn that the king leaves behind may be a hurdle.
                let may_hop = is_fairy && self.code.sentinels.is_some() && nerves & bit(king) != 0;
                if may_hop || self.attacks(us, man, flight, others | bit(flight)) {
                    continue 'flights;
                }
                triggers.note((nerves, is_fairy), others);
                triggers.note(self.second_nerves(us, man, flight), others);
            }
            let closers = &self.code.closers[us][flight];
            duty.posts = std::array::from_fn(|kind| duty.posts[kind] & (closers[kind] | triggers.landing));
            duty.free |= triggers.leaving;
            flights += 1;
        }
        (Duty { posts: self.with_promotions(duty.posts), ..duty }, flights)
    }

    /// What it takes to stop the steps of the waiting side's other men, but for those that are `exposing` or end on
    /// the `barred` posts: a check, a pin, or a landing on a cell that all these steps have in common.
    #[inline]
    fn stopping_duty(&self, king: usize, exposing: Triggers, barred: &Posts) -> Duty {
        let us = self.turn as usize;
        let stoppers = self.stoppers(exposing.or(self.stirrings(us, king)), barred);
        if stoppers == !0 {
            return Duty::NONE;
        }
        let triggers = self.triggers(king);
        let posts = self.code.posts[us][king].map(|posts| posts | triggers.landing | stoppers);
        Duty { posts: self.with_promotions(posts), free: triggers.leaving }
    }

    /// The cells that all those steps of the waiting side's own men have in common which set off no trigger and keep off
    /// the `barred` posts. Its king aside, only a man that lands there can stop them all without a check or a pin.
    #[inline]
    pub(super) fn stoppers(&self, triggers: Triggers, barred: &Posts) -> u64 {
        let ((us, them), code) = (self.players(), self.code);
        if code.paralysis || code.paralysis_banned.is_some() || code.contact || code.steps_turn_men() {
            return !0;
        }
        let (open, mut common) = (!self.filled() & !triggers.landing, !0);
        for (kind, barred) in barred.iter().enumerate().take(code.kinds.len()).skip(PAWN) {
            let promoting = if kind == PAWN { bits::rank(them, 8) } else { 0 };
            for man in each(self.men(them, kind) & !self.sides[us] & !triggers.leaving) {
                let steps = code.leaps(them, kind, man) & open & !barred & !promoting;
                if steps != 0 {
                    common &= bit(man) | if several(steps) { 0 } else { steps };
                }
                if common == 0 {
                    return 0;
                }
            }
        }
        common
    }
}
