//! Series captures.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[Entry::new(
    "SeriesCapture",
    "A man that has captured may go on moving as long as it captures, and may end with one move that does not. It \
     must stop once either side is in check. Checks are single captures.",
    |_| rule(SeriesCapture),
)
.example("Stipulation #1\nPieces White Kc7 Qd7 Rd4 Black Ka7 Qb5 Be1\nCondition SeriesCapture")];

struct SeriesCapture;

impl Rule for SeriesCapture {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.effect(Stage::Continue, 0, Trigger::Capture);
        Ok(())
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let side = play.side;
        let Some((cell, _)) = play.mover().filter(|(_, man)| man.owner.includes(side)) else { return true };
        if play.guard == Guard::Regicide || play.choose(2) == 0 {
            return true;
        }
        if Side::BOTH.into_iter().any(|side| play.referee.in_check(side)) {
            return false;
        }
        let mut moves = Vec::with_capacity(32);
        play.position().set_passage(None);
        play.referee.moves_of(side, cell, &mut moves);
        let Some(&next) = play.choose_among(&moves) else { return false };
        // With rebirths a series need never end.
        let legs = play.position().last_move().iter().filter_map(Change::capture).count();
        if legs > crate::board::MAX_CELLS {
            play.referee.give_up();
            return false;
        }
        play.go_on(next)
    }
}
