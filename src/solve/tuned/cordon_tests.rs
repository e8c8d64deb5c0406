//! Cordons must rule out what is out of reach, and nothing else. The tests of the nets also ask them about every line.

use super::samples::{self, FAIRY, Genre, successors};
use super::soundness_tests::assert_solved;
use crate::board::Board;
use crate::game::{Geometry, Horizon, Searchable, Veto};
use crate::guides::{Atlas, Cordons};
use crate::kernel::{Code, Fairy, Orthodox};
use crate::piece::{BySide, Side};
use crate::search::{Provers, Table};
use crate::stipulation::{Battle, BattleKind, Goal};
use fastrand::Rng;
use rayon::prelude::*;
use std::sync::Arc;

fn cordons(geometry: Box<Geometry>) -> Cordons {
    Cordons::new(Arc::new(Atlas::new(geometry)), true, 1 << 16)
}

/// Whether Black's goal is ruled out if White has so many moves, and Black so many.
fn is_ruled_out(men: &str, goal: Goal, left: [u16; 2]) -> bool {
    let book = samples::rulebook(&format!("Pieces {men}"), Side::White);
    let code = Code::new(&book).unwrap();
    let position = Fairy::new(&book.start, &code).unwrap().sketch().unwrap();
    cordons(code.geometry().unwrap()).rules_out(&position, goal, Horizon { left: BySide(left), finisher: Side::Black })
}

#[test]
fn what_is_out_of_reach_is_ruled_out() {
    let cases = [
        // A king gives no check, and a bishop's mate needs a filler.
        ("White Ka1 Qd5 Black Kc2", Goal::Mate, [7, 7]),
        ("White Ka1 Black Kc2 Bh5", Goal::Mate, [7, 7]),
        // The king is a step short of the edge, and the other a step short of him.
        ("White Ke3 Black Ke5 Rh8", Goal::Mate, [1, 3]),
        ("White Ke1 Black Ke5 Rh8", Goal::Mate, [0, 2]),
        // The pawn is two moves from the flight, and the rook on it would parry.
        ("White Ka8 Pa5 Black Kc8 Bh3", Goal::Mate, [1, 1]),
        ("White Ka8 Ra7 Black Kc8 Bh3", Goal::Mate, [0, 1]),
        ("White Kd4 Pa4 Black Kh8 Pa5", Goal::Stalemate, [3, 3]),
    ];
    for (men, goal, left) in cases {
        assert!(is_ruled_out(men, goal, left), "{men}");
    }
}

#[test]
fn rare_mates_are_not_ruled_out() {
    let lines = [
        ("White Ka8 Pa5 Black Kc8 Bh3", "a5a6 h3f1 a6a7 f1g2"),
        // The checker has stood still. In a double check it does not help that the queen could parry either.
        ("White Ka1 Pa2h2 Black Kc3 Bh8", "h2h3 c3c2"),
        ("White Kh1 Qg1 Black Kb8 Ba8 Re4", "e4h4"),
        // Another man's move wakes the knight.
        ("White Kh1 Sg4 Ph2 Black Kb8 Ra4 Sf2\nCondition Madrasi", "a4g4"),
        // The king castles.
        ("White Ke1 Ra1 Pb2c2d2 Black Kh8 Ra8", "e1c1 a8a1"),
        // The victim fills a flight, and the checker would return to attack his own cell.
        ("White Kg1 Rg3 Pe5h2 Black Kb1 Rf2 Se3\nCondition Circe", "g3g2 f2g2"),
        ("White Kh1 Sh2 Pf3g3 Black Ke3 Re2\nCondition Circe", "f3f4 e2h2"),
        // A Martian king checks.
        ("White Kh8 Pc5g6h6 Black Kf8\nCondition MarsCirce File", "c5c6 f8g8"),
    ];
    for (men, line) in lines {
        let plies = line.split(' ').count();
        let book = samples::rulebook(&format!("Pieces {men}"), Side::BOTH[plies % 2]);
        let (code, cell) = (Code::new(&book).unwrap(), |name: &str| Board::standard().named(name).unwrap());
        let mut end = line.split(' ').fold(Fairy::new(&book.start, &code).unwrap(), |game, mv| {
            successors(&game).into_iter().find(|step| step.0 == (cell(&mv[..2]), cell(&mv[2..]))).expect(mv).1
        });
        assert_eq!(end.reached(Goal::Mate), Ok(true), "{men}");
        assert!(!is_ruled_out(men, Goal::Mate, [plies as u16 / 2, plies.div_ceil(2) as u16]), "{men}");
    }
}

#[test]
fn stalemates_are_not_judged_where_the_rules_define_their_own() {
    let book = samples::rulebook("Pieces White Kd4 Black Kh8", Side::White);
    let (position, atlas) =
        (Orthodox::new(&book.start, &[]).unwrap().sketch().unwrap(), Arc::new(Atlas::new(Orthodox::geometry())));
    let horizon = Horizon { left: BySide([1; 2]), finisher: Side::Black };
    let verdict =
        |plain_goals| Cordons::new(Arc::clone(&atlas), plain_goals, 0).rules_out(&position, Goal::Stalemate, horizon);
    assert_eq!([true, false].map(verdict), [true, false]);
}

/// None of these is solved in fewer moves.
#[test]
fn self_play_that_wastes_no_move_is_found() {
    let problems = [
        ("White Kd2 Rd1 Sa7 Black Ka4 Rb5 Condition Maximummer", "s#4"),
        ("White Ke2 Pe3 Black Kb3 Qf5 Condition Maximummer", "s#4"),
        ("White Kf7 Bc3 Black Kd6 Rg7 Bg1 Condition Maximummer Circe", "s#4"),
        ("White Ka5 Pe6 Black Kc5 Qe3 Condition Maximummer", "s=4"),
    ];
    assert_solved(&problems);
}

#[test]
fn havens_change_no_answer() {
    let genres = [&[Genre::ORTHODOX, Genre::under("WhiteMaximummer")].repeat(20), FAIRY].concat();
    let seeds = samples::rounds(16 * genres.len() as u64);
    let is_won = |&seed: &u64| {
        let random = &mut Rng::with_seed(seed);
        let diagram = samples::diagram(random, genres[seed as usize % genres.len()], [3, 4]);
        // The men crowd round Black's king, so it is White that defends.
        let book = samples::rulebook(&diagram, Side::White);
        let code = Code::new(&book).unwrap();
        let Some((geometry, mut game)) = code.geometry().zip(Fairy::new(&book.start, &code)) else { return false };
        let kind = [BattleKind::Selfish, BattleKind::Reflex, BattleKind::SemiReflex][random.usize(..3)];
        let round = seed / genres.len() as u64 % 16;
        let battle = Battle {
            kind,
            goal: [Goal::Mate, Goal::Mate, Goal::MateOrStalemate, Goal::Stalemate][random.usize(..4)],
            parries: matches!(round, 12 | 13),
            quodlibet: round > 13 && kind != BattleKind::Reflex,
        };
        let wins = [None, Some(cordons(geometry))].map(|cordons| {
            let mut provers = Provers::new(Arc::new(Table::new(1 << 20, false)), Arc::default());
            provers.heed(|| Some(Box::new(cordons?)));
            provers.defence_fails(&mut game, battle, 3)
        });
        assert_eq!(wins[0], wins[1], "{battle:?} with seed {seed}: {diagram}");
        wins[0] == Ok(true)
    };
    let won = seeds.clone().into_par_iter().filter(is_won).count();
    assert!(200 * won as u64 > seeds.end, "only {won} battles were won");
}
