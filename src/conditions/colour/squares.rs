//! Conditions under which a man changes sides on certain squares.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "MagicSquares",
        "A man other than a king changes sides when it arrives on one of the squares that follow. With Type2 it does \
         so before an AntiCirce rebirth, with Type1, the default, after it.",
        |args| rule(MagicSquares { cells: args.cells()?, early: args.one_of(&["Type1", "Type2"])? == Some("Type2") }),
    )
    .takes(&[Param::Squares, Param::Word("Type1"), Param::Word("Type2")])
    .captioned(|args, language| Some(args.with_words(&["Type2"], language).replace("    ", " ") + &args.square_names()))
    .example("Stipulation h#1.5\nPieces White Ke8 Rb5 Black Kg8 Bc8 Pg7\nCondition MagicSquares b7g6"),
    Entry::new(
        "ChameleonPursuit",
        "A man other than a king changes sides when it moves to the square that the last move left.",
        |_| rule(Pursuit(Slot::default())),
    )
    .example("Stipulation h#1.5\nPieces White Kf2 Pc4 Pc5 Black Kd1 Qc2\nCondition ChameleonPursuit"),
];

struct MagicSquares {
    cells: Cells,
    early: bool,
}

impl Rule for MagicSquares {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        let (stage, rank) = if self.early { (Stage::Transform, 200) } else { (Stage::Recolour, 80) };
        wiring.fated_effect(stage, rank, Trigger::Always);
        wiring.promises(&[Promise::OnlyVictimsTravel]);
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        for cell in play.movers() {
            if self.cells.contains(cell) && !play.position().man(cell).is_royal() {
                play.position().recolour(cell, Reason::Transform);
            }
        }
        true
    }

    fn fates(&self, _: Side, man: Piece) -> Fates {
        Fates::turning(man, self.cells).only_if(!man.is_royal())
    }
}

struct Pursuit(Slot);

impl Rule for Pursuit {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        self.0 = wiring.slot(0);
        wiring.fated_effect(Stage::Recolour, 50, Trigger::Always);
        wiring.promises(&[Promise::OnlyVictimsTravel]);
        wiring.follows_passes();
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let mv = play.mv;
        if let Some((cell, _)) = play.mover().filter(|(_, man)| !man.is_royal())
            && play.position().remembered_cell(self.0) == Some(mv.to)
        {
            play.position().recolour(cell, Reason::Transform);
        }
        play.position().remember_cell(self.0, Some(mv.from).filter(|_| mv.has_mover()));
        true
    }

    fn passed(&self, referee: &mut Referee) {
        referee.position.set_slot(self.0, 0);
    }

    fn fates(&self, _: Side, man: Piece) -> Fates {
        Fates::turning(man, Cells::ALL).only_if(!man.is_royal())
    }
}
