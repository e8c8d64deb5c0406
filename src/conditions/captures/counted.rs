//! Conditions under which the number of possible captures decides whether they may be made.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "CASTChess",
        "A man that could capture in more than one way neither captures nor checks. With Inverse this holds for one \
         that could capture in exactly one way.",
        |args| rule(Cast { inverse: args.has("Inverse") }),
    )
    .takes(&[Param::Word("Inverse")])
    .example("Stipulation h#1.5\nPieces White Kb8 Rc5 Pd5 Black Ka6 Rb6\nCondition CASTChess"),
    Entry::new(
        "MultiCaptures",
        "A man can be captured, or checked, only if it is attacked at least twice, perhaps by two routes of one man. \
         White or Black may follow, to bind that side alone.",
        |args| rule(MultiCaptures(args.named_side()?)),
    )
    .takes(ONE_SIDE)
    .captioned(Args::echo_side)
    .example("Stipulation h#1\nPieces White Kb6 Qa7 Pa5 Black Kb8 Rc8\nCondition MultiCaptures"),
];

struct Cast {
    inverse: bool,
}

impl Cast {
    fn forbids(&self, moves: &[Move]) -> bool {
        let captures = moves.iter().filter(|mv| mv.victim.is_some() && mv.tag != Tag::EnPassant).count();
        if self.inverse { captures == 1 } else { captures > 1 }
    }
}

impl Rule for Cast {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.reshapes(15);
        // Only captures are taken away.
        wiring.promises(&[Promise::KnownReach, Promise::FreeFlights]);
        wiring.bans_observers(Level::Check);
        Ok(())
    }

    fn reshape(&self, _: &mut Referee, _: Side, _: Cell, moves: &mut Vec<Move>, first: usize) {
        if self.forbids(&moves[first..]) {
            retain_from(moves, first, |mv| mv.victim.is_none());
        }
    }

    fn allows_man(&self, referee: &mut Referee, side: Side, cell: Cell) -> bool {
        referee.with_list(|referee, moves| {
            referee.walk_powers(side, cell, moves);
            referee.drop_repeats(cell, moves, 0);
            !self.forbids(moves)
        })
    }
}

struct MultiCaptures(Option<Side>);

impl Rule for MultiCaptures {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.selects(20, true);
        wiring.defines_check(60);
        // Only captures and checks are taken away.
        wiring.promises(&[Promise::CheckNeedsAttack, Promise::FreeFlights]);
        Ok(())
    }

    fn select(&self, referee: &mut Referee, moves: &mut Vec<Move>, first: usize) {
        let side = referee.position.turn();
        if self.0 != Some(!side) {
            let (mut once, mut twice) = (Cells::NONE, Cells::NONE);
            for victim in moves[first..].iter().filter_map(|mv| mv.victim) {
                twice |= once & victim.into();
                once.insert(victim);
            }
            retain_from(moves, first, |mv| {
                mv.victim.is_none_or(|victim| {
                    twice.contains(victim) || sees_twice(referee, side, mv.from.into(), victim, Level::Observation)
                })
            });
        }
    }

    fn check(&self, referee: &mut Referee, side: Side, usual: CheckTest) -> bool {
        if self.0 == Some(side) {
            return usual.holds(referee, side);
        }
        let enemies = referee.position.side(!side);
        referee.position.royals(side).into_iter().any(|royal| sees_twice(referee, !side, enemies, royal, Level::Check))
    }
}

/// Whether some men attack a cell in two ways. One man may do so, by two routes.
fn sees_twice(referee: &mut Referee, side: Side, men: Cells, target: Cell, level: Level) -> bool {
    let mut sights = 0;
    referee.any_sight(side, men, target, level, |_, _| {
        sights += 1;
        sights > 1
    })
}
