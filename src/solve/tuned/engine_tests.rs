//! Holds the general engine's shortcuts to their promises, under every condition.

use super::samples::{self, Genre, outcomes, successors};
use super::soundness_tests::{is_guided, manner};
use crate::conditions;
use crate::engine::{self, Engine};
use crate::game::Searchable;
use crate::piece::Side;
use crate::rule::{Promise, Rulebook};
use crate::stipulation::Goal;
use fastrand::Rng;

/// The condition of each example, with its parameters. A series of captures can have too many outcomes to list.
pub fn conditions() -> Vec<&'static str> {
    let lines = conditions::all_entries().filter_map(|entry| entry.example.lines().last());
    lines.filter_map(|line| line.strip_prefix("Condition ")).filter(|line| !line.contains("SeriesCapture")).collect()
}

/// A random diagram under a condition, unless the condition refuses it.
fn sample(random: &mut Rng, condition: &'static str, men: usize, turn: Side) -> Option<(String, Rulebook)> {
    let fairies: &[&str] = if random.u8(..3) == 0 { &["G", "N", "PA"] } else { &[] };
    let diagram = samples::diagram(random, Genre { condition, men: fairies, ..Genre::ORTHODOX }, [men, men]);
    let book = samples::try_rulebook(&diagram, turn).ok()?;
    let waits_in_check = Engine::new(&book).pass(|game| game.in_check()) != Ok(false);
    (!waits_in_check).then_some((diagram, book))
}

#[test]
fn no_finishing_move_is_dropped() {
    let (conditions, mut found) = (conditions(), 0);
    let seeds = samples::rounds(2 * conditions.len() as u64);
    for seed in seeds.clone() {
        let random = &mut Rng::with_seed(seed);
        let condition = conditions[seed as usize % conditions.len()];
        let Some((diagram, book)) = (0..5).find_map(|_| sample(random, condition, 6, Side::White)) else { continue };
        let (mut game, mut played) = (Engine::new(&book), Vec::new());
        while played.len() < 4 && book.keeps(Promise::CheckNeedsAttack) {
            let steps = successors(&game);
            for goal in [Goal::Mate, Goal::Stalemate, Goal::Check] {
                let kept = outcomes(&game, |game, out| game.finishers(goal, out).unwrap());
                let finishing: Vec<_> = steps.iter().filter(|step| step.1.clone().reached(goal) == Ok(true)).collect();
                let context = format!("{goal:?} in {diagram}\nafter {played:?}");
                for step in &finishing {
                    assert!(kept.iter().any(|other| other.1.key() == step.1.key()), "{:?}: {context}", step.0);
                }
                assert_ne!(game.finishes(goal, &mut Vec::new(), &mut None), Ok(finishing.is_empty()), "{context}");
                found += u64::from(goal != Goal::Check) * finishing.len() as u64;
            }
            let Some((ends, next)) = random.choice(steps) else { break };
            played.push(ends);
            game = next;
        }
    }
    assert!(found > seeds.end / 8, "only {found} moves mated or stalemated");
}

#[test]
fn nets_keep_every_line_played_in_the_engine() {
    let has_geometry = |condition: &&'static str| {
        let random = &mut Rng::with_seed(0);
        (0..6)
            .filter_map(|_| sample(random, condition, 3, Side::White))
            .any(|(_, book)| engine::geometry(&book).is_some())
    };
    let conditions: Vec<&str> = conditions().into_iter().filter(has_geometry).collect();
    let (seeds, mut guided) = (samples::rounds(2 * conditions.len() as u64), 0);
    for seed in seeds.clone() {
        let random = &mut Rng::with_seed(seed);
        let (condition, plies) = (conditions[seed as usize % conditions.len()], random.usize(3..6));
        let (turns, ..) = manner(random, plies);
        for _ in 0..40 {
            let Some((diagram, book)) = sample(random, condition, 5, turns[0]) else { continue };
            let Some(geometry) = engine::geometry(&book) else { continue };
            let goal = if book.keeps(Promise::PlainGoals) && random.bool() { Goal::Stalemate } else { Goal::Mate };
            let start = Engine::new(&book);
            let Some(line) = (0..6).find_map(|_| samples::line_to(random, &start, &turns, goal)) else { continue };
            let moves: Vec<_> = line.iter().map(|step| step.0).collect();
            let context = format!("{diagram}\n{goal:?} {turns:?} {moves:?}");
            guided += u64::from(is_guided((geometry, goal), start, &line, &turns, &context));
            break;
        }
    }
    assert!(8 * guided > seeds.end, "only {guided} of {seeds:?} were guided");
}
