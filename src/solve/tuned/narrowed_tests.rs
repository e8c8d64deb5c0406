//! The provers against `--plain`, under the options that narrow a battle.

use super::samples::{self, FAIRY, Genre};
use crate::problem::Twin;
use crate::solve::twin::{self, Settings};
use fastrand::Rng;

/// Some of the options, with values that bear on short play.
pub fn options(random: &mut Rng) -> String {
    let all = [
        format!("NonTrivial {} {}", random.u8(..4), random.u8(..3) / 2),
        format!("Threat {}", [0, 1, 1, 1, 2, 2][random.usize(..6)]),
        format!("MaxFlightsquares {}", random.u8(..4)),
        "KeepMatingPiece".to_owned(),
    ];
    let first = random.usize(..3);
    let chosen = all.into_iter().enumerate().filter(|&(index, _)| index == first || random.u8(..4) == 0);
    chosen.map(|(_, option)| format!("\nOption {option}")).collect()
}

fn answer(twin: &Twin, plain: bool) -> String {
    format!("{:?}", twin::solve(twin, &Settings { plain, memory: 1 << 20, ..Settings::default() }).map(|it| it.halves))
}

/// Compares the answers to a problem that has a solution under the looser options. Returns whether the tighter
/// ones take some of its play, but not all.
fn compare(random: &mut Rng, stipulation: &str, men: [usize; 2], [looser, options]: [&str; 2]) -> bool {
    let genre = if random.bool() { Genre::ORTHODOX } else { FAIRY[random.usize(..FAIRY.len())] };
    let solved = |diagram: String| {
        let whole = answer(&samples::twin(&format!("{diagram}{looser}"), stipulation), false);
        whole.contains("Key").then_some((diagram, whole))
    };
    let Some((diagram, whole)) = (0..10).find_map(|_| solved(samples::diagram(random, genre, men))) else {
        return false;
    };
    let is_narrowed = |answer: String| answer.contains("Key") && answer != whole;
    for listing in ["", "\nOption Variations Try"].into_iter().take(if stipulation.ends_with('3') { 2 } else { 1 }) {
        let diagram = format!("{diagram}{options}{listing}");
        let twin = samples::twin(&diagram, stipulation);
        assert!(answer(&twin, false) == answer(&twin, true), "{diagram}\nStipulation {stipulation}");
    }
    is_narrowed(answer(&samples::twin(&format!("{diagram}{options}"), stipulation), false))
}

#[test]
fn narrowed_play_has_the_solutions_of_the_plain_search() {
    let stipulations = ["#3", "#4", "=3", "s+3", "s+4", "r+3", "semi-r+3", "x3", "x4", "sx3", "sx4"];
    let seeds = samples::rounds(110);
    let narrowed = seeds.clone().filter(|&seed| {
        let (random, stipulation) = (&mut Rng::with_seed(seed), stipulations[seed as usize % stipulations.len()]);
        let options = options(random);
        compare(random, stipulation, if stipulation.ends_with('4') { [3, 1] } else { [4, 2] }, ["", &options])
    });
    let narrowed = narrowed.count() as u64;
    assert!(10 * narrowed > seeds.end, "the options narrowed only {narrowed} problems");
}

/// Long play is where a failure is carried over to greater lengths.
#[test]
fn long_forcing_play_has_the_solutions_of_the_plain_search() {
    let stipulations = ["#5", "s+5", "=5", "sx5"];
    let seeds = samples::rounds(60);
    let narrowed = seeds.clone().filter(|&seed| {
        let (random, stipulation) = (&mut Rng::with_seed(seed), stipulations[seed as usize % stipulations.len()]);
        let flights = if random.bool() { "" } else { " MaxFlightsquares 1" };
        let options = format!("\nOption NonTrivial {} 0{flights}", random.u8(..3));
        compare(random, stipulation, [3, 2], ["\nOption NonTrivial 3 0", &options])
    });
    let narrowed = narrowed.count() as u64;
    assert!(10 * narrowed > seeds.end, "the options narrowed only {narrowed} problems");
}
