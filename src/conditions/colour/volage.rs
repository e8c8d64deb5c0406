//! Volage men.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "Volage",
        "A man other than a king changes sides the first time that it goes to a square of the other colour, by a move \
         or by a rebirth. As an attribute, Volage does this for one man.",
        |args| {
            rule(Volage { mark: Attrs::VOLAGE, everyone: args.named, lasting: args.beside("Hypervolage").is_some() })
        },
    )
    .or_attribute(Attrs::VOLAGE)
    .captioned(|args, language| args.echo_unless("Hypervolage", language))
    .example("Stipulation h#1\nPieces White Kc3 Rg6 Black Kh3 Rg2 Ph2\nCondition Volage"),
    Entry::alias("Hypervolage", "As Volage, but every time.", &[("Volage", &[])])
        .captioned(Args::echo)
        .example("Stipulation h#1.5\nPieces White Kf6 Sc1 Pe7 Black Kh8\nCondition Hypervolage"),
];

struct Volage {
    /// What the men bear that have not changed yet.
    mark: Attrs,
    everyone: bool,
    lasting: bool,
}

impl Volage {
    fn concerns(&self, man: Piece) -> bool {
        man.is(self.mark) && !(self.everyone && man.is_royal())
    }

    fn change(&self, play: &mut Play, from: Cell, cell: Cell, side: Side) {
        let board = play.referee.board();
        let Some(man) = play.position().at(cell).filter(|&man| self.concerns(man)) else {
            return;
        };
        if board.is_light(from) != board.is_light(cell) && !man.owner.includes(!side) {
            let spent = if self.lasting { Attrs::NONE } else { self.mark };
            play.position().alter(cell, man.owned_by(!side).without(spent), Reason::Transform);
        }
    }
}

/// Where a capturer is taken from, and where it is reborn.
fn rebirth(change: &Change) -> Option<(Cell, Cell)> {
    if let Change::Moved { from, to, why: Reason::Rebirth, .. } = *change { Some((from, to)) } else { None }
}

impl Rule for Volage {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        if self.everyone {
            self.mark = wiring.mark()?;
            // Kings are marked too, as a rule wired later may make them ordinary men.
            wiring.convert_men(|man| man.without(Attrs::VOLAGE).with(self.mark));
        }
        wiring.fated_effect(Stage::Recolour, 70, Trigger::Always);
        wiring.effect(Stage::VictimReborn, 100, Trigger::Always);
        wiring.promises(&[Promise::OnlyVictimsTravel]);
        Ok(())
    }

    fn effect(&self, stage: Stage, play: &mut Play) -> bool {
        if stage == Stage::VictimReborn {
            play.reborn.into_iter().for_each(|(from, cell, side)| self.change(play, from, cell, side));
            return true;
        }
        let mover = play.walker().map(|(cell, _)| cell);
        if let Some((from, cell)) = play.since_arrival().iter().find_map(rebirth) {
            // A capturer that had to wait is reborn in the other side's move.
            self.change(play, from, cell, if mover == Some(cell) { play.side } else { !play.side });
        }
        mover.into_iter().for_each(|cell| self.change(play, play.mv.from, cell, play.side));
        true
    }

    fn fates(&self, _: Side, man: Piece) -> Fates {
        Fates::turning(man, Cells::ALL).only_if(self.concerns(man))
    }
}
