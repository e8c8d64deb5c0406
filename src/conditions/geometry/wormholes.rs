//! Wormholes.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[Entry::new(
    "Wormholes",
    "A man that moves to one of the squares that follow goes on at once to any other of them that is empty. Without \
     one the move is illegal and gives no check. It may come back to its own square only if it captured or promoted. \
     A pawn may move from a wormhole on its first rank.",
    |args| rule(Wormholes(args.cells()?)),
)
.takes(SQUARES)
.example("Stipulation h#1.5\nPieces White Kf6 Rb1 Black Kh7 Rh6\nCondition Wormholes h1b4")];

struct Wormholes(Cells);

impl Rule for Wormholes {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.frees_first_rank(1, |cell| self.0.contains(cell));
        wiring.bans_moves(100);
        wiring.bans_sights(Level::Observation);
        wiring.fated_effect(Stage::Transform, 50, Trigger::Always);
        Ok(())
    }

    fn allows_move(&self, referee: &mut Referee, _: Side, mv: &Move) -> bool {
        !self.0.contains(mv.to)
            || self.0.contains(mv.from)
            || (self.0 - mv.to.into()).into_iter().any(|exit| referee.position.is_free(exit))
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let Some((entrance, man)) = play.walker().filter(|&(cell, _)| self.0.contains(cell)) else { return true };
        let unchanged = play.victim.is_none() && play.mover_was.is_some_and(|was| was.kind == man.kind);
        let position = &play.referee.position;
        let exits: Cells =
            self.0.into_iter().filter(|&exit| position.is_free(exit) && !(unchanged && exit == play.mv.from)).collect();
        play.choose_among(exits).is_some_and(|exit| {
            play.position().shift(entrance, exit, Reason::Rebirth);
            play.promote(exit, play.side)
        })
    }

    fn fates(&self, _: Side, _: Piece) -> Fates {
        Fates::unknown(self.0)
    }
}
