//! Which last moves, and last moves but one, are worth playing where men lend their walks.
//!
//! A move changes the walks of the mover, and of the men who borrow from the two cells that it touches.

use super::blocks::filling;
use super::code::KINDS;
use super::filter::{Posts, Triggers};
use super::{CASTLES, Fairy, KING, Move, PAWN};
use crate::board::bits::{self, bit, each, lowest};
use crate::rule::{Lenders, retain_from};
use crate::stipulation::Goal;

/// One side's men against the other's king.
pub struct Siege<'a> {
    board: &'a Fairy<'a>,
    law: &'a Lenders,
    side: usize,
    king: usize,
    /// The cell from which the king borrows, if a move of that side can change what is lent there.
    patron: u64,
    /// Where a man of that side would borrow.
    loans: u64,
    /// Where it would lend to another.
    lending: u64,
}

impl<'a> Siege<'a> {
    /// `None` if the other side has no king.
    #[inline(always)]
    pub fn new(board: &'a Fairy<'a>, law: &'a Lenders, side: usize) -> Option<Siege<'a>> {
        let (kings, neutrals) = (board.men(side ^ 1, KING), board.code.neutrals);
        (kings != 0).then(|| Siege {
            board,
            law,
            side,
            king: lowest(kings),
            patron: law.serving(side ^ 1, kings) & if law.foes || neutrals { !0 } else { board.sides[side ^ 1] },
            loans: law.served_by(side, board.lenders(law, side)),
            lending: if law.friends || neutrals { law.serving(side, board.sides[side]) } else { 0 },
        })
    }

    /// The men that borrow now.
    #[inline(always)]
    fn borrowers(&self) -> u64 {
        self.board.borrowers(self.law, self.side)
    }

    #[inline(always)]
    fn loan(&self, cell: usize) -> usize {
        self.board.loan(self.law, self.side, cell)
    }

    /// The empty cells to which a walk takes the king, whatever else is filled.
    #[inline(always)]
    fn steps(&self, walk: usize) -> u64 {
        let (code, owner) = (self.board.code, self.side ^ 1);
        if code.paths(owner, walk, self.king).is_some() {
            return 0;
        }
        code.reach(owner, walk, self.king, !0).0 & !self.board.filled()
    }

    /// Where a man would borrow from the king once he has fled to one of these cells.
    #[inline(always)]
    fn crowned(&self, flights: u64) -> u64 {
        if self.law.foes { self.law.served_by(self.side, flights) } else { 0 }
    }

    /// Those of the king's steps by a walk that no man can guard from where it stands, as long as the `walls` stay:
    /// not by its own walk, by the one that it has borrowed, or by the one that he would lend it.
    #[inline(always)]
    fn flights(&self, walk: usize, walls: u64) -> u64 {
        let (board, steps) = (self.board, self.steps(walk));
        let crowned = self.crowned(steps) & board.sides[self.side];
        let flights = board.unguarded(self.side, steps & !bits::around(crowned), walls);
        each(self.borrowers())
            .fold(flights, |open, man| open & !board.code.guards(self.side, self.loan(man), man, walls))
    }

    #[inline(always)]
    fn kings_walk(&self) -> usize {
        self.board.walk_of(self.law, self.side ^ 1, KING, self.king)
    }

    /// What may come under attack when a man of this kind lands on a cell: by him, or by one to whom he lends.
    #[inline(always)]
    fn attacked(&self, kind: usize, to: usize) -> u64 {
        let field = &self.board.code.field[self.side];
        let mut cells = field[kind][to];
        if self.loans & bit(to) != 0 {
            cells |= field[self.loan(to)][to];
        }
        if self.lending & bit(to) != 0 {
            cells |= field[kind][lowest(self.law.served_by(self.side, bit(to)))];
        }
        cells
    }

    /// Those of some flights that are left when a man lands on a cell, and brings these under attack.
    #[inline(always)]
    fn left(&self, flights: u64, to: usize, attacked: u64) -> u64 {
        let lent = if self.crowned(flights) & bit(to) != 0 { bits::king(to) } else { 0 };
        flights & !(attacked | lent | bit(to))
    }

    /// How a move could make a man check to whom it lends nothing: by clearing its line, or by ending its loan.
    /// Where the other side moves first, any cell of a line may be the last that is filled.
    #[inline(always)]
    fn triggers(&self, is_next: bool) -> Triggers {
        let (board, side, king, borrowers) = (self.board, self.side, self.king, self.borrowers());
        let aiming = board.aiming_at(king, side);
        let creditors = self.law.serving(side, aiming & borrowers);
        let mut triggers = Triggers { leaving: creditors, landing: creditors, upsetting: 0 };
        let mut note = |walk: usize, man: usize| {
            let nerves = board.code.nerves(side, walk, man, king);
            triggers.note(nerves, board.filled());
            triggers.leaving |= if is_next { 0 } else { nerves.0 };
        };
        each(aiming).for_each(|man| note(board.kind_on(man), man));
        let aims = |&man: &usize| board.code.range[side][self.loan(man)][man] & bit(king) != 0;
        each(borrowers).filter(aims).for_each(|man| note(self.loan(man), man));
        triggers
    }

    /// Appends the moves of the besiegers that reach the goal, and perhaps others.
    #[inline(never)]
    pub fn ending_candidates(&self, goal: Goal, out: &mut Vec<Move>) {
        let (board, side, code) = (self.board, self.side, self.board.code);
        let walls = board.sides[side ^ 1] & !board.sides[side] & !bit(self.king);
        let flights = if goal.stops_opponent().is_some() { self.flights(self.kings_walk(), walls) } else { 0 };
        let triggers = if matches!(goal, Goal::Mate | Goal::Check) { self.triggers(true) } else { Triggers::all() };
        let (closing, direct) = (board.closing(side, flights), &code.posts[side][self.king]);
        let checking = std::array::from_fn(|kind| closing[kind] & (direct[kind] | triggers.landing));
        let (checking, closing) = (board.with_promotions(checking), board.with_promotions(closing));
        let (special, base) = (self.patron | self.loans | self.lending | self.crowned(flights), out.len());
        let wanted = |kind: usize, from: usize| match bit(from) {
            man if self.patron & man != 0 => !0,
            man if triggers.leaving & man != 0 => closing[kind] | special,
            _ => checking[kind] | special,
        };
        board.collect_plain(wanted, out);
        let may_serve = |mv: Move| {
            let (_, from, to) = mv.parts();
            let attacked = self.attacked(mv.becomes.into(), to);
            let is_plain = mv.victim != CASTLES && mv.victim().is_none_or(|on| on == to && code.captures_are_plain());
            let may_check = attacked & bit(self.king) | triggers.leaving & bit(from) | triggers.landing & bit(to) != 0;
            !is_plain
                || may_check && (self.patron & (bit(from) | bit(to)) != 0 || self.left(flights, to, attacked) == 0)
        };
        retain_from(out, base, |&mv| may_serve(mv));
    }

    /// Appends the moves of the king's side after which some reply may stop him, and perhaps `must_check`.
    #[inline(never)]
    pub fn help_candidates(&self, must_check: bool, out: &mut Vec<Move>) {
        let (blocks, king) = (self.self_blocks(must_check), bit(self.king));
        let free = king | self.law.serving(self.side ^ 1, king);
        self.board.collect_plain(|kind, from| if free & bit(from) != 0 { !0 } else { blocks[kind] }, out);
    }

    /// By kind: where one of the king's men must land if the reply is to stop him, and perhaps `must_check`. It binds
    /// neither the king nor the man from whom he borrows.
    fn self_blocks(&self, must_check: bool) -> Posts {
        let (board, law, side, code) = (self.board, self.law, self.side, self.board.code);
        if code.neutrals || !code.captures_are_plain() || board.rights() >> (2 * side) & 3 != 0 {
            return [!0; KINDS];
        }
        let triggers = if must_check { self.triggers(false) } else { Triggers::all() };
        let (flights, borrowers) = (self.flights(self.kings_walk(), 0), self.borrowers());
        // A double step allows a capture en passant. The other moves lend a new walk to a man who stands still.
        let mut blocks = if board.men(side ^ 1, PAWN) & bits::rank(side, 7) != 0 { bits::rank(side, 5) } else { 0 };
        blocks |=
            law.serving(side ^ 1, bit(self.king)) | if law.foes { law.serving(side, board.sides[side]) } else { 0 };
        let (mut landings, mut uncovering) = (0, triggers.landing);
        for from in each(board.sides[side]) {
            let kind = board.kind_on(from);
            let ends = |walk: usize| code.roam[side][walk][from] | code.range[side][walk][from];
            let ends =
                (ends(kind) | if borrowers & bit(from) != 0 { ends(self.loan(from)) } else { 0 }) & !bit(self.king);
            let uncovers = if triggers.leaving & bit(from) != 0 { !0 } else { triggers.landing };
            (landings, uncovering) = (landings | ends, uncovering | ends & uncovers);
            let promoting = if kind == PAWN { bits::rank(side, 8) } else { 0 };
            for to in
                each(ends & (code.posts[side][self.king][kind] | uncovers | self.loans | self.lending | promoting))
            {
                for kind in board.code.arrivals(side, kind, to) {
                    let attacked = self.attacked(kind, to);
                    if attacked & bit(self.king) | uncovers & bit(to) != 0 {
                        let flights = self.flights_after(kind, from, to).unwrap_or(flights);
                        blocks |= filling(self.left(flights, to, attacked));
                    }
                }
            }
            if blocks == !0 {
                break;
            }
        }
        if !law.foes || blocks == !0 {
            return [blocks; KINDS];
        }
        self.loans_for_reply(flights, landings, uncovering).map(|cells| cells | blocks)
    }

    /// By kind: where one of the king's men must land in order to lend his walk to a reply that stops the king. That ends
    /// on one of the `landings`, and checks by the walk or by ending on `uncovering`. The lender may fill a flight too.
    fn loans_for_reply(&self, flights: u64, landings: u64, uncovering: u64) -> Posts {
        let (board, law, side) = (self.board, self.law, self.side);
        let (closing, direct) = (board.closing(side, flights), &board.code.posts[side][self.king]);
        let unjudged = self.patron | self.crowned(flights) | law.served_by(side, flights);
        let unjudged = unjudged | if self.patron & board.sides[side] != 0 { !0 } else { self.lending };
        board.with_promotions(std::array::from_fn(|kind| {
            law.serving(side, landings & (closing[kind] | unjudged) & (direct[kind] | uncovering))
        }))
    }

    /// The flights on open lines after a move that arrives as this kind, if it changes what the king borrows.
    #[inline(always)]
    fn flights_after(&self, kind: usize, from: usize, to: usize) -> Option<u64> {
        let lends = self.law.foes && self.law.kings_take && self.patron & bit(to) != 0;
        (self.patron & (bit(from) | bit(to)) != 0).then(|| self.flights(if lends { kind } else { KING }, 0))
    }
}
