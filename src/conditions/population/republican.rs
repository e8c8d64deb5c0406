//! Republican Chess.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[Entry::new(
    "RepublicanChess",
    "There are no kings. After its move a side may put the enemy king on any square on which it would be mated. With \
     Type2, the default, the answer may in turn be to put the other king into mate, if that also ends the check; with \
     Type1 it may not.",
    |args| {
        rule(Republican { answerable: args.one_of(&["Type1", "Type2"])? != Some("Type1"), placing: Latch::default() })
    },
)
.takes(&[Param::Word("Type1"), Param::Word("Type2")])
.captioned(|args, language| Some(args.with_type(if args.has("Type1") { "Type1" } else { "Type2" }, language)))
.example("Stipulation #1\nPieces White Pa6 Pb6 Pc7 Pc5\nOption NoWk NoBk\nCondition RepublicanChess")];

struct Republican {
    answerable: bool,
    /// Held while a square for the king is tested.
    placing: Latch,
}

impl Rule for Republican {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.book.any_royals = true;
        self.placing = wiring.latch();
        wiring.effect(Stage::Aftermath, 40, Trigger::Always);
        // A king's step has an outcome that puts no other king.
        wiring.promises(&[Promise::FreeFlights]);
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let side = play.side;
        let is_barred = play.referee.holds(self.placing) || (!self.answerable && play.referee.holds(Latch::MATE_TEST));
        // The first outcome puts no king, which is all that most tests of legality need to see.
        if is_barred
            || play.victim.is_some_and(Piece::is_royal)
            || play.position().king(!side).is_some()
            || play.choose(2) == 0
        {
            return true;
        }
        let Some(cell) = play.choose_cell(|play| candidates(play.referee, side)) else { return false };
        play.position().add(cell, Piece::new(Kind::KING, !side).with(Attrs::ROYAL), Reason::Aside);
        // It must be mated if no king could be put in answer.
        let is_mate = |referee: &mut Referee| {
            referee.position.set_turn(!side);
            referee.has_ended(true)
        };
        play.referee.latched(self.placing, |referee| referee.supposing(is_mate)) == Some(true)
    }
}

/// The empty cells, less those on which a king could not be in check, or would have a flight that no man aims at.
fn candidates(referee: &Referee, side: Side) -> Cells {
    let (book, position) = (referee.book, &referee.position);
    let free = book.board().cells() - position.filled() - position.holes();
    if !book.keeps(Promise::CheckNeedsAttack) {
        return free;
    }
    let field = |all: Cells, cell: Cell| all | *book.army.routes(position.man(cell).kind, side).field(cell);
    let safe = free - position.side(side).into_iter().fold(Cells::NONE, field);
    let flees = book.keeps(Promise::FreeFlights) && book.keeps(Promise::PlainMate);
    let steps = book.army.routes(Kind::KING, !side);
    (free - safe).into_iter().filter(|&cell| !(flees && steps.field(cell).meets(safe))).collect()
}
