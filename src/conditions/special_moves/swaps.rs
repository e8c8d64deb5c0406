//! Conditions under which two men change places.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "MessignyChess",
        "In place of a move a man may change places with an enemy of its kind, unless either has just done so. With \
         RexExclusive kings may not. A condition that changes a man for moving leaves both as they are.",
        |args| rule(Messigny { royals: !args.has("RexExclusive"), swapped: Default::default() }),
    )
    .takes(REX_EXCLUSIVE)
    .example("Stipulation h#1.5\nPieces White Kf7 Rh3 Bh8 Black Kh6 Bh5\nCondition MessignyChess"),
    Entry::new(
        "ExchangeCastling",
        "Once in the game, each king may change places with any man of its side but a pawn.",
        |_| rule(ExchangeCastling(BySide::default())),
    )
    .example("Stipulation h#1.5\nPieces White Kd1 Rg3 Pb4 Black Kb1\nCondition ExchangeCastling"),
];

/// What holds of an effect that only remembers a swap.
const VETOES_NOTHING: &[Promise] = &[Promise::FreeFlights, Promise::FreeSteps];

struct Messigny {
    royals: bool,
    /// The two cells of the exchange just made.
    swapped: [Slot; 2],
}

impl Rule for Messigny {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        self.swapped = [wiring.slot(0), wiring.slot(0)];
        wiring.adds_pairs(5);
        wiring.effect(Stage::Settle, 0, Trigger::Watch);
        wiring.promises(VETOES_NOTHING);
        wiring.follows_passes();
        Ok(())
    }

    fn reshape(&self, referee: &mut Referee, side: Side, cell: Cell, moves: &mut Vec<Move>, _: usize) {
        let position = &referee.position;
        let resting: Cells = self.swapped.iter().filter_map(|&slot| position.remembered_cell(slot)).collect();
        let man = position.man(cell);
        if !resting.contains(cell) && (self.royals || !man.is_royal()) {
            let partners = position.of_kind(!side, man.kind) - resting - cell.into();
            moves.extend(partners.into_iter().map(|to| Move::new(cell, to, man.kind, Tag::Swap)));
        }
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let mv = play.mv;
        for (slot, cell) in self.swapped.into_iter().zip([mv.from.min(mv.to), mv.from.max(mv.to)]) {
            play.position().remember_cell(slot, Some(cell).filter(|_| mv.tag == Tag::Swap));
        }
        true
    }

    fn passed(&self, referee: &mut Referee) {
        self.swapped.into_iter().for_each(|slot| referee.position.set_slot(slot, 0));
    }
}

/// For each side, whether it has used its right.
struct ExchangeCastling(BySide<Slot>);

impl Rule for ExchangeCastling {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        self.0 = BySide::from_fn(|_| wiring.slot(0));
        wiring.book.castlings.clear();
        wiring.adds_pairs(5);
        wiring.effect(Stage::Accompany, 0, Trigger::Watch);
        wiring.promises(VETOES_NOTHING);
        Ok(())
    }

    fn reshape(&self, referee: &mut Referee, side: Side, cell: Cell, moves: &mut Vec<Move>, _: usize) {
        let position = &referee.position;
        if position.man(cell).kind == Kind::KING && position.slot(self.0[side]) == 0 {
            let partners = position
                .side(side)
                .into_iter()
                .filter(|&to| to != cell && !referee.book.army.is_pawn(position.man(to).kind));
            moves.extend(partners.map(|to| Move::new(cell, to, Kind::KING, Tag::Swap)));
        }
    }

    fn effect(&self, _: Stage, play: &mut Play) -> bool {
        let side = play.side;
        if play.swapped().is_some_and(|cell| play.referee.position.side(side).contains(cell)) {
            play.position().set_slot(self.0[side], 1);
        }
        true
    }
}
