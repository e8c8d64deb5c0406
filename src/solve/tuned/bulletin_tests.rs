//! What is printed while a search goes on cannot be taken back, so it must begin the final text.

use std::sync::Arc;

use fastrand::Rng;

use super::samples::{self, Genre};
use crate::language::Language;
use crate::report::notation::Notation;
use crate::report::play;
use crate::search::Bulletin;
use crate::solution::Solution;
use crate::solve::twin::{self, Settings};

#[test]
fn each_posting_begins_the_next_and_the_solution() {
    let plays = ["x2", "+2", "#2", "sx2", "r+2", "hx2", "ser-+3", "ser-sx3", "pser-x3", "reci-hx2", "1->ser-x2"];
    let options = ["MoveNumbers", "Variations", "Try", "SetPlay", "Duplex", "PostKeyPlay", "MaxSolutions 3"];
    let (seeds, mut with_play) = (samples::rounds(150), 0);
    for seed in seeds.clone() {
        let random = &mut Rng::with_seed(seed);
        let chosen: Vec<&str> = options.into_iter().filter(|_| random.u8(..3) == 0).collect();
        let diagram = samples::diagram(random, Genre::ORTHODOX, [2, 2]) + "\nOption NoBoard " + &chosen.join(" ");
        let (stipulation, bulletin) = (plays[seed as usize % plays.len()], Arc::<Bulletin>::default());
        let twin = samples::twin(&diagram, stipulation);
        let settings = Settings { memory: 1 << 20, bulletin: Some(Arc::clone(&bulletin)), ..Settings::default() };
        let Ok(solution) = twin::solve(&twin, &settings) else { continue };
        let text = |solution: &Solution| {
            let mut text = String::new();
            play::write(&mut text, solution, Notation { army: &twin.army, language: Language::English });
            text
        };
        let texts: Vec<String> = bulletin.history().iter().chain([&solution]).map(text).collect();
        for pair in texts.windows(2) {
            assert!(pair[1].starts_with(&pair[0]), "{stipulation}\n{diagram}\n{}\nthen\n{}", pair[0], pair[1]);
        }
        with_play += u64::from(texts.iter().rev().nth(1).is_some_and(|posted| posted.contains("1.")));
    }
    assert!(4 * with_play > seeds.end - seeds.start, "only {with_play} posted any play");
}

#[test]
fn a_half_with_many_lines_is_never_posted() {
    let halves_posted = |stipulation| {
        let bulletin = Arc::<Bulletin>::default();
        let twin = samples::twin("Pieces White Ke1 Ra2 Black Ke8 Pb7 Option Duplex", stipulation);
        twin::solve(&twin, &Settings { memory: 1 << 20, bulletin: Some(Arc::clone(&bulletin)), ..Settings::default() })
            .unwrap();
        bulletin.history().iter().map(|solution| solution.halves.len()).max()
    };
    assert_eq!([halves_posted("h~1"), halves_posted("exact-h+3")], [Some(2), Some(1)]);
}
