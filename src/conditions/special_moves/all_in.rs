//! Conditions under which a side moves the opponent's men.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "AllInChess",
        "A side may move any man, its opponent's too, but may not simply take the last move back.",
        |_| rule(AllIn { own_men: true, same_man: true, last: Default::default() }),
    )
    .example("Stipulation h#1.5\nPieces White Kb6 Rf3 Black Kb8\nCondition AllInChess"),
    Entry::new("MainlyInChess", "As AllInChess, but the man that has just moved may not move again at once.", |_| {
        rule(AllIn { own_men: true, same_man: false, last: Default::default() })
    })
    .example("Stipulation #1\nPieces White Kc2 Re7 Se5 Black Kc8\nCondition MainlyInChess"),
    Entry::new("HalfInChess", "A side moves its opponent's men, and not its own.", |_| {
        rule(AllIn { own_men: false, same_man: true, last: Default::default() })
    })
    .example("Stipulation #1\nPieces White Kd7 Rg2 Bf1 Black Kd1 Pb3\nCondition HalfInChess"),
];

struct AllIn {
    own_men: bool,
    same_man: bool,
    /// Where the last mover stands, and where it came from if going back there would undo its move.
    last: [Slot; 2],
}

impl Rule for AllIn {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.claim("whose men a side moves".to_owned())?;
        self.last = [wiring.slot(0), wiring.slot(0)];
        wiring.extends();
        // The further moves are ordinary ones, whoever owns their men.
        wiring.promises(&[Promise::QuietMovesShift]);
        if self.own_men {
            wiring.effect(Stage::Settle, 120, Trigger::Watch);
            wiring.follows_passes();
        } else {
            wiring.bans_men();
        }
        Ok(())
    }

    fn allows_man(&self, referee: &mut Referee, side: Side, _: Cell) -> bool {
        side != referee.position.turn()
    }

    fn extend(&self, referee: &mut Referee, side: Side, moves: &mut Vec<Move>) {
        for cell in referee.position.side(!side) {
            let first = moves.len();
            referee.moves_of(!side, cell, moves);
            // A neutral man has made most of these moves already, as one of the side's own.
            if self.own_men && referee.position.side(side).contains(cell) {
                referee.with_list(|referee, own| {
                    referee.moves_of(side, cell, own);
                    retain_from(moves, first, |mv| !own.contains(mv));
                });
            }
        }
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        // The man that has just moved still attacks.
        if play.referee.holds(Latch::TRIAL) {
            return true;
        }
        let (mv, mover) = (play.mv, play.mover());
        let reversible = play.victim.is_none() && mover.map(|(_, man)| man) == play.mover_was;
        let position = play.position();
        let [stands, came_from] = self.last.map(|slot| position.remembered_cell(slot));
        position.remember_cell(self.last[0], mover.map(|(cell, _)| cell));
        position.remember_cell(self.last[1], Some(mv.from).filter(|_| reversible && self.same_man));
        stands != Some(mv.from) || (self.same_man && !(reversible && came_from == Some(mv.to)))
    }

    fn passed(&self, referee: &mut Referee) {
        self.last.into_iter().for_each(|slot| referee.position.set_slot(slot, 0));
    }
}
