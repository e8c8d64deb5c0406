//! Tuned games for the 8x8 board: bitboards, with each move played on a copy.
//!
//! They answer the provers' questions only. What is printed has been played again by the general engine.

mod castling;
mod chances;
mod deed;
mod fairy;
mod goals;
mod keys;
mod orthodox;

pub use fairy::{Code, Fairy};
pub use orthodox::Orthodox;

use crate::piece::Kind;

const KING: usize = Kind::KING.index();
const PAWN: usize = Kind::PAWN.index();
const QUEEN: usize = Kind::QUEEN.index();
const KNIGHT: usize = Kind::KNIGHT.index();
const ROOK: usize = Kind::ROOK.index();
const BISHOP: usize = Kind::BISHOP.index();
