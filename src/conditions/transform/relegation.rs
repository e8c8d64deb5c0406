//! Conditions under which the square of arrival changes the mover.

use super::super::prelude::*;
use super::CHANGES_KIND;

pub const ENTRIES: &[Entry] = &[
    Entry::new("RelegationChess", "An officer that moves to its own second rank becomes a pawn.", |_| rule(Relegation))
        .example("Stipulation h#1\nPieces White Kf7 Rf1 Black Kh8 Bh6 Pf6\nCondition RelegationChess"),
    Entry::new(
        "Football",
        "A man other than a king that moves to the a- or h-file may be replaced by a pawn or by any kind that a pawn \
         could promote to. A list of men may follow, to which the choice is then confined.",
        |args| rule(Football(args.kinds())),
    )
    .takes(KINDS)
    .example("Stipulation ~1\nPieces White Pa3\nOption NoWk NoBk\nCondition Football R"),
];

struct Relegation;

impl Rule for Relegation {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.effect(Stage::Transform, 80, Trigger::Always);
        wiring.promises(CHANGES_KIND);
        wiring.charts(&[Event::Moves, Event::Captures]);
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let book = play.referee.book;
        if let Some((cell, man)) = play.walker().filter(|&(cell, _)| play.side.rank(book.board(), cell) == 1)
            && !man.is_royal()
            && !book.army.is_pawn(man.kind)
        {
            play.transform(cell, Kind::PAWN, Reason::Transform);
        }
        true
    }

    fn foresee(&self, referee: &Referee, mv: &Move, kind: Kind) -> Option<Kind> {
        let is_second_rank = referee.position.turn().rank(referee.board(), mv.to) == 1;
        (!is_second_rank || referee.position.man(mv.from).is_royal()).then_some(kind)
    }

    fn detours(&self, book: &Rulebook, at: Incident) -> Vec<(Kind, Cell)> {
        let is_exempt = at.kind == Kind::KING || book.army.is_pawn(at.kind);
        let is_relegated = at.side.rank(book.board(), at.cell) == 1 && !is_exempt;
        if is_relegated { vec![(Kind::PAWN, at.cell)] } else { Vec::new() }
    }
}

/// The substitutes.
struct Football(Vec<Kind>);

fn on_touchline(board: &Board, cell: Cell) -> bool {
    [0, board.files() - 1].contains(&board.file(cell))
}

impl Rule for Football {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        if self.0.is_empty() {
            let officers = wiring.book.officers[2..].iter().copied().chain(wiring.setup.all_men().map(|man| man.kind));
            self.0 = officers
                .chain(wiring.book.promotions.clone())
                .filter(|&kind| wiring.book.army.is_officer(kind))
                .chain([Kind::PAWN])
                .collect();
        }
        self.0.sort();
        self.0.dedup();
        wiring.effect(Stage::Transform, 20, Trigger::Always);
        wiring.promises(CHANGES_KIND);
        wiring.charts(&[Event::Moves, Event::Captures]);
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let board = play.referee.board();
        if let Some((cell, man)) = play.walker().filter(|&(cell, man)| on_touchline(board, cell) && !man.is_royal()) {
            let others = self.0.iter().copied().filter(|&kind| kind != man.kind);
            let kind = play.choose_among(others.chain([man.kind])).unwrap_or(man.kind);
            play.transform(cell, kind, Reason::Substitute);
        }
        true
    }

    fn foresee(&self, referee: &Referee, mv: &Move, kind: Kind) -> Option<Kind> {
        (!on_touchline(referee.board(), mv.to) || referee.position.man(mv.from).is_royal()).then_some(kind)
    }

    fn detours(&self, book: &Rulebook, at: Incident) -> Vec<(Kind, Cell)> {
        let substitutes = self.0.iter().filter(|_| on_touchline(book.board(), at.cell) && at.kind != Kind::KING);
        substitutes.chain([&at.kind]).map(|&kind| (kind, at.cell)).collect()
    }
}
