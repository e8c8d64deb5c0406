//! A place in a plan: whose turn it is in which branch, and how much play is left.

use crate::stipulation::{Branch, NodeId, Role, Turn};

#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    pub node: NodeId,
    pub branch: &'a Branch,
    /// Which of the branch's turns comes next.
    pub index: usize,
    /// The most half-moves still to be played.
    pub left: u16,
    /// The fewest. In help play, where each length is searched by itself, it equals `left`.
    pub floor: u16,
    /// The further non-trivial defences that `NonTrivial` still allows.
    pub spare: u16,
    pub arrival: Arrival,
}

/// How play came to a stage.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrival {
    Move,
    /// A move that leaves its own king in check. Only its goal excuses it, so no play can follow.
    Exposed,
    /// The move that `NullMoves` allows.
    Null,
    /// The branch begins here, or a side has sat out its turn. No goal is reached that way.
    NoMove,
    /// Nothing has been played yet, so constraints on the last move are moot as well.
    Diagram,
}

impl Arrival {
    pub fn is_move(self) -> bool {
        matches!(self, Arrival::Move | Arrival::Exposed | Arrival::Null)
    }
}

impl<'a> Stage<'a> {
    /// The turn that comes next.
    pub fn turn(&self) -> &'a Turn {
        &self.branch.turns[self.index]
    }

    /// The turn just over, whose ends apply here.
    pub fn previous_turn(&self) -> &'a Turn {
        &self.branch.turns[1 - self.index]
    }

    /// The stage one half-move on.
    pub fn next(self, arrival: Arrival) -> Stage<'a> {
        Stage { index: 1 - self.index, left: self.left - 1, floor: self.floor.saturating_sub(1), arrival, ..self }
    }

    /// Whether enough has been played for the branch to end. Lengths count whole moves, so the
    /// first half of the last one will do.
    pub fn may_end(&self) -> bool {
        self.floor == 0 || (self.floor == 1 && self.previous_turn().role != Role::Defend)
    }

    /// Whether there is time for a further half-move that could end the branch.
    pub fn may_go_on(&self) -> bool {
        self.arrival != Arrival::Exposed && (self.left > 1 || (self.left == 1 && !self.turn().ends.is_empty()))
    }

    pub fn within(self, left: u16) -> Stage<'a> {
        Stage { left, ..self }
    }

    pub fn exactly(self, left: u16) -> Stage<'a> {
        Stage { left, floor: left, ..self }
    }

    /// The lengths from `least` on that the rest of the play may have, shortest first.
    pub fn lengths(&self, least: u16) -> impl Iterator<Item = u16> + use<> {
        let least = self.floor.max(least);
        (least + (least + self.left) % 2..=self.left).step_by(2)
    }

    /// Whether the rest of the play could end after just so many half-moves.
    pub fn can_last(&self, length: u16) -> bool {
        let last = if length % 2 == 1 { self.turn() } else { self.previous_turn() };
        !last.ends.is_empty()
    }

    /// Tells this stage from every other of the plan.
    pub fn code(&self) -> u64 {
        let parts = [(self.node.index() as u64, 16), (self.left.into(), 12), (self.floor.into(), 12)];
        let flags = [(self.spare.into(), 16), (self.index as u64, 1), ((self.arrival == Arrival::Null).into(), 1)];
        parts.into_iter().chain(flags).fold(0, |code, (part, bits)| code << bits | part)
    }
}
