//! Lets help and series lines that meet in one position share what follows it, so that it is listed once.
//!
//! Assumes what the table does: the play from a position does not depend on the way to it.

use ecow::EcoVec;
use hashbrown::HashMap;

use super::Lister;
use super::room::Extent;
use crate::game::Game;
use crate::search::stage::Stage;
use crate::solution::{Completion, Step};

/// By the key of a position, the code of a stage, and what else tells the position from others.
pub(super) type Shared = HashMap<(u128, u64, Box<[u64]>), (EcoVec<Step>, Extent)>;

impl<'a, G: Game> Lister<'a, G> {
    /// [`Lister::helps`], listed afresh only where the lines before may change it.
    pub(super) fn shared_helps(&mut self, game: &mut G, stage: Stage<'a>) -> EcoVec<Step> {
        let Some(table) = self.search.table.as_ref().filter(|_| self.request.lists_all_lines()) else {
            return self.helps(game, stage);
        };
        let place = (game.key(), stage.code(), table.witness(|out| game.pack(out)));
        if let Some((steps, extent)) = self.shared.get(&place) {
            self.room.add_lines(*extent, self.depth);
            return steps.clone();
        }
        let (doubts, before) = (self.doubts, self.room.extent());
        let steps = self.helps(game, stage);
        if self.doubts == doubts && self.completion != Completion::Interrupted {
            self.shared.insert(place, (steps.clone(), self.room.extent().since(before, self.depth)));
        }
        steps
    }
}
