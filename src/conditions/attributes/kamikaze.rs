//! Kamikaze men.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[Entry::implied(
    "Kamikaze",
    Implied::ByAttribute(Attrs::KAMIKAZE),
    "The man leaves the board when it captures. Under Circe it is reborn, before its victim.",
    |args| rule(Kamikaze { reborn: args.beside("Circe").is_some() }),
)
.example("Stipulation x1\nPieces White Ka6 Qc5 Black Kb8 Se2\nPieces White Kamikaze Qa2")];

struct Kamikaze {
    reborn: bool,
}

impl Rule for Kamikaze {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        if !self.reborn {
            wiring.fated_effect(Stage::Accompany, 60, Trigger::Capture);
            wiring.forfeits_a_man();
        }
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        if let Some((cell, _)) = play.mover().filter(|(_, man)| man.is(Attrs::KAMIKAZE)) {
            play.position().remove(cell, Reason::Aside);
        }
        true
    }

    fn fates(&self, _: Side, man: Piece) -> Fates {
        Fates::unknown(Cells::ALL).only_if(man.is(Attrs::KAMIKAZE))
    }
}
