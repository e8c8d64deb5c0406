//! Chameleons, and the conditions that make every officer one.

use super::super::prelude::*;
use super::CHANGES_KIND;
use super::Succession;

pub const ENTRIES: &[Entry] = &[
    Entry::implied(
        "Chameleon",
        Implied::ByAttribute(Attrs::CHAMELEON),
        "After each of its moves the man becomes the next in the cycle knight, bishop, rook, queen. Pawns may then \
         promote to chameleons.",
        |args| rule(Chameleon { succession: stated(args), everyone: false }),
    )
    .example("Stipulation h#1.5\nPieces White Kh4 Rf5 Black Kh6\nPieces White Chameleon Rd3"),
    Entry::new(
        "ChameleonChess",
        "Every officer is a chameleon. A list of men may follow, which replaces the usual cycle.",
        |args| rule(Chameleon { succession: stated(args), everyone: true }),
    )
    .takes(KINDS)
    .captioned(caption)
    .example("Stipulation #1\nPieces White Kf6 Rg5 Black Kh7\nCondition ChameleonChess"),
    Entry::alias("ChameleonSequence", "The list of men that follows replaces the chameleons' usual cycle.", &[])
        .takes(KINDS)
        .captioned(caption)
        .example(
            "Stipulation h#1.5\nPieces White Kh1 Rb6 Bb4 Black Kf1\nPieces White Chameleon Sc5\nCondition \
             ChameleonSequence S Q R B",
        ),
    Entry::new(
        "LineChameleonChess",
        "An officer becomes the man that stands on its arrival file in the game array, the e-file aside.",
        |_| rule(LineChameleon),
    )
    .example("Stipulation #1\nPieces White Kf7 Bd6 Black Kh7\nCondition LineChameleonChess"),
];

fn stated(args: &Args) -> Succession {
    let lists = ["ChameleonChess", "ChameleonSequence"]
        .into_iter()
        .filter_map(|name| args.beside(name))
        .map(|args| args.kinds());
    Succession::cycle(&lists.into_iter().find(|kinds| !kinds.is_empty()).unwrap_or_default())
}

fn caption(args: &Args, language: Language) -> Option<String> {
    Some(args.keyword(language) + &stated(args).caption(args, language))
}

struct Chameleon {
    succession: Succession,
    everyone: bool,
}

impl Rule for Chameleon {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        self.succession.or_usual(wiring.book);
        wiring.effect(Stage::Arrive, 10, Trigger::Always);
        // Other rules promise free flights to a king who stays one. SingleBox may have no place for what he becomes.
        let army = &wiring.book.army;
        if army.kinds().any(|kind| army.is_king(kind) && self.succession.after(kind) != kind) {
            wiring.promises(&[Promise::OnlyMoverArrives, Promise::OnlyVictimsReturn, Promise::OnlyVictimsLeave]);
        } else {
            wiring.promises(CHANGES_KIND);
        }
        wiring.turns_men(|kind| (self.succession.after(kind), (!self.everyone).then_some(kind)));
        wiring.charts(&[Event::Moves, Event::Captures]);
        if !self.everyone {
            wiring.promotes(1);
        }
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        if let Some((cell, man)) = play.walker().filter(|(_, man)| self.everyone || man.is(Attrs::CHAMELEON)) {
            play.transform(cell, self.succession.after(man.kind), Reason::Transform);
        }
        true
    }

    fn promoted(&self, play: &mut Play, cell: Cell) {
        let man = play.position().man(cell);
        if self.succession.after(man.kind) != man.kind && !man.is(Attrs::CHAMELEON) && play.choose(2) == 1 {
            play.position().alter(cell, man.with(Attrs::CHAMELEON), Reason::Promotion);
        }
    }

    fn foresee(&self, referee: &Referee, mv: &Move, kind: Kind) -> Option<Kind> {
        let changes = self.everyone || referee.position.man(mv.from).is(Attrs::CHAMELEON);
        Some(if changes { self.succession.after(kind) } else { kind })
    }

    fn detours(&self, _: &Rulebook, at: Incident) -> Vec<(Kind, Cell)> {
        let spared = (!self.everyone).then_some(at.kind);
        spared.into_iter().chain([self.succession.after(at.kind)]).map(|kind| (kind, at.cell)).collect()
    }
}

struct LineChameleon;

/// What a man of this kind becomes by moving to `cell`.
fn on_file_of(book: &Rulebook, kind: Kind, cell: Cell) -> Kind {
    let officer = book.officers[2..].contains(&kind).then(|| book.array_officer(book.board().file(cell)));
    officer.flatten().filter(|&officer| !book.army.is_king(officer)).unwrap_or(kind)
}

impl Rule for LineChameleon {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.effect(Stage::Transform, 30, Trigger::Always);
        wiring.promises(CHANGES_KIND);
        wiring.charts(&[Event::Moves, Event::Captures]);
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        if let Some((cell, man)) = play.walker() {
            play.transform(cell, on_file_of(play.referee.book, man.kind, cell), Reason::Transform);
        }
        true
    }

    fn foresee(&self, referee: &Referee, mv: &Move, kind: Kind) -> Option<Kind> {
        Some(on_file_of(referee.book, kind, mv.to))
    }

    fn detours(&self, book: &Rulebook, at: Incident) -> Vec<(Kind, Cell)> {
        vec![(on_file_of(book, at.kind, at.cell), at.cell)]
    }
}
