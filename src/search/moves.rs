//! Walks over the moves that a turn allows.

use std::cmp::Reverse;

use super::stage::{Arrival, Stage};
use super::{Doubt, Hint, Search};
use crate::game::{self, Answer, Flow, Game};
use crate::stipulation::{Goal, Node, Role};

/// A move as the search can play it again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way<M> {
    Legal(M),
    /// It leaves its own king in check, which reaching this goal excuses.
    Exposed(M, Goal),
    Null,
}

impl<M> Way<M> {
    pub fn arrival(&self) -> Arrival {
        match self {
            Way::Legal(_) => Arrival::Move,
            Way::Exposed(..) => Arrival::Exposed,
            Way::Null => Arrival::Null,
        }
    }
}

/// Which moves a walk needs.
#[derive(Clone, Copy)]
pub(super) enum Wanted<'h> {
    All,
    /// Those that may succeed, or for a defender all, the most promising first.
    Promising,
    Hinted(&'h [Hint]),
}

impl<'a, G: Game> Search<'a, G> {
    /// Visits each outcome of each move until one visit is decisive, and says whether one was.
    pub(super) fn any_move(
        &mut self,
        game: &mut G,
        stage: Stage<'a>,
        wanted: Wanted,
        mut decides: impl FnMut(&mut Self, &mut G, Way<G::Move>) -> Answer<bool>,
    ) -> Answer<bool> {
        self.poll()?;
        let exposing = self.exposing_goal(game, stage)?;
        let null = self.restrictions.null_moves && stage.arrival != Arrival::Null && !game.in_check(game.turn())?;
        let mut moves = self.buffers.pop().unwrap_or_default();
        self.generate(game, stage, wanted, &mut moves)?;

        let legal = moves.iter().map(|&mv| Way::Legal(mv));
        let exposed = exposing.into_iter().flat_map(|goal| moves.iter().map(move |&mv| Way::Exposed(mv, goal)));
        let decided = super::any(legal.chain(exposed).chain(null.then_some(Way::Null)), |way| {
            let mut doubt = Doubt::default();
            let flow = play(game, way, |game| doubt.decides(decides(self, game, way)).map(Flow::stop_if))?;
            if flow.stopped() { Ok(true) } else { doubt.otherwise(false) }
        });
        moves.clear();
        self.buffers.push(moves);
        decided
    }

    fn generate(&mut self, game: &mut G, stage: Stage, wanted: Wanted, moves: &mut Vec<G::Move>) -> Answer<()> {
        let turn = stage.turn();
        match wanted {
            Wanted::Hinted([]) => {}
            Wanted::Hinted(hints) => {
                game.moves(moves)?;
                moves.retain(|&mv| game.cells(mv).is_none_or(|cells| hints.contains(&cells)));
                if self.enough_lines(stage).is_some() {
                    moves.sort_by_key(|&mv| hints.iter().position(|&hint| Some(hint) == game.cells(mv)));
                }
            }
            Wanted::Promising if self.table.is_some() => {
                // With no time for another move, one that misses the only goal cannot succeed.
                let is_last = turn.role != Role::Defend && !stage.next(Arrival::Move).may_go_on();
                match turn.ends.first().map(|end| &self.plan[end.node]) {
                    Some(&Node::Goal(goal)) if is_last && turn.ends.len() == 1 => game.finishers(goal, moves)?,
                    _ => game.moves(moves)?,
                }
                if let Some(budget) = self.budget(game, stage).filter(|_| turn.role != Role::Defend) {
                    self.oracles.iter_mut().for_each(|oracle| oracle.narrow(game, budget, moves));
                }
                if turn.role == Role::Defend && stage.left > 1 {
                    let role = if turn.ends.is_empty() { game::Role::Defender } else { game::Role::Unwilling };
                    moves.sort_by_cached_key(|&mv| Reverse(game.merit(mv, role)));
                }
            }
            Wanted::All | Wanted::Promising => game.moves(moves)?,
        }
        Ok(())
    }

    /// The goal, if any, for which the side to move may now leave its king in check.
    pub(super) fn exposing_goal(&self, game: &mut G, stage: Stage) -> Answer<Option<Goal>> {
        let goal = stage.turn().ends.iter().find_map(|end| match self.plan[end.node] {
            Node::Goal(goal) if goal.exposes_king() && stage.next(Arrival::Move).may_end() => Some(goal),
            _ => None,
        });
        let is_allowed = match goal {
            Some(Goal::DoubleMate) => game.can_move()?,
            Some(Goal::CounterMate) => game.reached(Goal::Mate)?,
            _ => true,
        };
        Ok(goal.filter(|_| is_allowed))
    }
}

/// Visits each outcome of a move and takes it back.
fn play<G: Game>(game: &mut G, way: Way<G::Move>, mut visit: impl FnMut(&mut G) -> Answer<Flow>) -> Answer<Flow> {
    match way {
        Way::Legal(mv) => game.play(mv, visit),
        Way::Exposed(mv, goal) => {
            game.play_exposed(mv, |game| if game.reached(goal)? { visit(game) } else { Ok(Flow::Continue) })
        }
        Way::Null => game.pass(visit),
    }
}
