//! Problems made by playing random moves into a mate or stalemate. No shortcut may lose that line, nor any other.

use super::samples::{self, FAIRY, Genre, Rarity, Step};
use crate::board::Cell;
use crate::game::{Advice, Geometry, Guide, Horizon, Searchable, Toil, Veto};
use crate::guides::{Aim, Atlas, Cordons, NetGuide};
use crate::kernel::{Code, Fairy};
use crate::piece::{BySide, Side};
use crate::solution::{self, Solution};
use crate::solve::twin::{self, Settings};
use crate::stipulation::Goal;
use fastrand::Rng;
use std::sync::Arc;

/// A kind of cooperative play: who makes each move, and its stipulation up to the goal's sign.
pub fn manner(random: &mut Rng, plies: usize) -> (Vec<Side>, &'static str, String) {
    let (white, black) = (Side::White, Side::Black);
    match random.u8(..4) {
        0 => (vec![white; plies], "ser-", plies.to_string()),
        1 => ([vec![black; plies - 1], vec![white]].concat(), "ser-h", (plies - 1).to_string()),
        _ => {
            let turns = (0..plies).rev().map(|left| Side::BOTH[left % 2]).collect();
            (turns, "h", format!("{}{}", plies / 2, if plies % 2 == 1 { ".5" } else { "" }))
        }
    }
}

/// Finds a diagram with a line of these turns to the goal, and hands both to `check`.
fn with_line(
    random: &mut Rng,
    genre: Genre,
    turns: &[Side],
    goal: Goal,
    men: usize,
    check: impl FnOnce(&str, &Code, Fairy, &[Step<Fairy>]),
) {
    loop {
        let most = if goal == Goal::Mate { [men, men] } else { [men, men / 2 + 1] };
        let diagram = samples::diagram(random, genre, most);
        let book = samples::rulebook(&diagram, turns[0]);
        let code = Code::new(&book).expect("the kernel covers the genre");
        let Some(start) = Fairy::new(&book.start, &code) else { continue };
        if let Some(line) = (0..30).find_map(|_| samples::line_to(random, &start, turns, goal)) {
            return check(&diagram, &code, start, &line);
        }
    }
}

fn moves_left(turns: &[Side]) -> BySide<u16> {
    BySide::from_fn(|side| turns.iter().filter(|&&turn| turn == side).count() as u16)
}

/// No position of a line may be ruled out, whatever was asked about it before. The last is given one more move.
fn assert_no_veto<G: Searchable>(
    veto: &dyn Veto,
    goal: Goal,
    (start, line): (&G, &[Step<G>]),
    turns: &[Side],
    context: &str,
) {
    let last = turns.len() - 1;
    for (ply, game) in std::iter::once(start).chain(line.iter().map(|step| &step.1)).enumerate() {
        let position = game.sketch().expect("the game has a sketch");
        let horizon = Horizon { left: moves_left(&turns[ply.min(last)..]), finisher: turns[last] };
        veto.rules_out(&position, Goal::Mate, Horizon { left: BySide::default(), ..horizon });
        veto.rules_out(&position, Goal::Mate, horizon);
        assert!(!veto.rules_out(&position, goal, horizon), "ply {ply} is ruled out in {context}");
    }
}

/// Follows a line with cordons, and with the goal's guide, which must want every move of it. Returns whether it wove nets.
pub fn is_guided<G: Searchable>(
    (geometry, goal): (Box<Geometry>, Goal),
    start: G,
    line: &[Step<G>],
    turns: &[Side],
    context: &str,
) -> bool {
    let aim = Aim::all_of(goal, turns[turns.len() - 1]).next().expect("the goal has nets");
    let atlas = Arc::new(Atlas::new(geometry));
    assert_no_veto(&Cordons::new(Arc::clone(&atlas), true, 1 << 16), goal, (&start, line), turns, context);
    let (mut guide, mut guided) = (NetGuide::new(atlas, aim, 1 << 24, Arc::default()), false);
    for ply in 0..line.len() - 1 {
        let position = (if ply == 0 { &start } else { &line[ply - 1].1 }).sketch().expect("the game has a sketch");
        let left = moves_left(&turns[ply..]);
        let (from, to) = (line[ply].0.0.index(), line[ply].0.1.index());
        let castles = position.kinds[0] >> from & 1 == 1 && position.castling != 0 && from.abs_diff(to) == 2;
        match guide.advise(ply, &position, left, &mut Toil { done: 0, limit: 100_000_000 }) {
            Advice::Hopeless => panic!("ply {ply} is called hopeless in {context}"),
            Advice::Only(wanted) => {
                assert!(
                    castles || (wanted[from] | position.passed) >> to & 1 == 1,
                    "ply {ply} is unwanted in {context}"
                );
                guided = true;
            }
            Advice::Unknown => {}
        }
    }
    guided
}

#[test]
fn nets_keep_every_played_line() {
    let has_geometry = |genre: &&Genre| {
        let diagram = samples::diagram(&mut Rng::with_seed(0), **genre, [12, 12]);
        Code::new(&samples::rulebook(&diagram, Side::White)).is_some_and(|code| code.geometry().is_some())
    };
    let fairy: Vec<&Genre> = FAIRY.iter().filter(has_geometry).collect();
    let (seeds, mut guided) = (samples::rounds(340), 0);
    let mut rarities = Vec::new();
    for seed in seeds.clone() {
        let random = &mut Rng::with_seed(seed);
        let genre = if seed % 3 == 0 { *fairy[random.usize(..fairy.len())] } else { Genre::ORTHODOX };
        let (plies, men) = (random.usize(4..if seed % 8 < 2 { 11 } else { 7 }), random.usize(2..7));
        let (men, (turns, ..)) = (if plies > 6 { 2 } else { men }, manner(random, plies));
        // It is Black that is short of moves.
        let (goal, turns) = match seed % 340 {
            300..320 => (Goal::MateOrStalemate, turns),
            320.. => (Goal::AutoStalemate, turns.into_iter().map(|turn| !turn).collect()),
            _ => ([Goal::Mate, Goal::Stalemate][seed as usize % 2], turns),
        };
        with_line(random, genre, &turns, goal, men, |diagram, code, start, line| {
            let Some(geometry) = code.geometry() else { return };
            let positions = std::iter::once(&start).chain(line.iter().map(|step| &step.1));
            rarities.extend(positions.zip(line).filter_map(|(before, step)| samples::rarity(before, step)));
            let moves: Vec<_> = line.iter().map(|step| step.0).collect();
            guided += u64::from(is_guided(
                (geometry, goal),
                start,
                line,
                &turns,
                &format!("{diagram}\n{goal:?} {turns:?} {moves:?}"),
            ));
        });
    }
    assert!(2 * guided > seeds.end, "only {guided} lines were guided");
    for rarity in [Rarity::Castling, Rarity::EnPassant, Rarity::Promotion] {
        assert!(rarities.contains(&rarity), "no line had a {rarity:?}");
    }
}

/// Solves with and without shortcuts, and returns the first moves listed, each with all that follows it.
pub fn solve_both_ways(seed: u64, diagram: &str, stipulation: &str) -> Vec<solution::Step> {
    let (twin, random) = (samples::twin(diagram, stipulation), &mut Rng::with_seed(seed));
    let plain = twin::solve(&twin, &Settings { plain: true, ..Settings::default() });
    let (memory, exact) = (1 << random.u32(10..24), random.u8(..4) == 0);
    let tuned = twin::solve(&twin, &Settings { memory, exact, ..Settings::default() });
    assert!(format!("{tuned:?}") == format!("{plain:?}"), "{diagram}\nStipulation {stipulation}");
    let Solution { halves, .. } = tuned.unwrap_or_default();
    halves.into_iter().flat_map(|half| half.phases).flat_map(|phase| phase.play.replies).collect()
}

/// Each of these men and stipulations has a solution, and the same ones with and without shortcuts.
pub fn assert_solved(problems: &[(&str, &str)]) {
    for (men, stipulation) in problems {
        assert!(!solve_both_ways(0, &format!("Pieces {men}"), stipulation).is_empty(), "{men} {stipulation}");
    }
}

pub fn has_line(steps: &[solution::Step], line: &[(Cell, Cell)]) -> bool {
    let Some((&first, rest)) = line.split_first() else { return true };
    steps.iter().any(|step| step.record.from.zip(step.record.to) == Some(first) && has_line(&step.sequel.replies, rest))
}

fn genre_for(seed: u64) -> Genre {
    if seed.is_multiple_of(3) { Genre::ORTHODOX } else { FAIRY[(seed - seed / 3) as usize % FAIRY.len()] }
}

#[test]
fn cooperative_play_has_the_solutions_of_the_plain_search() {
    for seed in samples::rounds(120) {
        let random = &mut Rng::with_seed(seed);
        let goal = [Goal::Mate, Goal::Stalemate, Goal::MateOrStalemate][random.usize(..3)];
        let (turns, kind, length) = manner(random, if seed % 4 == 0 { 4 } else { 3 });
        with_line(random, genre_for(seed), &turns, goal, 3, |diagram, _, _, line| {
            let (stipulation, line) =
                (format!("{kind}{goal}{length}"), line.iter().map(|step| step.0).collect::<Vec<_>>());
            assert!(has_line(&solve_both_ways(seed, diagram, &stipulation), &line), "{diagram} {stipulation} {line:?}");
        });
    }
}

#[test]
fn forced_play_has_the_solutions_of_the_plain_search() {
    let stipulations =
        ["#2", "=2", "#3", "s#2", "r#2", "semi-r#2", "hs#2", "ser-s#3", "ser-r#3", "hr#1.5", "s=2", "+2"];
    let mut solved = 0;
    for seed in samples::rounds(120) {
        let random = &mut Rng::with_seed(seed);
        let stipulation = stipulations[random.usize(..stipulations.len())];
        let (white, black) = (Side::White, Side::Black);
        let genre = genre_for(seed);
        let black_ends = stipulation.contains(['s', 'r']) && !genre.kingless;
        let turns = if black_ends { [white, black].to_vec() } else { [white, black, white].to_vec() };
        with_line(random, genre, &turns, Goal::Mate, if stipulation == "#3" { 2 } else { 4 }, |diagram, _, _, _| {
            let diagram = format!("{diagram}\nOption Variations Try");
            solved += u32::from(!solve_both_ways(seed, &diagram, stipulation).is_empty());
        });
    }
    assert!(solved > 20, "only {solved} problems had any play");
}

/// The provers and the nets see only a part of such play, or a likeness of it.
#[test]
fn compound_play_has_the_solutions_of_the_plain_search() {
    let (white, black) = (Side::White, Side::Black);
    let kinds: [(&[Side], &[&str]); 5] = [
        (&[white, white, white], &["phser-G3", "exact-phser-G3", "pser-G3", "1->ser-G3"]),
        (&[white, black, white], &["phser-G3", "pser-G3", "1->ser-hG1", "1->pser-hG2"]),
        (&[black, black, white], &["pser-hG3", "exact-pser-hG2", "ser-reci-hG3", "2->ser-G2", "1->ser-hG2"]),
        (&[black, white, black, white], &["pser-hG3", "reci-hG2", "reci-h(=)G2", "reci-h(#)G2"]),
        (&[white, white, black], &["phser-sG3", "phser-rG3", "pser-rG3", "pser-hsG2", "ser-hsG2", "1->ser-sG2"]),
    ];
    let seeds = samples::rounds(60);
    let is_solved = |&seed: &u64| {
        let (random, genre) = (&mut Rng::with_seed(seed), genre_for(seed));
        let (turns, plays) = kinds[random.usize(..kinds.len() - usize::from(genre.kingless))];
        let (goal, sign) = if random.u8(..3) > 0 { (Goal::Mate, "#") } else { (Goal::Stalemate, "=") };
        let (stipulation, mut solved) = (plays[random.usize(..plays.len())].replace('G', sign), false);
        with_line(random, genre, turns, goal, 3, |diagram, _, _, _| {
            solved = !solve_both_ways(seed, diagram, &stipulation).is_empty();
        });
        solved
    };
    let solved = seeds.clone().filter(is_solved).count();
    assert!(solved as u64 * 4 > seeds.end, "only {solved} problems had any play");
}
