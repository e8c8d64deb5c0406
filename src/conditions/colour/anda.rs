//! Anda: checking makes a man neutral.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "Anda",
        "A man other than a king that gives check by its own move becomes neutral; a neutral one joins the side that \
         moved it. As an attribute it does this for one man.",
        |args| rule(Anda { bearers: (!args.named).then_some(Attrs::ANDA), when_checking: true }),
    )
    .or_attribute(Attrs::ANDA)
    .example("Stipulation h#1.5\nPieces White Kc1 Sa6 Black Ka3 Ra1\nCondition Anda"),
    Entry::new("AndaInverse", "As Anda, for a man that moves and does not give check.", |args| {
        rule(Anda { bearers: (!args.named).then_some(Attrs::ANDA_INVERSE), when_checking: false })
    })
    .or_attribute(Attrs::ANDA_INVERSE)
    .example("Stipulation h#1.5\nPieces White Kc4 Rh3 Black Ke1 Sg3\nCondition AndaInverse"),
];

struct Anda {
    bearers: Option<Attrs>,
    when_checking: bool,
}

impl Anda {
    fn concerns(&self, man: Piece) -> bool {
        self.bearers.map_or(!man.is_royal(), |attrs| man.is(attrs))
    }
}

impl Rule for Anda {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.fated_effect(Stage::Aftermath, 70, Trigger::Always);
        wiring.promises(&[Promise::OnlyVictimsTravel]);
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        if let Some((cell, man)) = play.walker().filter(|&(_, man)| self.concerns(man))
            && play.guard != Guard::Regicide
            && play.referee.checks_from(play.side, cell) == self.when_checking
        {
            let owner = if man.owner == Owner::Neutral { play.side.into() } else { Owner::Neutral };
            play.position().alter(cell, man.owned_by(owner), Reason::Relabel);
        }
        true
    }

    fn fates(&self, _: Side, man: Piece) -> Fates {
        Fates::turning(man, Cells::ALL).only_if(self.concerns(man))
    }
}
