//! Paralysing men.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[Entry::implied(
    "Paralysing",
    Implied::ByAttribute(Attrs::PARALYSING),
    "The man neither captures nor checks, but paralyses the enemies that it observes. A side in check that cannot \
     even try a move is stalemated, not mated.",
    |_| rule(Paralysing),
)
.example("Stipulation h#1.5\nPieces White Kh1 Rc5 Black Kd8 Rc8 Sd6\nPieces White Paralysing Bb7")];

struct Paralysing;

fn paralyses(position: &Position, cell: Cell) -> bool {
    position.man(cell).is(Attrs::PARALYSING)
}

impl Rule for Paralysing {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.bans_men();
        wiring.bans_observers(Level::Observer);
        wiring.bans_moves(20);
        wiring.bans_sights(Level::Observer);
        wiring.defines_ending();
        // Suffocation only takes mates away.
        wiring.promises(&[Promise::MateNeedsCheck, Promise::MateNeedsStandstill]);
        Ok(())
    }

    fn allows_man(&self, referee: &mut Referee, side: Side, cell: Cell) -> bool {
        let enemies =
            referee.position.side(!side).into_iter().filter(|&enemy| paralyses(&referee.position, enemy)).collect();
        !referee.any_sight(!side, enemies, cell, Level::Geometry, |_, _| true)
    }

    fn allows_move(&self, referee: &mut Referee, _: Side, mv: &Move) -> bool {
        mv.victim.is_none() || !paralyses(&referee.position, mv.from)
    }

    /// Suffocation: the side has no move, but would have one were none of its men paralysed.
    fn ending(&self, referee: &mut Referee, mate: bool) -> Option<bool> {
        let side = referee.position.turn();
        let suffocated = !referee.can_try_move(side)
            && referee.with_list(|referee, moves| {
                for cell in referee.position.side(side) {
                    referee.walk_powers(side, cell, moves);
                }
                moves.iter().any(|mv| self.allows_move(referee, side, mv))
            });
        suffocated.then_some(!mate)
    }
}
