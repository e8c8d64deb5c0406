//! Havens: defences in self and reflex play after which the goal is out of reach, however both sides help. One of them
//! settles a node without a search. In direct play the side with the goal is too strong for that to pay.

use super::battle::{Duel, slot};
use crate::game::{Answer, Horizon, Searchable, Veto};
use crate::piece::BySide;

impl<G: Searchable> Duel<'_, G> {
    /// [`Duel::long_defence_fails`], but that it first looks for a haven, as long as that pays.
    pub fn unwilling_defence_fails(&mut self, game: &mut G, length: u16) -> Answer<bool> {
        let Some(veto) = self.worker.shared.veto.as_deref() else { return self.long_defence_fails(game, length) };
        let (mut wager, mut found) = (self.scratch.wagers[slot(length)], Ok(false));
        let is_settled = wager.rules_out(|_| {
            found = self.has_haven(game, veto, length);
            found == Ok(true)
        });
        self.scratch.wagers[slot(length)] = wager;
        if found? && is_settled {
            return Ok(false);
        }
        let start = self.scratch.wagers[slot(length)].begin_search();
        let fails = self.long_defence_fails(game, length)?;
        start.inspect(|&start| self.scratch.wagers[slot(length)].note_search(start));
        Ok(fails)
    }

    fn has_haven(&mut self, game: &mut G, veto: &dyn Veto, length: u16) -> Answer<bool> {
        let (goal, horizon) = (self.battle.goal, Horizon { left: BySide([length; 2]), finisher: game.turn() });
        let own = self.battle.quodlibet.then_some(Horizon { finisher: !game.turn(), ..horizon });
        let is_safe = |position| [horizon].into_iter().chain(own).all(|it| veto.rules_out(&position, goal, it));
        let is_haven = |game: &mut G| Ok(game.sketch().is_some_and(is_safe));
        let latest = self.scratch.havens[slot(length)].filter(|&mv| game.offers(mv));
        if latest.map_or(Ok(false), |mv| game.play(mv, is_haven))? {
            return Ok(true);
        }
        let (base, mut found) = (self.scratch.moves.len(), false);
        game.moves(&mut self.scratch.moves)?;
        for &mv in self.scratch.moves[base..].iter().filter(|&&mv| Some(mv) != latest) {
            found = game.play(mv, is_haven)?;
            if found {
                self.scratch.havens[slot(length)] = Some(mv);
                break;
            }
        }
        self.scratch.moves.truncate(base);
        Ok(found)
    }
}
