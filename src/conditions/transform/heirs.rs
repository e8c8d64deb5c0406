//! Conditions under which a captured man's kind passes to another of its side.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "KobulKings",
        "When a man is captured, the king of its side takes its kind and attributes and stays royal; the capture of a \
         pawn makes it a king again. White or Black may follow, to bind that king alone.",
        |args| rule(Kobul(args.named_side()?)),
    )
    .takes(ONE_SIDE)
    .captioned(Args::echo_side)
    .example("Stipulation h#1\nPieces White Ke6 Qf7 Black Kg8 Rh4 Bd8\nCondition KobulKings"),
    Entry::new(
        "SnekChess",
        "When a queen is captured, a rook of its side becomes a queen, as the capturer chooses; likewise a bishop \
         succeeds a rook, a knight a bishop and the king a knight. The capture of a pawn makes that king a king again.",
        |_| rule(Snek { circle: false }),
    )
    .example("Stipulation h#1.5\nPieces White Ka3 Bb1 Black Ka1 Sb2\nCondition SnekChess"),
    Entry::new("SnekCircleChess", "As SnekChess, but a queen succeeds a knight, and kings never change.", |_| {
        rule(Snek { circle: true })
    })
    .example("Stipulation #1\nPieces White Ke1 Qe8 Re6 Black Kh7\nCondition SnekCircleChess"),
];

struct Kobul(Option<Side>);

impl Rule for Kobul {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.effect(Stage::Transform, 110, Trigger::Capture);
        wiring.promises(&[Promise::OnlyVictimsTravel]);
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let (book, loser) = (play.referee.book, !play.side);
        if let Some((cell, victim)) = play.position().king(loser).zip(play.victim).filter(|_| self.0 != Some(play.side))
        {
            let king = play.position().man(cell);
            let kind = if book.army.is_pawn(victim.kind) { Kind::KING } else { victim.kind };
            let heir = king.without(king.attrs.visible()).with(victim.attrs.visible() | Attrs::ROYAL).as_kind(kind);
            if heir != king {
                play.position().alter(cell, heir, Reason::Aside);
            }
        }
        true
    }

    fn upsets(&self, _: &Position, _: &Move) -> Option<Cells> {
        Some(Cells::NONE)
    }
}

struct Snek {
    circle: bool,
}

impl Rule for Snek {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.claim("which man succeeds a captured one".to_owned())?;
        wiring.effect(Stage::Transform, 120, Trigger::Capture);
        wiring.promises(&[Promise::OnlyVictimsTravel]);
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let [king, pawn, queen, knight, rook, bishop] = play.referee.book.officers;
        let (loser, Some(victim)) = (!play.side, play.victim) else { return true };
        let line = [queen, rook, bishop, knight, if self.circle { queen } else { king }];
        let (heirs, kind) = match line.windows(2).find(|pair| pair[0] == victim.kind) {
            Some(pair) => (play.position().of_kind(loser, pair[1]), victim.kind),
            None if victim.kind == pawn && !self.circle => (play.position().royals(loser), king),
            None => return true,
        };
        play.choose_among(heirs).into_iter().for_each(|heir| play.transform(heir, kind, Reason::Aside));
        true
    }

    /// A neutral heir attacks for the capturer too.
    fn upsets(&self, position: &Position, _: &Move) -> Option<Cells> {
        position.neutrals().is_empty().then_some(Cells::NONE)
    }
}
