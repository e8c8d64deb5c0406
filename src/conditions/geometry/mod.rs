//! Conditions on the board, and on where a move may go.

mod alice;
mod bgl;
mod colours;
mod grid;
mod holes;
mod imitator;
mod koeko;
mod patience;
mod revolving;
mod wormholes;

pub use koeko::touches_across_grid;

use super::Entry;

pub const FAMILY: &[&[Entry]] = &[
    alice::ENTRIES,
    holes::ENTRIES,
    grid::ENTRIES,
    koeko::ENTRIES,
    imitator::ENTRIES,
    colours::ENTRIES,
    revolving::ENTRIES,
    wormholes::ENTRIES,
    bgl::ENTRIES,
    patience::ENTRIES,
];
