//! Conditions under which men use other walks than their own.

mod annan;
mod bolero;
mod families;
mod orphan;
mod point_reflection;
mod super_transmuting;
mod transmission;
mod transmuting;

use super::Entry;
pub use orphan::{borrowers, borrows};

pub const FAMILY: &[&[Entry]] = &[
    annan::ENTRIES,
    transmuting::ENTRIES,
    orphan::ENTRIES,
    families::ENTRIES,
    bolero::ENTRIES,
    point_reflection::ENTRIES,
    transmission::ENTRIES,
    super_transmuting::ENTRIES,
];
