//! What the interpreter keeps in the table.

use super::Search;
use super::stage::Stage;
use crate::game::Game;
use crate::stipulation::Goal;

/// What is known of the side to move's chances, in half-moves. Zero stands for nothing.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Known {
    pub fails_within: u16,
    pub wins_in: u16,
}

/// The key under which an answer is kept, if it is.
pub(super) type Question = Option<u128>;

impl<G: Game> Search<'_, G> {
    /// An answer that is not costly is found again sooner than it is looked up. Nor is one kept where a
    /// counter-mate is due, as a rule may judge the mate by the move that gave it.
    pub(super) fn question(&self, game: &mut G, stage: Stage, is_costly: bool) -> Question {
        const ODD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
        let is_kept =
            is_costly && self.table.is_some() && self.exposing_goal(game, stage) != Ok(Some(Goal::CounterMate));
        is_kept.then(|| {
            let mixed = (u128::from(stage.code()) + 1).wrapping_mul(ODD);
            game.key() ^ (mixed ^ mixed >> 61).wrapping_mul(ODD)
        })
    }

    pub(super) fn recall(&self, game: &G, question: Question) -> Known {
        let fact = self.table.as_ref().zip(question).and_then(|(table, key)| table.probe(key, |bits| game.pack(bits)));
        fact.map_or(Known::default(), |fact| Known { fails_within: fact as u16, wins_in: (fact >> 16) as u16 })
    }

    /// A search that has been told to stop keeps nothing, since its hints may be incomplete.
    pub(super) fn remember(&self, game: &G, question: Question, known: Known) {
        if let Some((table, key)) = self.table.as_ref().zip(question).filter(|_| !self.deadline.is_near()) {
            let weight = known.fails_within.max(known.wins_in).min(100) as u8;
            table.store(
                key,
                |bits| game.pack(bits),
                u32::from(known.wins_in) << 16 | u32::from(known.fails_within),
                weight,
            );
        }
    }
}
