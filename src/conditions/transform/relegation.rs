//! Conditions under which the square of arrival changes the mover.

use super::super::prelude::*;
use super::CHANGES_KIND;

pub const ENTRIES: &[Entry] = &[
    Entry::new("RelegationChess", "An officer that moves to its own second rank becomes a pawn.", |_| {
        rule(Relegation::default())
    })
    .example("Stipulation h#1\nPieces White Kf7 Rf1 Black Kh8 Bh6 Pf6\nCondition RelegationChess"),
    Entry::new(
        "Football",
        "A man other than a king that moves to the a- or h-file may be replaced by a pawn or by any kind that a pawn \
         could promote to. A list of men may follow, to which the choice is then confined.",
        |args| rule(Football { substitutes: args.kinds(), touchlines: Cells::NONE }),
    )
    .takes(KINDS)
    .example("Stipulation ~1\nPieces White Pa3\nOption NoWk NoBk\nCondition Football R"),
];

/// Each side's second rank.
#[derive(Default)]
struct Relegation(BySide<Cells>);

impl Rule for Relegation {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        let board = wiring.book.board();
        self.0 = BySide([1, board.ranks() - 2].map(|second| board.region(|_, rank| rank == second)));
        wiring.fated_effect(Stage::Transform, 80, Trigger::Always);
        wiring.promises(CHANGES_KIND);
        wiring.charts(&[Event::Moves, Event::Captures]);
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let book = play.referee.book;
        if let Some((cell, man)) = play.walker().filter(|&(cell, _)| self.0[play.side].contains(cell))
            && !man.is_royal()
            && !book.army.is_pawn(man.kind)
        {
            play.transform(cell, Kind::PAWN, Reason::Transform);
        }
        true
    }

    fn fates(&self, side: Side, man: Piece) -> Fates {
        Fates::unknown(self.0[side]).only_if(!man.is_royal())
    }

    fn detours(&self, book: &Rulebook, at: Incident) -> Vec<(Kind, Cell)> {
        let is_exempt = at.kind == Kind::KING || book.army.is_pawn(at.kind);
        let is_relegated = self.0[at.side].contains(at.cell) && !is_exempt;
        if is_relegated { vec![(Kind::PAWN, at.cell)] } else { Vec::new() }
    }
}

struct Football {
    substitutes: Vec<Kind>,
    touchlines: Cells,
}

impl Rule for Football {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        if self.substitutes.is_empty() {
            let officers = wiring.book.officers[2..].iter().copied().chain(wiring.setup.all_men().map(|man| man.kind));
            self.substitutes = officers
                .chain(wiring.book.promotions.clone())
                .filter(|&kind| wiring.book.army.is_officer(kind))
                .chain([Kind::PAWN])
                .collect();
        }
        self.substitutes.sort();
        self.substitutes.dedup();
        let board = wiring.book.board();
        self.touchlines = board.region(|file, _| [0, board.files() - 1].contains(&file));
        wiring.fated_effect(Stage::Transform, 20, Trigger::Always);
        wiring.promises(CHANGES_KIND);
        wiring.charts(&[Event::Moves, Event::Captures]);
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        if let Some((cell, man)) =
            play.walker().filter(|&(cell, man)| self.touchlines.contains(cell) && !man.is_royal())
        {
            let others = self.substitutes.iter().copied().filter(|&kind| kind != man.kind);
            let kind = play.choose_among(others.chain([man.kind])).unwrap_or(man.kind);
            play.transform(cell, kind, Reason::Substitute);
        }
        true
    }

    fn fates(&self, _: Side, man: Piece) -> Fates {
        Fates::unknown(self.touchlines).only_if(!man.is_royal())
    }

    fn detours(&self, _: &Rulebook, at: Incident) -> Vec<(Kind, Cell)> {
        let substitutes =
            self.substitutes.iter().filter(|_| self.touchlines.contains(at.cell) && at.kind != Kind::KING);
        substitutes.chain([&at.kind]).map(|&kind| (kind, at.cell)).collect()
    }
}
