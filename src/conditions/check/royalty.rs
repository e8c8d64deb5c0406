//! Conditions on what is royal.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "RoyalDynasty",
        "A side may have several kings, and pawns may promote to king. A king is royal only while it is its side's \
         only one.",
        |_| rule(Dynasty),
    )
    .example("Stipulation h#1.5\nPieces White Kf6 Ra2 Pg7 Black Kh7 Rf1\nCondition RoyalDynasty"),
    Entry::new(
        "ExtinctionChess",
        "Kings are ordinary men, to which pawns may promote. A side is in check when its last man of some kind is \
         attacked. As with a king, a mere ban on that capture lifts no check.",
        |_| rule(Extinction),
    )
    .example("Stipulation #1\nPieces White Kf5 Rb5 Black Kc8 Bc6\nCondition ExtinctionChess"),
    Entry::new(
        "WhiteRoyalSquare",
        "White is in check when the square that follows is attacked, and needs no king.",
        royal_square,
    )
    .takes(SQUARES)
    .example("Stipulation +1\nPieces Black Sa1\nOption NoWk NoBk HalfDuplex\nCondition WhiteRoyalSquare d4"),
    Entry::new(
        "BlackRoyalSquare",
        "Black is in check when the square that follows is attacked, and needs no king.",
        royal_square,
    )
    .takes(SQUARES)
    .example("Stipulation h#1.5\nPieces White Kc3 Rb3\nOption NoWk NoBk\nCondition BlackRoyalSquare g7"),
    Entry::new(
        "LeseMajeste",
        "The side that is not to move may be in check in the diagram. Its king may not be captured.",
        |_| rule(LeseMajeste),
    )
    .example("Stipulation #1\nPieces White Kc3 Ra4 Black Ka1 Rf7\nCondition LeseMajeste"),
];

/// Makes kings ordinary men, to which pawns may promote.
pub fn dethrone(wiring: &mut Wiring) {
    let army = wiring.book.army.clone();
    wiring.convert_men(|man| if army.is_king(man.kind) { man.without(Attrs::ROYAL) } else { man });
    let kings = wiring.setup.all_men().map(|man| man.kind).filter(|&kind| army.is_king(kind));
    wiring.allow_promotion_to(kings.chain([wiring.book.standing_for(Kind::KING)]).collect::<Vec<Kind>>());
    wiring.book.any_royals = true;
    wiring.book.allow_regicide();
}

struct Dynasty;

impl Rule for Dynasty {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        dethrone(wiring);
        wiring.effect(Stage::Settle, 10, Trigger::Always);
        wiring.bans_moves(10);
        wiring.promises(&[Promise::FreeFlights]);
        Ok(())
    }

    fn begin(&self, referee: &mut Referee) {
        let position = &mut referee.position;
        for kings in Side::BOTH.map(|side| position.of_kind(side, Kind::KING)) {
            for cell in kings {
                let king = position.man(cell);
                if king.is_royal() != (kings.len() == 1) {
                    position.alter(
                        cell,
                        if king.is_royal() { king.without(Attrs::ROYAL) } else { king.with(Attrs::ROYAL) },
                        Reason::Silent,
                    );
                }
            }
        }
    }

    fn allows_move(&self, referee: &mut Referee, _: Side, mv: &Move) -> bool {
        !matches!(mv.tag, Tag::Castling(..)) || referee.position.man(mv.from).is_royal()
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        self.begin(play.referee);
        let mut victims = play.referee.position.last_move().iter().filter_map(Change::capture);
        play.guard == Guard::Regicide || !victims.any(|(_, man)| man.is_royal())
    }

    fn foresee(&self, referee: &Referee, mv: &Move, kind: Kind) -> Option<Kind> {
        let is_king = |cell: Cell| referee.position.man(cell).kind == Kind::KING;
        let alone = referee.book.has_one_effect();
        (alone && !mv.victim.is_some_and(is_king)).then_some(kind)
    }
}

struct Extinction;

impl Rule for Extinction {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        dethrone(wiring);
        wiring.defines_check(90);
        Ok(())
    }

    fn check(&self, referee: &mut Referee, side: Side, _: CheckTest) -> bool {
        referee.position.side(side).into_iter().any(|cell| {
            let kind = referee.position.man(cell).kind;
            let dies_out = |referee: &mut Referee, sight: &Move| {
                referee.with_turn(!side, |referee| {
                    referee.any_outcome(sight, Guard::Regicide, |after| after.position.count(side, kind) == 0)
                })
            };
            referee.position.count(side, kind) == 1
                && referee.any_sight(!side, referee.position.side(!side), cell, Level::Observation, dies_out)
        })
    }
}

struct RoyalSquare(Side, Cell);

fn royal_square(args: &Args) -> Result<Box<dyn Rule>, Refusal> {
    match args.cell_list()[..] {
        [cell] => rule(RoyalSquare(args.side().unwrap_or_default(), cell)),
        _ => Err(args.refusal("takes one square")),
    }
}

impl Rule for RoyalSquare {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        if wiring.book.start.king(self.0).is_some() {
            return Err(Refusal::new("a side cannot have both a royal square and a king"));
        }
        wiring.book.any_royals = true;
        wiring.defines_check(80);
        Ok(())
    }

    fn check(&self, referee: &mut Referee, side: Side, usual: CheckTest) -> bool {
        if side == self.0 { referee.is_observed(!side, self.1, Level::Check) } else { usual.holds(referee, side) }
    }
}

struct LeseMajeste;

impl Rule for LeseMajeste {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        (wiring.book.starts_in_check, wiring.book.royals_spared) = (true, true);
        wiring.risks(&[Promise::AttackIsCheck, Promise::FreeFlights]);
        Ok(())
    }
}
