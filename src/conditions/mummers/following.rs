//! Mummers whose measure is the last move.

use super::super::prelude::*;
use super::mummer::{Measure, Mummer};

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "WhiteFollowMyLeader",
        "White must move to the square that the last move left, if it legally can.",
        follower,
    )
    .example("Stipulation h#1.5\nPieces White Kf2 Qg3 Re3 Black Kh1 Rf1 Ph3\nCondition WhiteFollowMyLeader"),
    Entry::new(
        "BlackFollowMyLeader",
        "Black must move to the square that the last move left, if it legally can.",
        follower,
    )
    .example("Stipulation h#1.5\nPieces White Ke3 Rg4 Rf6 Black Ke1 Sg2\nCondition BlackFollowMyLeader"),
    Entry::new(
        "WhiteSynchronMover",
        "White must move as far as the last move went, and in its direction, if it legally can.",
        synchronous,
    )
    .example("Stipulation h#1.5\nPieces White Kf6 Ra4 Be3 Black Kh6 Bg5 Sf7\nCondition WhiteSynchronMover"),
    Entry::new(
        "BlackSynchronMover",
        "Black must move as far as the last move went, and in its direction, if it legally can.",
        synchronous,
    )
    .example("Stipulation h#1.5\nPieces White Ke6 Ra7 Sf5 Black Kc8\nCondition BlackSynchronMover"),
    Entry::new(
        "WhiteAntiSynchronMover",
        "White must move as far as the last move went, but the opposite way, if it legally can.",
        opposite,
    )
    .example("Stipulation h#1.5\nPieces White Kf3 Re1 Bf2 Black Kh3\nCondition WhiteAntiSynchronMover"),
    Entry::new(
        "BlackAntiSynchronMover",
        "Black must move as far as the last move went, but the opposite way, if it legally can.",
        opposite,
    )
    .example("Stipulation h#1.5\nPieces White Kf6 Qa5 Black Kg8 Qf2\nCondition BlackAntiSynchronMover"),
    Entry::new(
        "DuellistChess",
        "A side must go on with the man that it moved last, as long as that has a legal move.",
        |args| rule(Mummer::read(args, Duellists(BySide::default()))?),
    )
    .example("Stipulation h#2\nPieces White Kh2 Qb3 Rg7 Black Ke1 Qe3 Sa8 Pg2\nCondition DuellistChess"),
];

fn follower(args: &Args) -> Result<Box<dyn Rule>, Refusal> {
    Echo::read(args, |_, mv| mv.start().index() as u64, |_, mv| mv.to.index() as u64)
}

fn synchronous(args: &Args) -> Result<Box<dyn Rule>, Refusal> {
    Echo::read(args, |board, mv| code(board.delta(mv.from, mv.to)), |board, mv| code(board.delta(mv.from, mv.to)))
}

fn opposite(args: &Args) -> Result<Box<dyn Rule>, Refusal> {
    Echo::read(args, |board, mv| code(board.delta(mv.to, mv.from)), |board, mv| code(board.delta(mv.from, mv.to)))
}

fn code(step: Step) -> u64 {
    u64::from(u16::from_le_bytes([step.dx as u8, step.dy as u8]))
}

type Feature = fn(&Board, &Move) -> u64;

/// A move comes first if its `answer` equals the last move's `call`.
struct Echo {
    call: Feature,
    answer: Feature,
    slot: Slot,
}

impl Echo {
    fn read(args: &Args, call: Feature, answer: Feature) -> Result<Box<dyn Rule>, Refusal> {
        rule(Mummer::read(args, Echo { call, answer, slot: Slot::default() })?)
    }

    /// What the slot holds after a move; 0 if no man moved.
    fn memory_of(&self, board: &Board, mv: &Move) -> u64 {
        if mv.has_mover() { 1 + (self.call)(board, mv) } else { 0 }
    }
}

/// The move that led to the diagram, if the option `EnPassant` states it.
fn stated_move(wiring: &Wiring) -> Option<Move> {
    let start = &wiring.book.start;
    let passage = start.passage().filter(|passage| passage.by != start.turn())?;
    Some(Move::new(*wiring.setup.en_passant.first()?, passage.pawn, start.at(passage.pawn)?.kind, Tag::Stride))
}

impl Measure for Echo {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        let call = stated_move(wiring).map_or(0, |mv| self.memory_of(wiring.book.board(), &mv));
        self.slot = wiring.slot(call);
        wiring.effect(Stage::Settle, 0, Trigger::Watch);
        wiring.promises(&[Promise::FreeFlights, Promise::FreeSteps]);
        wiring.follows_passes();
        Ok(())
    }

    fn of(&self, referee: &mut Referee, _: Side, mv: &Move) -> u32 {
        (referee.position.slot(self.slot) == 1 + (self.answer)(referee.board(), mv)).into()
    }

    fn remember(&self, play: &mut Play) {
        let call = self.memory_of(play.referee.board(), &play.mv);
        play.position().set_slot(self.slot, call);
    }

    fn forget(&self, position: &mut Position) {
        position.set_slot(self.slot, 0);
    }
}

struct Duellists(BySide<Slot>);

impl Measure for Duellists {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        self.0 = BySide::from_fn(|_| wiring.slot(0));
        wiring.effect(Stage::Transform, 130, Trigger::Watch);
        wiring.promises(&[Promise::FreeFlights, Promise::FreeSteps]);
        Ok(())
    }

    fn of(&self, referee: &mut Referee, side: Side, mv: &Move) -> u32 {
        (referee.position.remembered_cell(self.0[side]) == Some(mv.from)).into()
    }

    fn remember(&self, play: &mut Play) {
        let (slot, duellist) = (self.0[play.side], play.mover().map(|(cell, _)| cell));
        play.position().remember_cell(slot, duellist);
    }
}
