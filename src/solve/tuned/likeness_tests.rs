//! Play that the provers settle under a flag, or of which they see only a likeness.

use super::samples::{self, FAIRY, Genre};
use super::soundness_tests::solve_both_ways;
use fastrand::Rng;
use rayon::prelude::*;

/// Each kind has a `?` in place of the goal.
fn assert_plain_solutions(kinds: &[&str], goals: &[&str]) {
    for kind in kinds {
        let is_solved = |&seed: &u64| {
            let random = &mut Rng::with_seed(seed);
            let genre = if seed % 3 > 0 { Genre::ORTHODOX } else { FAIRY[random.usize(..FAIRY.len())] };
            let diagram = samples::diagram(random, genre, [3, 2]);
            let option = ["", "Variations", "HalfDuplex Variations", "Try SetPlay"][random.usize(..4)];
            let stipulation = kind.replace('?', goals[random.usize(..goals.len())]);
            !solve_both_ways(seed, &format!("{diagram}\nOption NoBoard {option}"), &stipulation).is_empty()
        };
        assert!(samples::rounds(200).into_par_iter().filter(is_solved).count() > 0, "no {kind} had any play");
    }
}

/// Of these the last are easy to reach, so that there is play.
const GOALS: [&str; 6] = ["#", "=", "#=", "+", "x", "c81"];

#[test]
fn parry_series_have_the_solutions_of_the_plain_search() {
    assert_plain_solutions(&["pser-?3", "pser-s?3", "pser-r?3", "exact-pser-?3"], &GOALS);
}

#[test]
fn help_self_series_have_the_solutions_of_the_plain_search() {
    assert_plain_solutions(&["ser-hs?2", "pser-hs?2"], &GOALS);
}

#[test]
fn exact_battles_have_the_solutions_of_the_plain_search() {
    assert_plain_solutions(&["exact-?2", "exact-s?2", "exact-r?2"], &GOALS);
}

#[test]
fn play_under_quodlibet_has_the_solutions_of_the_plain_search() {
    assert_plain_solutions(&["s?2 Option Quodlibet", "semi-r?2 Option Quodlibet"], &GOALS);
}

#[test]
fn play_that_the_wrong_side_may_end_has_the_solutions_of_the_plain_search() {
    let kinds = ["?2 Option GoalIsEnd", "s?2 Option GoalIsEnd", "h?1.5 Option GoalIsEnd", "ser-s?3 Option GoalIsEnd"];
    assert_plain_solutions(&kinds, &GOALS);
}

#[test]
fn battles_that_end_in_self_check_have_the_solutions_of_the_plain_search() {
    assert_plain_solutions(&["?2", "r?2", "pser-?3"], &["!#", "!#", "!#", "##"]);
}
