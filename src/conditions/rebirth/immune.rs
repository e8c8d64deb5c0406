//! Immune Chess and Geneva Chess: a rebirth square decides whether a capture may be made, and no man is reborn.

use super::super::prelude::*;
use super::choices::{self, Choices, IfOccupied, PARAMS, refuse_any, traditional};
use super::revival::Candidate;
use super::squares::{Rebirth, Subject};

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "ImmunChess",
        "A man may be captured only if its Circe square is then empty, but it is not reborn. Kings are left out \
         unless RexInclusive follows. Any modality may follow that names a square.",
        immune,
    )
    .takes(PARAMS)
    .captioned(|args, language| choices::caption(args, language, false))
    .example("Stipulation #1\nPieces White Kf3 Rh4 Black Kg1\nCondition ImmunChess"),
    traditional(
        "MirrorImmunChess",
        "ImmunChess Mirror: the square is that of a man of the other side.",
        &[("ImmunChess", &["Mirror"])],
    )
    .example("Stipulation h#1.5\nPieces White Kh5 Rf3 Black Kh7 Qh8\nCondition MirrorImmunChess"),
    traditional(
        "FileImmunChess",
        "ImmunChess File: the square is on the file of the capture.",
        &[("ImmunChess", &["File"])],
    )
    .example("Stipulation h#1\nPieces White Kg2 Qc2 Sd5 Black Ka2\nCondition FileImmunChess"),
    traditional(
        "DiagramImmunChess",
        "ImmunChess Diagram: the square is where the man stood in the diagram.",
        &[("ImmunChess", &["Diagram"])],
    )
    .example("Stipulation #1\nPieces White Kc1 Rd6 Rb4 Black Ka3\nCondition DiagramImmunChess"),
    traditional(
        "MirrorFileImmunChess",
        "ImmunChess File Mirror: as FileImmunChess, on the other side's rank.",
        &[("ImmunChess", &["File", "Mirror"])],
    )
    .example("Stipulation h#1\nPieces White Ka5 Qb4 Ba4 Black Ka7\nCondition MirrorFileImmunChess"),
    traditional(
        "SymmetryImmunChess",
        "ImmunChess Symmetry: the square is opposite the capture square, through the centre.",
        &[("ImmunChess", &["Symmetry"])],
    )
    .example("Stipulation #1\nPieces White Kh4 Qe5 Black Kh6 Bg8 Pb2\nCondition SymmetryImmunChess"),
    traditional(
        "ImmuneVerticalSymmetry",
        "ImmunChess VerticalSymmetry: the capture square is mirrored between the d- and e-files.",
        &[("ImmunChess", &["VerticalSymmetry"])],
    )
    .example("Stipulation #1\nPieces White Kb6 Qc1 Sb5 Black Kh5 Bf7\nCondition ImmuneVerticalSymmetry"),
    traditional(
        "ImmuneHorizontalSymmetry",
        "ImmunChess HorizontalSymmetry: the capture square is mirrored between the fourth and fifth ranks.",
        &[("ImmunChess", &["HorizontalSymmetry"])],
    )
    .example("Stipulation #1\nPieces White Kg7 Qg4 Pd2 Black Kh1 Bd3\nCondition ImmuneHorizontalSymmetry"),
    traditional(
        "AntipodeanImmunChess",
        "ImmunChess Antipodes: the square is four files and four ranks from the capture square.",
        &[("ImmunChess", &["Antipodes"])],
    )
    .example("Stipulation h#1.5\nPieces White Kb5 Sb2 Pd7 Black Ka7 Sh5\nCondition AntipodeanImmunChess"),
    traditional(
        "EquipollentsImmunChess",
        "ImmunChess Equipollents: the square is as far beyond the capture square as the capturer went.",
        &[("ImmunChess", &["Equipollents"])],
    )
    .example("Stipulation h#1.5\nPieces White Ke2 Rb5 Ba4 Black Kg1 Bf5\nCondition EquipollentsImmunChess"),
    Entry::new(
        "GenevaChess",
        "A man may capture only if its own Circe square, for the square that it leaves, is empty and is not that \
         square. Kings are left out unless RexInclusive follows. The modalities are those of MarsCirce.",
        |args| rule(Immune { rebirth: Rebirth::new(Choices::read_for_standing_man(args, false)?), of_capturer: true }),
    )
    .takes(PARAMS)
    .captioned(|args, language| choices::caption(args, language, false))
    .example("Stipulation h#1\nPieces White Kd3 Qc7 Ra3 Black Kb1\nCondition GenevaChess"),
];

struct Immune {
    rebirth: Rebirth,
    of_capturer: bool,
}

fn immune(args: &Args) -> Result<Box<dyn Rule>, Refusal> {
    let words = [
        "LastMove",
        "WaitCapture",
        "Parrain",
        "ContraParrain",
        "Cage",
        "Turncoats",
        "Relaxed",
        "Assassin",
        "Parachute",
        "Volcanic",
        "Cheylan",
    ];
    refuse_any(args, &words, "no man is reborn")?;
    rule(Immune { rebirth: Rebirth::new(Choices::read(args, false, IfOccupied::NoCapture)?), of_capturer: false })
}

impl Immune {
    fn subject(&self, play: &Play) -> Option<Subject> {
        if self.of_capturer {
            let man = play.mover_was.filter(|&man| self.rebirth.choices.concerns(man))?;
            return Some(Subject { man, side: play.side, cell: play.mv.start() });
        }
        let (capture_square, man) = play.mv.victim.zip(play.victim)?;
        let candidate = Candidate { man, side: !play.side, standing: None, capture_square, other: play.mover_was };
        self.rebirth.prospect(&candidate).map(|(_, subject)| subject)
    }
}

impl Rule for Immune {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        self.rebirth.wire(wiring);
        self.rebirth.choices.succession.or_usual(wiring.book);
        wiring.effect(Stage::Accompany, 0, Trigger::Capture);
        // The effect only vetoes.
        wiring.promises(&[Promise::CapturesPlain, Promise::MaterialFalls, Promise::KnownReach]);
        wiring.plays_sights(Level::Check);
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let Some(subject) = self.subject(play) else { return true };
        play.any_fork(|play| {
            let square = self.rebirth.square(play, subject, !play.side);
            square.is_some_and(|cell| play.position().is_free(cell) && !(self.of_capturer && cell == subject.cell))
        })
    }

    fn promoted(&self, play: &mut Play, cell: Cell) {
        self.rebirth.promoted(play, cell);
    }
}
