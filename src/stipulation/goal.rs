//! What a move must achieve to end the play.

use std::fmt;

use crate::board::{Board, Cell};
use crate::piece::Side;

/// The aim of a stipulation. A goal is always reached *by the move just played*.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Goal {
    /// `#`: the opponent is in check and has no legal move.
    Mate,
    /// `=`: the opponent is not in check and has no legal move.
    Stalemate,
    /// `#=`: the opponent has no legal move.
    MateOrStalemate,
    /// `==`: neither side is in check, and neither has a legal move.
    DoubleStalemate,
    /// `!=`: the move gives no check, and the mover would be stalemated if it were to move again.
    AutoStalemate,
    /// `!#`: the mover would be mated if it were to move again.
    AutoMate,
    /// `##`: both sides are mated, by a side that still had a legal move.
    DoubleMate,
    /// `##!`: both sides are mated, by a side that was mated already.
    CounterMate,
    /// `+`: the opponent is in check.
    Check,
    /// `x`: the move captures.
    Capture,
    /// `%`: the move captures, and the victim is not reborn.
    WinPiece,
    /// `z`: the moving man ends on this cell.
    Target(Cell),
    /// `k`: the moving man ends as the only neighbour of the man that began on this cell.
    Kiss(Cell),
    /// `ep`: the move captures en passant.
    EnPassant,
    /// `00`: the move is a castling.
    Castling,
    /// `ct`: the moving man is back on its cell of the diagram.
    Circuit,
    /// `ctr`: a man is reborn on its cell of the diagram.
    CircuitByRebirth,
    /// `<>`: two men of the mover have changed places since the diagram.
    Exchange,
    /// `<>r`: a rebirth completes an exchange of places.
    ExchangeByRebirth,
    /// `c81`: the moving man ends on the opponent's back rank.
    Chess81,
    /// `~`: any legal move.
    Any,
    /// `dia`: the diagram has been reached from the game array.
    Diagram,
    /// `a=>b`: the second position has been reached from the first.
    AToB,
}

impl Goal {
    /// The goals that are written without a cell, a longer symbol before any that begins it.
    pub const FIXED: [Goal; 21] = [
        Goal::CounterMate,
        Goal::DoubleMate,
        Goal::MateOrStalemate,
        Goal::Mate,
        Goal::DoubleStalemate,
        Goal::Stalemate,
        Goal::AutoStalemate,
        Goal::AutoMate,
        Goal::Check,
        Goal::Capture,
        Goal::WinPiece,
        Goal::EnPassant,
        Goal::Castling,
        Goal::CircuitByRebirth,
        Goal::Circuit,
        Goal::ExchangeByRebirth,
        Goal::Exchange,
        Goal::Chess81,
        Goal::Any,
        Goal::Diagram,
        Goal::AToB,
    ];

    /// How a stipulation writes the goal, without its cell.
    pub fn symbol(self) -> &'static str {
        match self {
            Goal::Mate => "#",
            Goal::Stalemate => "=",
            Goal::MateOrStalemate => "#=",
            Goal::DoubleStalemate => "==",
            Goal::AutoStalemate => "!=",
            Goal::AutoMate => "!#",
            Goal::DoubleMate => "##",
            Goal::CounterMate => "##!",
            Goal::Check => "+",
            Goal::Capture => "x",
            Goal::WinPiece => "%",
            Goal::Target(_) => "z",
            Goal::Kiss(_) => "k",
            Goal::EnPassant => "ep",
            Goal::Castling => "00",
            Goal::Circuit => "ct",
            Goal::CircuitByRebirth => "ctr",
            Goal::Exchange => "<>",
            Goal::ExchangeByRebirth => "<>r",
            Goal::Chess81 => "c81",
            Goal::Any => "~",
            Goal::Diagram => "dia",
            Goal::AToB => "a=>b",
        }
    }

    /// Whether the move that reaches the goal may leave its own king in check.
    pub fn exposes_king(self) -> bool {
        self.stops_mover() == Some(Goal::Mate)
    }

    /// Whether the mover's opponent must be mated, stalemated or either.
    #[inline]
    pub fn stops_opponent(self) -> Option<Goal> {
        match self {
            Goal::Mate | Goal::DoubleMate | Goal::CounterMate => Some(Goal::Mate),
            Goal::Stalemate | Goal::DoubleStalemate => Some(Goal::Stalemate),
            Goal::MateOrStalemate => Some(self),
            _ => None,
        }
    }

    /// The same for the mover, if it were to move again.
    #[inline]
    pub fn stops_mover(self) -> Option<Goal> {
        match self {
            Goal::AutoMate | Goal::DoubleMate | Goal::CounterMate => Some(Goal::Mate),
            Goal::AutoStalemate | Goal::DoubleStalemate => Some(Goal::Stalemate),
            _ => None,
        }
    }

    /// The sides that are left without a move if `finisher` reaches the goal, each with how.
    #[inline]
    pub fn losers(self, finisher: Side) -> impl Iterator<Item = (Side, Goal)> + Clone {
        let ends = [(!finisher, self.stops_opponent()), (finisher, self.stops_mover())];
        ends.into_iter().filter_map(|(side, end)| Some((side, end?)))
    }

    /// Whether the goal is that a side has no move.
    pub fn is_standstill(self) -> bool {
        self.stops_opponent().or(self.stops_mover()).is_some()
    }

    /// Whether the goal is to arrive at a given position.
    pub fn is_position(self) -> bool {
        matches!(self, Goal::Diagram | Goal::AToB)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.symbol())?;
        match *self {
            Goal::Target(cell) | Goal::Kiss(cell) => f.write_str(&Board::standard().name(cell)),
            _ => Ok(()),
        }
    }
}
