//! Which last moves are worth playing.
//!
//! The arguments here are about moves that take one man to one cell and remove at most a man that stood
//! there. Castling, en passant raids and captures with a sequel are not such moves, and are judged apart.

use super::code::{KINDS, Sequel, Start};
use super::siege::Siege;
use super::{Fairy, KING, Move, PAWN};
use crate::board::bits::{self, bit, each, lowest, several};
use crate::game::Searchable;
use crate::kernel::deed::Deed;
use crate::rule::{Cradle, retain_from};
use crate::stipulation::Goal;

/// By kind: a set of cells.
pub type Posts = [u64; KINDS];

#[inline(always)]
pub fn union(one: &Posts, other: &Posts) -> Posts {
    std::array::from_fn(|kind| one[kind] | other[kind])
}

#[inline(always)]
pub fn common(one: &Posts, other: &Posts) -> Posts {
    std::array::from_fn(|kind| one[kind] & other[kind])
}

/// How a move could make a man other than the mover check.
#[derive(Default)]
pub(super) struct Triggers {
    /// By leaving one of these cells,
    pub leaving: u64,
    /// or by landing on one of these.
    pub landing: u64,
    /// A capture that is not plain can do so only by changing one of these.
    pub upsetting: u64,
}

impl Triggers {
    pub fn all() -> Triggers {
        Triggers { leaving: !0, landing: !0, upsetting: !0 }
    }

    pub fn or(self, other: Triggers) -> Triggers {
        Triggers { leaving: self.leaving | other.leaving, landing: self.landing | other.landing, ..self }
    }

    /// Adds a man that aims at the king, by its nerves and whether some of them must be filled.
    #[inline(always)]
    pub fn note(&mut self, (nerves, is_fairy): (u64, bool), filled: u64) {
        if is_fairy {
            self.leaving |= nerves;
            self.landing |= nerves;
        } else if !several(nerves & filled) {
            self.leaving |= nerves & filled;
        }
    }
}

/// Wants the moves that `wanted` allows, and the captures on the cells that `others` does.
#[inline(always)]
fn with_captures(
    wanted: impl Fn(usize, usize) -> u64,
    others: impl Fn(usize, usize) -> u64,
) -> impl Fn(usize, usize) -> (u64, u64) {
    move |kind, from| {
        let cells = wanted(kind, from);
        (cells, cells | others(kind, from))
    }
}

impl Fairy<'_> {
    /// The cells that decide whether a man attacks `target`, and whether it is more than that all must be empty.
    #[inline]
    pub(super) fn nerves(&self, side: usize, man: usize, target: usize) -> (u64, bool) {
        let (line, is_fairy) = self.way(side, man, target);
        if !self.code.capturers_go_home() {
            return (line, is_fairy);
        }
        let home = |kind: usize| bit(self.code.homes[side % 2][kind][target % 64].into());
        let homes = self.code.arrivals(side, self.kind_on(man), target).fold(0, |all, kind| all | home(kind));
        (line | homes & !bit(man) & !bit(target), is_fairy || several(homes))
    }

    /// The same, his home aside.
    #[inline(always)]
    fn way(&self, side: usize, man: usize, target: usize) -> (u64, bool) {
        if self.code.has_usual_lines {
            return (bits::between(man, target), false);
        }
        if self.code.start == Start::AfterMake {
            return (self.makers_nerves(side, man, target), true);
        }
        let kind = self.kind_on(man);
        let source = self.source(side, kind, man);
        let (line, is_fairy) = self.code.nerves(side, kind, source, target);
        ((line | bit(source)) & !bit(man), is_fairy)
    }

    /// The same for its attack from its own cell, if it has that beside the other.
    #[inline(always)]
    pub(super) fn second_nerves(&self, side: usize, man: usize, target: usize) -> (u64, bool) {
        if self.code.start == Start::Both { self.code.nerves(side, self.kind_on(man), man, target) } else { (0, false) }
    }

    #[inline]
    pub(super) fn triggers(&self, king: usize) -> Triggers {
        let us = self.turn as usize;
        let sentries = self.sentries(us, bit(king));
        let mut triggers = Triggers { leaving: sentries, landing: 0, upsetting: sentries };
        for man in each(self.aiming_at(king, us)) {
            let (nerves, is_fairy) = self.nerves(us, man, king);
            let may_sleep = self.code.checks_may_sleep;
            let second = self.second_nerves(us, man, king);
            triggers.note(second, self.filled());
            triggers.upsetting |= if may_sleep { !0 } else { nerves | second.0 };
            if may_sleep && (nerves & self.filled() == 0 || is_fairy) {
                // It may attack the king without checking, and who knows what wakes it.
                triggers.leaving = !0;
            } else {
                triggers.note((nerves, is_fairy), self.filled());
            }
        }
        triggers
    }

    /// The empty cells beside the waiting king that none of the mover's men can guard from where it stands,
    /// whichever of the others moves.
    #[inline]
    fn open_flights(&self, king: usize) -> u64 {
        let (us, them) = self.players();
        // Only the waiting side's own men are sure to stay; a capture leaves their cells filled.
        self.unguardable(us, king, self.sides[them] & !self.sides[us] & !bit(king))
    }

    /// The empty cells beside a king that a side's men cannot guard from where they stand, if the `walls` stay.
    #[inline]
    pub(super) fn unguardable(&self, us: usize, king: usize, walls: u64) -> u64 {
        self.unguarded(us, self.kings_steps(us ^ 1, king, walls), walls)
    }

    /// The empty cells to which a side's king may step unless they are attacked, if the `walls` stay.
    #[inline]
    pub(super) fn kings_steps(&self, side: usize, king: usize, walls: u64) -> u64 {
        let code = self.code;
        let may_fail = code.steps_may_fail && (!code.only_screens_fail || self.may_screen(side, king, walls));
        if may_fail || self.is_king_paralysed(side) {
            return 0;
        }
        code.roam[side % 2][KING][king % 64] & !self.filled() & if code.contact { bits::around(walls) } else { !0 }
    }

    /// Those of some flights that a side's men cannot guard by their own walks, if the `walls` stay.
    #[inline(always)]
    pub(super) fn unguarded(&self, us: usize, mut flights: u64, walls: u64) -> u64 {
        let code = self.code;
        for kind in 0..code.kinds.len() {
            for man in each(self.men(us, kind)) {
                if code.field[us][kind][man] & flights == 0 {
                    continue;
                }
                let guards =
                    |start: usize| if walls & bit(start) == 0 { code.guards(us, kind, start, walls) } else { 0 };
                flights &= !match code.start {
                    Start::AfterMake => self.makers_guards(us, kind, man, walls),
                    Start::Both => guards(man) | guards(self.source(us, kind, man)),
                    Start::Source => guards(self.source(us, kind, man)),
                };
            }
        }
        flights
    }

    /// A side's men that may take some of these flights away without attacking or filling them.
    #[inline(always)]
    pub(super) fn stray_guards(&self, side: usize, flights: u64) -> u64 {
        self.sentries(side, flights) | if self.code.kings_paralyse() { self.men(side, KING) } else { 0 }
    }

    /// Where a side's man must stand in order to guard or fill each of the flights.
    #[inline]
    pub(super) fn closing(&self, side: usize, flights: u64) -> Posts {
        let mut closing = [!0; KINDS];
        for flight in each(flights) {
            closing = common(&closing, &self.code.closers[side % 2][flight]);
        }
        closing
    }

    /// Adds to the pawns' posts those that they reach by promoting.
    #[inline]
    pub(super) fn with_promotions(&self, mut posts: Posts) -> Posts {
        let promoted = self.code.promotions.iter().fold(0, |all, &kind| all | posts[usize::from(kind)]);
        posts[PAWN] |= promoted & bits::rank(self.turn as usize, 8);
        posts
    }

    /// The filters that take the place of those here, where men lend their walks.
    #[inline(always)]
    fn siege_by(&self, side: usize) -> Option<Siege<'_>> {
        Siege::new(self, self.code.lenders.as_ref()?, side)
    }

    /// Appends the moves that `wanted` allows, and all that the filters know nothing about.
    #[inline(always)]
    pub(super) fn collect_plain(&self, wanted: impl Fn(usize, usize) -> u64, out: &mut Vec<Move>) {
        self.collect(&with_captures(wanted, |_, _| self.code.sequels()), out);
    }

    /// Appends the moves that reach the goal, and perhaps others.
    #[inline(always)]
    pub(super) fn candidates(&self, goal: Goal, out: &mut Vec<Move>) {
        if Deed::decides(goal) { self.deed_candidates(goal, out) } else { self.ending_candidates(goal, out) }
    }

    /// The same for a goal that asks what the move does.
    #[inline(never)]
    fn deed_candidates(&self, goal: Goal, out: &mut Vec<Move>) {
        let ends = |prey: u64| Deed::ends(goal, self.turn as usize, prey);
        let (quiet, captures) = (ends(0), if ends(!0) == 0 { 0 } else { ends(!0) | self.code.sequels() });
        self.collect(&|_, _| (quiet, captures), out);
    }

    /// The same for any other. A mate must check, and neither it nor a stalemate leaves the king a flight.
    fn ending_candidates(&self, goal: Goal, out: &mut Vec<Move>) {
        let (us, them) = self.players();
        let kings = self.men(them, KING);
        let king = lowest(kings);
        let goal = goal.stops_opponent().unwrap_or(goal);
        if let Some(siege) = self.siege_by(us) {
            return siege.ending_candidates(goal, out);
        }
        let flights = if goal.stops_opponent().is_none() || kings == 0 { 0 } else { self.open_flights(king) };
        let (mut closing, stray_guards) = (self.closing(us, flights), self.stray_guards(us, flights));
        if self.code.checks_turn && kings != 0 {
            // The men that a check turns may guard any flight.
            closing = union(&closing, &self.code.posts[us][king]);
        }
        let (direct, triggers) = match goal {
            Goal::Mate | Goal::Check if kings == 0 => return,
            Goal::Mate | Goal::Check => (self.code.posts[us][king], self.triggers(king)),
            // Only a man that comes to aim at the king can stop any other step, by a pin.
            Goal::Stalemate if kings != 0 && !self.code.kings_borrow() => {
                let landing = self.stoppers(self.stirrings(us, king), &[0; KINDS]);
                (self.code.posts[us][king], Triggers { landing, ..Triggers::default() })
            }
            _ => ([!0; KINDS], Triggers::default()),
        };
        let checking =
            self.with_promotions(std::array::from_fn(|kind| closing[kind] & (direct[kind] | triggers.landing)));
        let closing = self.with_promotions(closing);
        let base = out.len();
        // A capturer that goes on must close the flights that stay open whichever wall he removes.
        let sifts_ends = self.code.capturers_go_on() && flights != 0;
        let ends = sifts_ends.then(|| self.closing(us, self.unguarded(us, flights, 0)));
        let has_no_end = ends.is_some_and(|ends| ends[..self.code.kinds.len()].iter().all(|&cells| cells == 0));
        // A victim that is reborn may fill a flight, but the capturer must give or uncover the check.
        let must_check = matches!(goal, Goal::Mate | Goal::Check);
        let sequels = if self.code.victims_come_too_late() || has_no_end { 0 } else { self.code.sequels() };
        let aiming = match self.code.sequel {
            Sequel::VictimReborn if must_check && self.code.rebirths_only_shield() => self.with_promotions(direct),
            _ => [sequels; KINDS],
        };
        let wanted = with_captures(
            |kind, from| match bit(from) {
                man if stray_guards & man != 0 => !0,
                man if triggers.leaving & man != 0 => closing[kind],
                _ => checking[kind],
            },
            |kind, from| if triggers.leaving & bit(from) == 0 { aiming[kind] } else { sequels },
        );
        self.collect_for(goal == Goal::Mate, &wanted, out);
        if let Some(ends) = ends {
            retain_from(out, base, |mv| {
                mv.victim().is_none() || ends[usize::from(mv.becomes)] & bit(mv.to.into()) != 0
            });
        }
        if must_check && !self.waiting.is_some() {
            retain_from(out, base, |&mv| self.may_check(mv, king, &triggers));
        }
    }

    /// Appends the moves after which some reply mates, stalemates or does either, and perhaps others.
    pub(super) fn help_candidates(&self, goal: Goal, out: &mut Vec<Move>) {
        if let Some(siege) = self.siege_by(!self.turn as usize) {
            return siege.help_candidates(goal == Goal::Mate, out);
        }
        let (blocks, free) = (self.self_blocks(goal == Goal::Mate), self.kinds[KING] | self.sides[0] & self.sides[1]);
        self.collect_plain(|_, from| if free & bit(from) != 0 { !0 } else { blocks }, out);
    }

    /// Whether some move leaves the mover in check and without a move, and the other side in check if the goal is to mate
    /// it too. A capture of the other king is not counted as a move, so this may be said where the rules say otherwise,
    /// but never the other way round.
    pub(super) fn may_mate_itself(&self, goal: Goal) -> bool {
        let (us, them) = self.players();
        if goal == Goal::CounterMate && (!self.is_checked(us) || self.can_move()) {
            return false;
        }
        let Some(king) = each(self.men(us, KING)).next() else { return false };
        let triggers = self.passing().triggers(king);
        let anyone = if self.code.neutrals || !self.code.has_plain_steps() || self.is_checked(us) {
            !0
        } else {
            triggers.leaving | bit(king)
        };
        let mut mates = |mv| {
            let mut next = self.after(mv);
            next.is_checked(us)
                && (goal == Goal::AutoMate || next.is_checked(them))
                && !next.pass(|mover| mover.can_move())
        };
        self.generate(&|_, from| (if anyone & bit(from) != 0 { !0 } else { triggers.landing }, !0), |mv| {
            mates(mv) || self.code.cradle == Cradle::Chosen && self.rebirths(mv, !0, &mut mates)
        })
    }

    /// All the cells that bear on whether a side's men, where they stand, check a king on `target`.
    #[inline]
    pub(super) fn all_nerves(&self, side: usize, target: usize) -> u64 {
        each(self.aiming_at(target, side)).fold(0, |all, man| all | self.checks_nerves(side, man, target))
    }

    /// The same for one man that aims there.
    #[inline(always)]
    pub(super) fn checks_nerves(&self, side: usize, man: usize, target: usize) -> u64 {
        if self.code.checks_may_sleep {
            return !0;
        }
        self.nerves(side, man, target).0 | self.second_nerves(side, man, target).0
    }

    /// Whether a move could check, going by the cells that it changes.
    #[inline]
    fn may_check(&self, mv: Move, king: usize, triggers: &Triggers) -> bool {
        let (us, (_, from, to), becomes) = (self.turn as usize, mv.parts(), usize::from(mv.becomes));
        let Some(victim) = mv.victim() else { return true };
        let (end, reborn) = match self.code.sequel {
            Sequel::CapturerReborn { .. } => (self.code.homes[us][becomes][to].into(), 0),
            Sequel::VictimReborn if self.sides[us] & bit(victim) != 0 => return true,
            Sequel::VictimReborn => (to, mv.cradle(self.code, us, self.kind_on(victim))),
            _ => (to, 0),
        };
        (bit(from) | bit(victim) | bit(end) | reborn) & triggers.upsetting != 0
            || self.code.posts[us][king][becomes] & bit(end) != 0
    }
}
