//! Compulsory captures.

use super::super::prelude::*;
use super::mummer::{Measure, Mummer, STRICTNESS};

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "WhiteMustCapture",
        "White must capture if it legally can. With exact a capture that is illegal forbids the other moves too. With \
         ultra White may do nothing but capture.",
        build,
    )
    .takes(STRICTNESS)
    .example("Stipulation h#1.5\nPieces White Kc3 Qb1 Black Ka3 Rb4\nCondition WhiteMustCapture"),
    Entry::new("BlackMustCapture", "As WhiteMustCapture, for Black.", build)
        .takes(STRICTNESS)
        .example("Stipulation h#1\nPieces White Kc3 Qg7 Qa6 Black Kc1 Ra1 Sd4\nCondition BlackMustCapture"),
];

fn build(args: &Args) -> Result<Box<dyn Rule>, Refusal> {
    rule(Mummer::read(args, Captures)?)
}

pub struct Captures;

impl Measure for Captures {
    fn of(&self, _: &mut Referee, _: Side, mv: &Move) -> u32 {
        mv.victim.is_some().into()
    }
}
