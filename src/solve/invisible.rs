//! Solves a twin that has invisible men.

use super::twin::{Settings, setup, starters, what_to_list};
use crate::board::bits::{RANK_1, RANK_8, bit};
use crate::conditions;
use crate::invisible::Invisible;
use crate::piece::{Attrs, Kind, Owner};
use crate::problem::Twin;
use crate::rule::Refusal;
use crate::search::{self, Request, Search, Shortcuts, Table};
use crate::solution::{Half, Sequel, Solution};
use crate::stipulation::{Cooperation, Ending, Shape, Stipulation};
use std::sync::Arc;

/// The table gets this fraction of the memory, and the worlds the rest.
const TABLE_SHARE: usize = 8;

/// With more invisible men, what follows from a single move can outgrow the memory.
const MOST_MEN: u8 = 8;

pub fn solve(twin: &Twin, stipulation: &Stipulation, settings: &Settings) -> Result<Solution, Refusal> {
    if let Some(obstacle) = obstacle(twin, stipulation) {
        return Err(Refusal(format!("TotalInvisible is not supported with {obstacle}")));
    }
    let mut solution = Solution::default();
    let (request, restrictions) = what_to_list(&twin.options, stipulation, &mut solution.notices);
    let request = Request { ledger: settings.ledger.clone(), gauge: settings.gauge, ..request };
    // The worlds are kept for each half-move and for the diagram, and again after each man that is revealed.
    let levels = stipulation.root().map_or(0, |root| usize::from(root.length)) + 1 + usize::from(twin.invisible);
    let memory = (settings.memory - settings.memory / TABLE_SHARE) / levels;
    for starter in starters(twin, stipulation) {
        let setup = setup(twin, stipulation, starter);
        let holes = conditions::compile(&twin.conditions, &setup)?.start.holes();
        let holes = holes.into_iter().fold(0, |holes, cell| holes | bit(cell.index()));
        let mut game = Invisible::new(&setup, holes, twin.invisible.into(), memory, Arc::clone(&settings.stop))?;
        let table = || Arc::new(Table::new(settings.memory / TABLE_SHARE, settings.exact));
        let shortcuts = (!settings.plain).then(|| Shortcuts { oracles: Vec::new(), table: table() });
        let search = Search::new(stipulation.plan(), restrictions, shortcuts, &settings.stop);
        let (mut phases, completion) = search::list(search, &mut game, &request)?;
        for phase in &mut phases {
            hide_checks(&mut phase.play);
            phase.numbered.iter_mut().for_each(|first| first.check = false);
        }
        solution.halves.push(Half { starter, phases });
        solution.completion = solution.completion.max(completion);
    }
    Ok(solution)
}

/// Only the check that ends a line is written.
fn hide_checks(sequel: &mut Sequel) {
    for step in sequel.replies.make_mut().iter_mut().filter(|step| step.goals.is_empty()) {
        step.check = false;
        hide_checks(&mut step.sequel);
    }
}

/// The first thing in a twin that the game with invisible men does not know.
fn obstacle(twin: &Twin, stipulation: &Stipulation) -> Option<String> {
    let (plan, options) = (stipulation.plan(), &twin.options);
    let is_help_play = matches!(
        plan.shape(plan.root()),
        Some(Shape::Cooperation(Cooperation { series: false, ending: Ending::Goal(goal), .. })) if Invisible::knows(goal)
    );
    if !is_help_play {
        return Some(format!("the stipulation {stipulation}, but only with h#, h= and h+"));
    }
    if twin.invisible > MOST_MEN {
        return Some(format!("more than {MOST_MEN} invisible men"));
    }
    if let Some(condition) = twin.conditions.iter().find(|condition| condition.name != "Hole") {
        return Some(format!("the condition {}", condition.name));
    }
    if twin.game.is_some() || !twin.army.board().is_standard() {
        return Some("a variant or another board".to_owned());
    }
    for &(cell, man) in &twin.men {
        let is_odd_king = |&(other, king): &(_, _)| other != cell && king == man;
        let place = twin.army.board().name(cell);
        if !man.kind.is_orthodox() {
            return Some(format!("the {} on {place}", twin.army.species(man.kind).name()));
        } else if let Some(attribute) =
            (man.attrs - if man.kind == Kind::KING { Attrs::ROYAL } else { Attrs::NONE }).names().next()
        {
            return Some(format!("the attribute {attribute}"));
        } else if man.kind == Kind::KING && (man.owner == Owner::Neutral || twin.men.iter().any(is_odd_king)) {
            return Some(format!("a neutral or second king, as on {place}"));
        } else if man.kind == Kind::PAWN && bit(cell.index()) & (RANK_1 | RANK_8) != 0 {
            return Some(format!("a pawn on the first or last rank, as on {place}"));
        }
    }
    let options = [
        ("NullMoves", options.null_moves),
        ("KeepMatingPiece", options.keep_mating_piece),
        ("EnPassant", !options.en_passant.is_empty()),
        ("CastlingMutuallyExclusive", !options.castling_mutually_exclusive.is_empty()),
        ("Intelligent and a number", options.solutions_per_target.is_some()),
    ];
    options.into_iter().find(|&(_, is_set)| is_set).map(|(name, _)| format!("the option {name}"))
}
