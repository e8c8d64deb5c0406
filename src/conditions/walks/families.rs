//! Conditions that put other men in the places of the orthodox ones.

use super::super::prelude::*;
use crate::stipulation::Goal;

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "Leofamily",
        "Leo, mao, pao and vao stand for queen, knight, rook and bishop: in promotions, rebirths, castling and the \
         game array.",
        |_| Family::of(["k", "p", "le", "ma", "pa", "va"]),
    )
    .example("Stipulation ~1\nPieces White Pa7\nOption NoWk NoBk\nCondition Leofamily"),
    Entry::new(
        "CavalierMajeur",
        "The nightrider stands for the knight: in promotions, rebirths and the game array.",
        |_| Family::of(["k", "p", "q", "n", "r", "b"]),
    )
    .example("Stipulation h+1\nPieces White Kf5 Bg7 Pb7 Black Kh6\nCondition CavalierMajeur"),
    Entry::new(
        "MarineChess",
        "Sirene, marine knight, triton and nereide stand for the officers, as in Leofamily.",
        |_| Family::of(["k", "p", "si", "ms", "tr", "nd"]),
    )
    .example("Stipulation ~1\nPieces White Pa7\nOption NoWk NoBk\nCondition MarineChess"),
    Entry::new("UltramarineChess", "As MarineChess, and poseidon and marine pawn stand for king and pawn.", |_| {
        Family::of(["po", "mp", "si", "ms", "tr", "nd"])
    })
    .example("Stipulation ~1\nPieces White Pa7\nOption NoWk NoBk\nCondition UltramarineChess"),
    Entry::new("ArgentinianChess", "Señora, saltador, faro and loco stand for the officers, as in Leofamily.", |_| {
        Family::of(["k", "p", "se", "sa", "fa", "lo"])
    })
    .example("Stipulation h#1.5\nPieces White Kb4 Bd5 Pe7 Black Kh7 Rg7\nCondition ArgentinianChess"),
    Entry::new("ChineseChess", "Pawns may also promote to leo, mao, pao and vao.", |_| rule(Chinese))
        .captioned(|args, language| args.echo_unless("Leofamily", language))
        .example("Stipulation ~1\nPieces White Pa7\nOption NoWk NoBk\nCondition ChineseChess"),
    Entry::implied(
        "MarinePawn",
        Implied::ByMan("mp"),
        "A marine pawn promotes to the marine officers in place of the orthodox ones.",
        |_| rule(MarinePawn { pawn: Kind::built_in("mp"), promotions: Vec::new() }),
    )
    .example("Stipulation h#1\nPieces White Ke6 Rd5 MPh7 Black Ke8"),
];

/// The kinds that stand for the orthodox ones, in their order.
struct Family([Kind; 6]);

impl Family {
    fn of(codes: [&str; 6]) -> Result<Box<dyn Rule>, Refusal> {
        rule(Family(codes.map(Kind::built_in)))
    }

    fn standing_for(&self, kind: Kind) -> Kind {
        self.0.get(kind.index()).copied().unwrap_or(kind)
    }

    /// The family's officers, and whatever officers the diagram has.
    fn promotions(&self, wiring: &Wiring) -> Vec<Kind> {
        let shown =
            wiring.book.start.men().map(|(_, man)| man).chain(wiring.book.target.iter().flatten().map(|&(_, man)| man));
        let mut kinds: Vec<Kind> =
            shown.map(|man| man.kind).chain(self.0).filter(|&kind| wiring.book.army.is_officer(kind)).collect();
        kinds.sort();
        kinds.dedup();
        kinds
    }
}

impl Rule for Family {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.claim("which men stand for the orthodox ones".to_owned())?;
        let book = &mut *wiring.book;
        book.officers = self.0;
        book.array.iter_mut().for_each(|(_, man)| man.kind = self.standing_for(man.kind));
        for castling in &mut book.castlings {
            (castling.king_kind, castling.partner_kind) =
                (self.standing_for(castling.king_kind), self.standing_for(castling.partner_kind));
        }
        if wiring.setup.goals.contains(&Goal::Diagram) {
            let target = book.target.take();
            wiring.convert_men(|man| man.as_kind(self.standing_for(man.kind)));
            wiring.book.target = target;
        }
        wiring.book.promotions = self.promotions(wiring);
        wiring.risks(&[Promise::MaterialFalls, Promise::KnownReach]);
        wiring.charts(&[]);
        Ok(())
    }
}

struct Chinese;

impl Rule for Chinese {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.allow_promotion_to(["le", "ma", "pa", "va"].map(Kind::built_in));
        wiring.charts(&[]);
        Ok(())
    }
}

struct MarinePawn {
    pawn: Kind,
    promotions: Vec<Kind>,
}

impl Rule for MarinePawn {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        self.promotions = Family(["po", "mp", "si", "ms", "tr", "nd"].map(Kind::built_in)).promotions(wiring);
        wiring.promotes(0);
        Ok(())
    }

    fn promotions(&self, referee: &mut Referee, _: Side, cell: Cell, kinds: &mut Vec<Kind>) {
        if referee.position.man(cell).kind == self.pawn && !referee.book.promotions_fixed {
            kinds.clone_from(&self.promotions);
        }
    }
}
