//! Play that the provers settle under a flag, or of which they see only a likeness.

use super::samples::{self, FAIRY, Genre};
use super::soundness_tests::{assert_solved, solve_both_ways};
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

#[test]
fn what_random_play_seldom_shows_is_kept() {
    assert_solved(&[
        // A quiet move that would not do in a twomover, and a zugzwang before the series is over.
        ("White Kd3 Qf4 Rh1 Black Ke8 Bg6 Pe6f3", "pser-#3"),
        ("White Kh1 Pg2a3 Black Kd8 Ph2g3a6", "pser-s=3"),
        // The side that makes the series has one more move, and that is the last.
        ("White Ka1 Qf4 Black Ka8 Qh4", "ser-hs=3"),
        ("White Ka8 Qb4 Pe7 Black Ka1 Qb1", "ser-hs=3"),
        ("White Kg8 Rf8 Re4 Black Ka2", "sx2 Option Quodlibet Variations"),
        ("White Ke1 Qh3 Pe2 Black Kg1 Bb8 Pd4", "r!#2"),
        ("White Ka1 Ph3h4c7 Black Kh5 Qc2 Sb8", "pser-#3 Option Threat 1"),
        ("White Ke1 Qf6 Bd1 Black Ka8", "s#3 Option Quodlibet Threat 1"),
    ]);
}
