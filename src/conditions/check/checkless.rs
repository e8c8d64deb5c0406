//! Conditions on when check and mate may be given.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "ChecklessChess",
        "A move may give check only if it mates. A parry that would check counts only if it mates in turn; where such \
         questions never end, the problem is reported as undecidable.",
        |_| rule(Checkless),
    )
    .example("Stipulation h#1\nPieces White Kh3 Rd2 Bf4 Black Kh5 Qg7\nCondition ChecklessChess"),
    Entry::new(
        "ExclusiveChess",
        "A move may mate only if no other move would. Where that question never ends, the problem is reported as \
         undecidable.",
        |_| rule(Exclusive),
    )
    .example("Stipulation h#1\nPieces White Kb6 Qe7 Black Kc8 Ra8\nCondition ExclusiveChess"),
];

struct Checkless;

impl Rule for Checkless {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.judges(true);
        wiring.promises(&[Promise::QuietFlights, Promise::QuietSteps]);
        Ok(())
    }

    fn legal(&self, referee: &mut Referee, mover: Side) -> bool {
        !referee.in_check(!mover) || referee.nested(|referee| !referee.can_move())
    }
}

struct Exclusive;

fn is_mate(referee: &mut Referee) -> bool {
    referee.in_check(referee.position.turn()) && referee.nested(|referee| referee.has_ended(true))
}

impl Rule for Exclusive {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.judges(true);
        wiring.promises(&[Promise::QuietFlights, Promise::QuietSteps]);
        Ok(())
    }

    fn legal(&self, referee: &mut Referee, mover: Side) -> bool {
        let mates = referee.surely(is_mate);
        if mates == Some(false) {
            return true;
        }
        let (sure, doubtful) = referee.before_last_move(|referee| count_mates(referee, mover));
        if sure + doubtful > 1 && (sure < 2 || mates.is_none()) {
            referee.give_up();
        }
        sure < 2
    }
}

/// How many moves surely mate, up to two, and of how many that is undecidable. Those that a mummer may not play count too.
fn count_mates(referee: &mut Referee, mover: Side) -> (usize, usize) {
    let (mut sure, mut doubtful) = (0, 0);
    referee.with_list(|referee, moves| {
        referee.generate_unselected(mover, moves);
        moves.iter().any(|mv| {
            referee.any_outcome(mv, Guard::Regicide, |after| {
                match after.surely(|after| after.in_check(!mover) && !after.in_check(mover) && is_mate(after)) {
                    Some(mates) => sure += usize::from(mates),
                    None => doubtful += 1,
                }
                sure > 1
            })
        })
    });
    (sure, doubtful)
}
