//! Circe and its kin: conditions that send a man to a square of its own.

mod anticirce;
mod cage;
mod choices;
mod circe;
mod danger;
mod home_bound;
mod immune;
mod last_capture;
mod mars;
pub mod modalities;
mod plus;
mod revival;
mod squares;

use super::Entry;

pub const FAMILY: &[&[Entry]] = &[
    circe::ENTRIES,
    anticirce::ENTRIES,
    mars::ENTRIES,
    plus::ENTRIES,
    immune::ENTRIES,
    danger::ENTRIES,
    last_capture::ENTRIES,
    home_bound::ENTRIES,
];
