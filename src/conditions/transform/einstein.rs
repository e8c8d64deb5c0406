//! Einstein Chess and its two variations.

use super::super::prelude::*;
use super::CHANGES_KIND;
use super::Succession;

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "EinsteinChess",
        "A man that moves goes one step down the ladder queen, rook, bishop, knight, pawn, and one that captures goes \
         one step up. Pawns promote only on squares that the problem names; from their first rank they may advance \
         up to three squares.",
        |args| Einstein::read(args, Some(false), Some(true)),
    )
    .example("Stipulation h#1.5\nPieces White Kf3 Qc7 Black Kh1\nCondition EinsteinChess"),
    Entry::new(
        "ReversalEinsteinChess",
        "As EinsteinChess, but a move goes up the ladder and a capture down.",
        |args| Einstein::read(args, Some(true), Some(false)),
    )
    .example("Stipulation h#1\nPieces White Ke8 Rf7 Black Kg8 Rh7\nCondition ReversalEinsteinChess"),
    Entry::new("AntiEinsteinChess", "As EinsteinChess, but a man that captures stays what it is.", |args| {
        Einstein::read(args, Some(false), None)
    })
    .example("Stipulation #1\nPieces White Kf2 Qe2 Black Kh1\nCondition AntiEinsteinChess"),
];

/// For each sort of move, whether the mover goes up the ladder, down, or neither.
struct Einstein {
    on_move: Option<bool>,
    on_capture: Option<bool>,
    /// Whether the problem names a side's promotion squares.
    promotes: BySide<bool>,
}

impl Einstein {
    fn read(args: &Args, on_move: Option<bool>, on_capture: Option<bool>) -> Result<Box<dyn Rule>, Refusal> {
        let promotes = BySide(["WhitePromSquares", "BlackPromSquares"].map(|name| args.beside(name).is_some()));
        rule(Einstein { on_move, on_capture, promotes })
    }

    fn after(&self, kind: Kind, captures: bool) -> Kind {
        if captures { self.on_capture } else { self.on_move }.map_or(kind, |up| Succession::einstein(kind, up))
    }
}

impl Rule for Einstein {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.effect(Stage::Transform, 90, Trigger::Always);
        wiring.promises(CHANGES_KIND);
        wiring.turns_men(|kind| (self.after(kind, false), Some(self.after(kind, true))));
        wiring.charts(self.on_move.and(Some(Event::Moves)).as_slice());
        wiring.charts(self.on_capture.and(Some(Event::Captures)).as_slice());
        wiring.frees_first_rank(3, |_| true);
        for side in Side::BOTH.into_iter().filter(|&side| !self.promotes[side]) {
            wiring.book.promotion_cells[side] = Cells::NONE;
        }
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        for cell in play.walkers() {
            let kind = self.after(play.referee.position.man(cell).kind, play.mv.victim.is_some());
            play.transform(cell, kind, Reason::Substitute);
        }
        true
    }

    fn foresee(&self, _: &Referee, mv: &Move, kind: Kind) -> Option<Kind> {
        Some(self.after(kind, mv.victim.is_some()))
    }

    fn detours(&self, _: &Rulebook, at: Incident) -> Vec<(Kind, Cell)> {
        vec![(self.after(at.kind, at.event == Event::Captures), at.cell)]
    }
}
