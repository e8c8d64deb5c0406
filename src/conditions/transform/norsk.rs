//! Norsk Sjakk.

use super::super::prelude::*;
use super::CHANGES_KIND;

pub const ENTRIES: &[Entry] = &[Entry::new(
    "NorskSjakk",
    "A queen that moves becomes a knight and a knight a queen, a rook a bishop and a bishop a rook. A man captures \
     only its own kind, and a king nothing, but checks are as usual.",
    |_| rule(Norsk),
)
.example("Stipulation #1\nPieces White Kb1 Sa5 Black Ka8\nCondition NorskSjakk")];

struct Norsk;

impl Rule for Norsk {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.bans_captures(100);
        wiring.effect(Stage::Transform, 40, Trigger::Always);
        wiring.promises(CHANGES_KIND);
        let officers = wiring.book.officers;
        // A man that is dropped stays what it is.
        wiring.turns_men(|kind| (counterpart(officers, kind), Some(kind)));
        wiring.charts(&[Event::Moves, Event::Captures]);
        Ok(())
    }

    fn allows_move(&self, referee: &mut Referee, _: Side, mv: &Move) -> bool {
        let mover = referee.position.man(mv.from);
        mv.victim.is_none_or(|victim| !mover.is_royal() && referee.position.man(victim).kind == mover.kind)
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        if play.walker().zip(play.mover_was).is_some_and(|((_, man), was)| man.kind == was.kind) {
            for cell in play.walkers() {
                let kind = counterpart(play.referee.book.officers, play.referee.position.man(cell).kind);
                play.transform(cell, kind, Reason::Transform);
            }
        }
        true
    }

    fn foresee(&self, referee: &Referee, mv: &Move, kind: Kind) -> Option<Kind> {
        Some(if kind == referee.position.man(mv.from).kind { counterpart(referee.book.officers, kind) } else { kind })
    }

    fn detours(&self, book: &Rulebook, at: Incident) -> Vec<(Kind, Cell)> {
        vec![(counterpart(book.officers, at.kind), at.cell)]
    }
}

/// What a man of this kind becomes when it moves.
fn counterpart([_, _, queen, knight, rook, bishop]: [Kind; 6], kind: Kind) -> Kind {
    let pairs = [(queen, knight), (knight, queen), (rook, bishop), (bishop, rook)];
    pairs.into_iter().find(|pair| pair.0 == kind).map_or(kind, |pair| pair.1)
}
