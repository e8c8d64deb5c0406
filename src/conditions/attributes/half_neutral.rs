//! Half-neutral men.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[Entry::implied(
    "HalfNeutral",
    Implied::ByAttribute(Attrs::HALF_NEUTRAL),
    "The man is neutral and owned by turns: when neutral it joins the side that moves it, and otherwise a move makes \
     it neutral.",
    |_| rule(HalfNeutral),
)
.example("Stipulation h#1.5\nPieces White Ke6 Bf6 Black Kh5 Pg7\nPieces White HalfNeutral Rg3")];

struct HalfNeutral;

impl Rule for HalfNeutral {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.fated_effect(Stage::Transform, 100, Trigger::Always);
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        if let Some((cell, man)) = play.walker().filter(|(_, man)| man.is(Attrs::HALF_NEUTRAL)) {
            let owner = if man.owner == Owner::Neutral { play.side.into() } else { Owner::Neutral };
            play.position().alter(cell, man.owned_by(owner), Reason::Phase);
        }
        true
    }

    fn fates(&self, _: Side, man: Piece) -> Fates {
        Fates::turning(man, Cells::ALL).only_if(man.is(Attrs::HALF_NEUTRAL))
    }
}
