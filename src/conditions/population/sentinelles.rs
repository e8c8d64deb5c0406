//! Sentinelles.

use super::super::args::spaced;
use super::super::prelude::*;

const LIMITS: [&str; 3] = ["MaximumWhite", "MaximumBlack", "MaximumTotal"];

pub const ENTRIES: &[Entry] = &[Entry::new(
    "Sentinelles",
    "A man other than a pawn leaves a pawn of its side on the square that it quits, unless the side has eight pawns \
     or either side promotes there; in a variant, unless that is on the first or last rank. With PionAdvers the pawn \
     is the opponent's; with PionNeutre a neutral man leaves a neutral pawn, however many there are. Berolina \
     changes its kind. With ParaSentinelles a side that has more pawns than the other gets none. MaximumWhite, \
     MaximumBlack and MaximumTotal, each with a number, change the limits.",
    |args| {
        let pawn = if args.has("Berolina") { Kind::built_in("bp") } else { Kind::PAWN };
        let owner = args.one_of(&["PionPropre", "PionAdvers", "PionNeutre"])?;
        rule(Sentinelles {
            pawn,
            adverse: owner == Some("PionAdvers"),
            neutral: owner == Some("PionNeutre"),
            para: args.has("ParaSentinelles"),
            limits: limits(args)?,
            in_variant: false,
        })
    },
)
.takes(&[
    Param::Word("PionPropre"),
    Param::Word("PionAdvers"),
    Param::Word("PionNeutre"),
    Param::Word("ParaSentinelles"),
    Param::Word("Berolina"),
    Param::Word(LIMITS[0]),
    Param::Word(LIMITS[1]),
    Param::Word(LIMITS[2]),
    Param::Number,
])
.captioned(caption)
.example("Stipulation h#1.5\nPieces White Kf1 Rf3 Black Kh1\nCondition Sentinelles")];

fn limits(args: &Args) -> Result<[usize; 3], Refusal> {
    let (mut limits, mut open) = ([8, 8, 16], None);
    for arg in args.items() {
        match (arg, open.take()) {
            (Arg::Number(number), Some(which)) => limits[which] = *number as usize,
            (Arg::Word(word), None) => open = LIMITS.iter().position(|limit| limit == word),
            _ => return Err(args.refusal("takes one number after each Maximum")),
        }
    }
    Ok(limits)
}

fn caption(args: &Args, language: Language) -> Option<String> {
    let [white, black, total] = limits(args).ok()?;
    let mut text = if args.has("ParaSentinelles") { "Para" } else { "" }.to_owned() + &args.keyword(language);
    for word in ["Berolina", "PionAdvers", "PionNeutre"].into_iter().filter(|word| args.has(word)) {
        text += &spaced(word, language);
    }
    text.extend(((white, black) != (8, 8)).then(|| format!(" {white}/{black}")));
    text.extend((total != 16).then(|| format!(" //{total}")));
    Some(text)
}

struct Sentinelles {
    pawn: Kind,
    adverse: bool,
    neutral: bool,
    para: bool,
    /// The most pawns of White, of Black and of both.
    limits: [usize; 3],
    in_variant: bool,
}

impl Rule for Sentinelles {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        self.in_variant = wiring.setup.game.is_some();
        wiring.effect(Stage::Aftermath, 20, Trigger::Always);
        if self.pawn == Kind::PAWN && !(self.adverse || self.para) {
            wiring.amounts_to(vec![Law::PawnsLeftBehind { limits: self.limits }]);
        }
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let (book, cell) = (play.referee.book, play.mv.from);
        let Some(mover) = play.mover_was.filter(|man| !book.army.is_pawn(man.kind) && play.mv.tag != Tag::Swap) else {
            return true;
        };
        let side = if self.adverse { !play.side } else { play.side };
        let just_taken = usize::from(play.victim.is_some_and(|man| man.kind == self.pawn));
        let position = play.position();
        let (own, other) = (position.count(side, self.pawn), position.count(!side, self.pawn));
        let inner = if self.in_variant {
            (1..book.board().ranks() - 1).contains(&book.board().rank(cell))
        } else {
            Side::BOTH.iter().all(|&side| !book.promotion_cells[side].contains(cell))
        };
        let room = own < self.limits[side as usize]
            && own + other < self.limits[2]
            && !(self.para && own > other + just_taken);
        let owner = if self.neutral && mover.owner == Owner::Neutral { Owner::Neutral } else { side.into() };
        if inner && (room || owner == Owner::Neutral) && position.is_free(cell) {
            position.add(cell, Piece::new(self.pawn, owner), Reason::Aside);
        }
        true
    }

    /// A variant may have other ways to win than by check, on which a new pawn could bear.
    fn foresee(&self, referee: &Referee, mv: &Move, kind: Kind) -> Option<Kind> {
        (!self.in_variant && !referee.may_check_from(self.pawn, mv.from, mv)).then_some(kind)
    }
}
