//! The general game: any board, any men and any rules.

mod enablers;
mod faces;
mod finishers;
mod flights;
mod forcers;
mod geometry;
mod goals;
mod lent_checks;
mod lines;
mod outlook;
mod sketch;

pub use geometry::geometry;

use crate::board::{Cell, Cells};
use crate::game::{Answer, Flow, Game, Halt, Role, Sketch};
use crate::piece::{Kind, Piece, Side};
use crate::position::{Deadline, Position, Record};
use crate::rule::{Guard, Move, Picks, Promise, Referee, Rulebook, Tag, Tape};
use crate::stipulation::Goal;
use bitvec::vec::BitVec;
use std::sync::atomic::AtomicBool;

/// Plays by a [`Rulebook`].
#[derive(Clone)]
pub struct Engine<'a> {
    referee: Referee<'a>,
    /// Those of the last move.
    picks: Picks,
}

impl<'a> Engine<'a> {
    /// The game at the start of play.
    pub fn new(book: &'a Rulebook) -> Engine<'a> {
        Engine { referee: Referee::new(book), picks: Picks::new() }
    }

    #[cfg(test)]
    pub fn at(book: &'a Rulebook, position: Position) -> Engine<'a> {
        let mut engine = Engine::new(book);
        engine.referee.position = position;
        engine
    }

    /// The game that is interrupted soon after `stop` is set.
    pub fn stopped_by(mut self, stop: &'a AtomicBool) -> Engine<'a> {
        self.referee.deadline = Some(Deadline::new(stop));
        self
    }

    pub fn referee(&self) -> &Referee<'a> {
        &self.referee
    }

    pub fn position(&self) -> &Position {
        &self.referee.position
    }

    fn outcomes(&mut self, mv: Move, guard: Guard, visit: impl FnMut(&mut Self) -> Answer<Flow>) -> Answer<Flow> {
        self.outcomes_from(mv, Tape::default(), guard, visit)
    }

    /// An undecidable outcome does not hide its siblings, since one of them may settle the question.
    #[inline]
    fn outcomes_from(
        &mut self,
        mv: Move,
        mut tape: Tape,
        guard: Guard,
        mut visit: impl FnMut(&mut Self) -> Answer<Flow>,
    ) -> Answer<Flow> {
        let mut otherwise = Ok(Flow::Continue);
        loop {
            let book = self.referee.book;
            let legal = self.referee.apply(&mv, &mut tape, guard);
            let flow = self.referee.decided(legal).and_then(|legal| {
                if !legal {
                    return Ok(Flow::Continue);
                }
                let earlier = std::mem::replace(&mut self.picks, tape.picks());
                let flow = visit(self);
                self.picks = earlier;
                flow
            });
            self.referee.position.take_back();
            self.referee.book = book;
            match flow {
                Ok(Flow::Continue) => {}
                Err(Halt::Undecidable) => otherwise = flow,
                Ok(Flow::Stop) | Err(Halt::Interrupted) => return flow,
            }
            if !tape.advance() {
                return otherwise;
            }
        }
    }

    fn after<T>(&mut self, change: fn(&mut Referee<'a>), visit: impl FnOnce(&mut Self) -> T) -> T {
        let book = self.referee.book;
        change(&mut self.referee);
        let answer = visit(self);
        self.referee.position.take_back();
        self.referee.book = book;
        answer
    }

    fn ask<T>(&mut self, question: impl FnOnce(&mut Referee<'a>) -> T) -> Answer<T> {
        let answer = question(&mut self.referee);
        self.referee.decided(answer)
    }
}

impl Game for Engine<'_> {
    type Move = Move;
    type Fork = Picks;

    fn turn(&self) -> Side {
        self.referee.position.turn()
    }

    fn moves(&mut self, out: &mut Vec<Move>) -> Answer<()> {
        let book = self.referee.book;
        if book.checking_side == Some(self.turn()) {
            finishers::append(&mut self.referee, Goal::Check, out);
        } else if book.exposing_goal.is_some() {
            self.referee.generate(out);
        } else {
            self.referee.generate_replies(out);
        }
        self.referee.decided(())
    }

    fn offers(&mut self, mv: Move) -> bool {
        self.referee.surely(|referee| referee.offers(&mv)) == Some(true)
    }

    fn likely_key(&self, mv: Move, next: Side) -> Option<u128> {
        let is_quiet = matches!(mv.tag, Tag::Plain | Tag::Stride) && mv.victim.is_none();
        is_quiet.then(|| self.position().key_after_shift(mv.from, mv.to, next))
    }

    fn is_futile(&mut self, loses: &mut dyn FnMut(&mut Self) -> Answer<bool>) -> Answer<bool> {
        let Some(rule) = self.referee.book.discount() else { return Ok(false) };
        let mut moves = Vec::new();
        rule.punishments(&mut self.referee, &mut moves);
        for mv in self.referee.decided(moves)? {
            let flow = self.outcomes(mv, Guard::Safe, |game| {
                rule.refund(&mut game.referee.position);
                loses(game).map(Flow::stop_if)
            })?;
            if flow.stopped() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn finishers(&mut self, goal: Goal, out: &mut Vec<Move>) -> Answer<()> {
        finishers::append(&mut self.referee, goal, out);
        self.referee.decided(())
    }

    fn forcers(&mut self, goal: Goal, out: &mut Vec<Move>) -> Answer<()> {
        if goal == Goal::Mate && forcers::append(&mut self.referee, out).is_some() {
            return self.referee.decided(());
        }
        // What forces a mate allows one.
        self.enablers(goal, out)
    }

    fn enablers(&mut self, goal: Goal, out: &mut Vec<Move>) -> Answer<()> {
        if goal == Goal::Mate && enablers::append(&mut self.referee, out).is_some() {
            return self.referee.decided(());
        }
        self.moves(out)
    }

    fn cells(&self, mv: Move) -> Option<(Cell, Cell)> {
        mv.has_mover().then_some((mv.from, mv.to))
    }

    fn play(&mut self, mv: Move, visit: impl FnMut(&mut Self) -> Answer<Flow>) -> Answer<Flow> {
        self.outcomes(mv, Guard::Safe, visit)
    }

    fn finishes_by(&mut self, mv: Move, goal: Goal) -> Answer<bool> {
        let guard = match goal {
            // Most moves give no check, and that is cheaper to find out than whether they are legal.
            Goal::Mate if self.referee.book.keeps(Promise::PlainMate) => Guard::Checking,
            _ if goal.exposes_king() => Guard::Exposed,
            _ => Guard::Safe,
        };
        self.outcomes(mv, guard, |game| game.reached(goal).map(Flow::stop_if)).map(Flow::stopped)
    }

    fn play_exposed(&mut self, mv: Move, visit: impl FnMut(&mut Self) -> Answer<Flow>) -> Answer<Flow> {
        self.outcomes(mv, Guard::Exposed, visit)
    }

    fn fork(&self) -> Picks {
        self.picks.clone()
    }

    fn play_from(
        &mut self,
        mv: Move,
        fork: &Picks,
        exposed: bool,
        visit: impl FnMut(&mut Self) -> Answer<Flow>,
    ) -> Answer<Flow> {
        self.outcomes_from(mv, Tape::at(fork.clone()), if exposed { Guard::Exposed } else { Guard::Safe }, visit)
    }

    fn doubtful_moves(&mut self) -> Vec<Record> {
        let (mut moves, mut records) = (Vec::new(), Vec::new());
        let _ = self.moves(&mut moves);
        for mv in &moves {
            let mut tape = Tape::default();
            loop {
                self.referee.supposing(|referee| {
                    if referee.surely(|referee| referee.apply(mv, &mut tape, Guard::Safe)).is_none() {
                        records.push(referee.record());
                    }
                });
                if !tape.advance() {
                    break;
                }
            }
        }
        records
    }

    fn pass<T>(&mut self, visit: impl FnOnce(&mut Self) -> T) -> T {
        self.after(Referee::pass, visit)
    }

    fn sit_out<T>(&mut self, visit: impl FnOnce(&mut Self) -> T) -> T {
        self.after(Referee::sit_out, visit)
    }

    fn in_check(&mut self, side: Side) -> Answer<bool> {
        self.ask(|referee| referee.in_check(side))
    }

    fn can_move(&mut self) -> Answer<bool> {
        self.ask(Referee::can_move)
    }

    fn reached(&mut self, goal: Goal) -> Answer<bool> {
        self.ask(|referee| goals::reached(referee, goal))
    }

    fn record(&self) -> Record {
        self.referee.record()
    }

    /// Captures and moves of the king upset most plans.
    fn merit(&mut self, mv: Move, _: Role) -> i32 {
        let royal = self.referee.position.at(mv.from).is_some_and(Piece::is_royal);
        2 * i32::from(mv.victim.is_some()) + i32::from(royal)
    }

    fn outlook(&mut self, role: Role) -> Answer<i32> {
        match self.ask(|referee| outlook::of(referee, role)) {
            Err(Halt::Undecidable) => Ok(0),
            outlook => outlook,
        }
    }

    fn sketch(&self) -> Option<Sketch> {
        Some(sketch::of(self.position()))
    }

    fn men(&self) -> impl Iterator<Item = (Cell, Piece)> {
        self.referee.position.men()
    }

    fn royals(&self, side: Side) -> Cells {
        self.position().royals(side)
    }

    fn has_more_than_kings(&self, side: Side) -> bool {
        self.position().side(side) != self.position().of_kind(side, Kind::KING)
    }

    fn key(&self) -> u128 {
        self.referee.position.key()
    }

    fn pack(&self, out: &mut BitVec<u64>) {
        self.referee.position.pack(out);
    }
}
