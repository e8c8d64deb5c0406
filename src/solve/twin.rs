//! Solves one twin: applies its options, checks its position, and searches once for each side that is to begin.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::conditions;
use crate::engine::Engine;
use crate::game::Game;
use crate::piece::Side;
use crate::problem::{Options, Twin};
use crate::rule::{Refusal, Rulebook, Setup};
use crate::search::{self, Bulletin, Gauge, Ledger, NonTrivial, Request, Restrictions, Search};
use crate::solution::{Half, Notice, Solution};
use crate::stipulation::{Branch, Goal, MAX_HALF_MOVES, Right, Role, Stipulation};

/// How to search. Unless the search is stopped, none of this changes an answer.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Takes no shortcut.
    pub plain: bool,
    /// Tables keep whole positions in place of their keys.
    pub exact: bool,
    /// The most bytes for tables.
    pub memory: usize,
    /// The search ends soon after this is set.
    pub stop: Arc<AtomicBool>,
    /// Has the first moves searched one by one.
    pub ledger: Option<Arc<dyn Ledger>>,
    /// Is told what has been found while the search goes on.
    pub bulletin: Option<Arc<Bulletin>>,
    /// Tells how much memory and time there is to print the solutions.
    pub gauge: Option<Gauge>,
}

/// The stipulation as the options leave it, and those options that would have changed it but do not apply.
pub fn posed(twin: &Twin) -> (Stipulation, Vec<Notice>) {
    type Change = fn(&Stipulation) -> Option<Stipulation>;
    let options = &twin.options;
    let changes: [(bool, Change, Notice); 4] = [
        (options.quodlibet, Stipulation::with_quodlibet, Notice::Quodlibet),
        (options.goal_is_end, Stipulation::with_goal_as_end, Notice::GoalIsEnd),
        (options.white_to_play, Stipulation::with_white_to_play, Notice::WhiteToPlay),
        (options.post_key_play, Stipulation::after_key, Notice::PostKeyPlay),
    ];
    let (mut stipulation, mut notices) = (twin.stipulation.clone(), Vec::new());
    for (_, change, notice) in changes.into_iter().filter(|&(is_asked, ..)| is_asked) {
        match change(&stipulation) {
            Some(changed) => stipulation = changed,
            None => notices.push(notice),
        }
    }
    (stipulation, notices)
}

/// The sides that make the first move, in the order in which they do: two in a duplex.
pub fn starters(twin: &Twin, stipulation: &Stipulation) -> Vec<Side> {
    let opens =
        twin.game.as_ref().filter(|_| stipulation.has_goal(Goal::Diagram)).and_then(|game| game.variant.array.turn);
    let starter = twin.first.or(opens.filter(|&side| side == Side::Black)).unwrap_or(stipulation.starter());
    match twin.options {
        Options { duplex: true, .. } => vec![starter, !starter],
        Options { half_duplex: true, .. } => vec![!starter],
        _ => vec![starter],
    }
}

/// The start of play for a posed stipulation, with `starter` to move.
pub fn setup(twin: &Twin, stipulation: &Stipulation, starter: Side) -> Setup {
    let array = || twin.game.as_ref().map_or_else(crate::rule::orthodox_array, |game| game.variant.array.men.clone());
    let (men, target) = match &twin.start {
        Some(start) => (start.clone(), Some(twin.men.clone())),
        None if stipulation.has_goal(Goal::Diagram) => (array(), Some(twin.men.clone())),
        None => (twin.men.clone(), None),
    };
    Setup {
        game: twin.game.clone().map(|game| Arc::new(game) as _),
        buried: twin.underworld.clone(),
        target,
        target_imitators: twin.target_imitators.clone(),
        turn: starter,
        defender: if stipulation.root().is_some_and(starter_defends) { starter } else { !starter },
        no_castling: twin.options.no_castling.clone(),
        exclusive_castlings: twin.options.castling_mutually_exclusive.clone(),
        en_passant: twin.options.en_passant.clone(),
        conditions_from: twin.options.conditions_from_ply,
        conditions_until: twin.options.conditions_until_ply,
        goals: stipulation.plan().goals().collect(),
        ..Setup::new(twin.army.clone(), men)
    }
}

/// In help play the defender is the side that does not make the last move.
fn starter_defends(root: &Branch) -> bool {
    if root.is_battle() { root.turns[0].role == Role::Defend } else { root.length.is_multiple_of(2) }
}

/// Searches a twin to the end, or until it is told to stop.
pub fn solve(twin: &Twin, settings: &Settings) -> Result<Solution, Refusal> {
    let (stipulation, _) = posed(twin);
    check_move_numbers(&twin.options, &stipulation)?;
    if twin.invisible > 0 {
        return super::invisible::solve(twin, &stipulation, settings);
    }
    let compile = |starter| {
        let setup = Setup { plain: settings.plain, ..setup(twin, &stipulation, starter) };
        let book = conditions::compile(&twin.conditions, &setup)?;
        check_kings(&book, &twin.options)?;
        Ok(book)
    };
    let books = starters(twin, &stipulation).into_iter().map(compile).collect::<Result<Vec<_>, Refusal>>()?;

    let mut solution = Solution::default();
    let (request, restrictions) = what_to_list(&twin.options, &stipulation, &mut solution.notices);
    let captures_differ = books.iter().any(|book| book.captures_go_on);
    let Settings { ledger, bulletin, gauge, .. } = settings.clone();
    let request = Request { ledger, bulletin, gauge, captures_differ, ..request };
    for book in &books {
        let mut game = Engine::new(book).stopped_by(&settings.stop);
        let starter = game.turn();
        let mating_side = twin.options.keep_mating_piece.then(|| mating_side(&stipulation, starter)).flatten();
        let code = Default::default();
        let shortcuts = (!settings.plain).then(|| super::tuned::shortcuts(book, &code, stipulation.plan(), settings));
        let search =
            Search::new(stipulation.plan(), Restrictions { mating_side, ..restrictions }, shortcuts, &settings.stop);
        if let Some(bulletin) = &settings.bulletin {
            let halves = solution.halves.iter().cloned().chain([Half { starter, phases: Vec::new() }]).collect();
            bulletin.open(Solution { notices: solution.notices.clone(), halves, ..Solution::default() });
        }
        let (phases, completion) = search::list(search, &mut game, &request)?;
        solution.halves.push(Half { starter, phases });
        solution.completion = solution.completion.max(completion);
    }
    Ok(solution)
}

fn check_kings(book: &Rulebook, options: &Options) -> Result<(), Refusal> {
    let sides =
        [(Side::White, "White", options.no_white_king, "NoWk"), (Side::Black, "Black", options.no_black_king, "NoBk")];
    for (side, name, may_lack_king, option) in sides {
        match book.start.royals(side).len() {
            _ if book.any_royals => {}
            0 if !may_lack_king => {
                return Err(Refusal(format!("{name} has no king; add one, or say so with `Option {option}`")));
            }
            0 | 1 => {}
            _ => return Err(Refusal(format!("{name} has more than one king or royal man"))),
        }
        let is_waiting = side != book.start.turn();
        if is_waiting && !book.starts_in_check && Engine::new(book).in_check(side) == Ok(true) {
            return Err(Refusal(format!("{name} is in check but not to move, so its king can be captured")));
        }
    }
    Ok(())
}

/// For how many half-moves the options limit the numbers of the moves.
fn numbered_plies(options: &Options) -> usize {
    options.start_move_number.len().max(options.up_to_move_number.len())
}

/// To leave out a defence would make a false solution, so only help and series lines can be narrowed further on.
fn check_move_numbers(options: &Options, stipulation: &Stipulation) -> Result<(), Refusal> {
    let moves = |root: &Branch| if root.is_series() { root.length.div_ceil(2) } else { root.length };
    let most = stipulation.root().filter(|root| !root.is_battle()).map_or(1, moves).max(1);
    if numbered_plies(options) > most.into() {
        return Err(Refusal::new("move numbers below the first move are not supported outside help and series moves"));
    }
    Ok(())
}

/// The side that makes every last move, if there is one and the root itself has a goal.
fn mating_side(stipulation: &Stipulation, starter: Side) -> Option<Side> {
    let plan = stipulation.plan();
    stipulation.root()?.turns.iter().flat_map(|turn| &turn.ends).find(|end| plan.is_leaf(end.node))?;
    // The starter moves after the root's inversion.
    let is_starter = plan.starter_finishes(plan.root())? != stipulation.root()?.inverted;
    Some(if is_starter { starter } else { !starter })
}

/// Turns options into terms of the search. Those that do not apply to the stipulation get a notice.
pub(super) fn what_to_list(
    options: &Options,
    stipulation: &Stipulation,
    notices: &mut Vec<Notice>,
) -> (Request, Restrictions) {
    let root = stipulation.root();
    let mut grant = |is_asked: bool, applies: bool, notice: Notice| {
        notices.extend((is_asked && !applies).then_some(notice));
        is_asked && applies
    };
    let moves = |count: u32| count.min(MAX_HALF_MOVES.into()) as u16;
    let count = |count: Option<u32>, otherwise: usize| count.map_or(otherwise, |count| count as usize);

    let is_after_key = root.is_some_and(|root| root.turns[0].role == Role::Defend);
    let refutations = count(options.defence, options.tries.into());
    grant(refutations > 0, !is_after_key, Notice::Try);
    let is_longer =
        |threat: u16| root.is_some_and(|root| root.is_battle() && root.length + u16::from(is_after_key) > 2 * threat);
    let threat = options.threat.map(moves).filter(|&threat| grant(true, is_longer(threat), Notice::Threat));
    let stop_on_short = grant(options.stop_on_short_solutions, !stipulation.is_battle(), Notice::StopOnShortSolutions);
    let can_be_set = |root: &Branch| {
        let has_ending = root.turns.iter().flat_map(|turn| &turn.ends).any(|end| !stipulation.plan().is_leaf(end.node));
        root.length > 0 && !is_after_key && (root.turns[1].right == Right::Always || has_ending)
    };
    let set_play = grant(options.set_play, root.is_none_or(can_be_set), Notice::SetPlay);

    let numbers = |ply: usize| {
        let (least, greatest) = (options.start_move_number.get(ply), options.up_to_move_number.get(ply));
        count(least.copied(), 1).max(1)..=count(greatest.copied(), usize::MAX)
    };
    let request = Request {
        ledger: None,
        bulletin: None,
        gauge: None,
        set_play,
        variations: options.variations,
        threats: !options.no_threat && (options.variations || is_after_key),
        captures_differ: false,
        short_variations: !options.no_short_variations,
        immediate_ends: options.mates_in_1,
        refutations,
        checking_tries: !options.trivial_tries_avoid,
        max_solutions: count(options.max_solutions, usize::MAX),
        max_per_position: count(options.solutions_per_target, usize::MAX),
        stop_on_short,
        move_numbers: options.move_numbers || numbered_plies(options) > 0,
        first_moves: numbers(0),
        later_moves: (1..numbered_plies(options)).map(numbers).collect(),
    };
    let restrictions = Restrictions {
        threat,
        flights: options.max_flight_squares.map(|most| most as usize),
        non_trivial: options
            .non_trivial
            .map(|(spare, length)| NonTrivial { spare: moves(spare), moves: moves(length) }),
        mating_side: None,
        null_moves: options.null_moves,
    };
    (request, restrictions)
}
