//! The general game's position as a guide reads it.

use crate::board::bits::{self, RANK_1, RANK_8};
use crate::game::Sketch;
use crate::piece::Side;
use crate::position::Position;

/// The first 64 cells of a position.
pub fn of(position: &Position) -> Sketch {
    let corners = (RANK_1 | RANK_8) & (bits::FILE_A | bits::FILE_H);
    Sketch {
        sides: Side::BOTH.map(|side| position.side(side).words()[0]),
        kinds: std::array::from_fn(|kind| position.by_kind().get(kind).map_or(0, |men| men.words()[0])),
        castling: position.castling().words()[0] & corners,
        passed: position.passage().map_or(0, |passage| passage.crossed().words()[0]),
        turn: position.turn(),
    }
}
