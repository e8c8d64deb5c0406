//! Holds the bounds of help play to lines that waste few moves. They are made backwards from the end, in crowded positions.

use super::samples::{self, Genre, Step, mutate, successors};
use super::soundness_tests::{is_guided, manner};
use crate::board::{Board, Cell, Cells};
use crate::game::{Horizon, Searchable};
use crate::kernel::{Code, Fairy, Orthodox};
use crate::piece::{BySide, Kind, Side};
use crate::position::{Position, Reason};
use crate::rule::Rulebook;
use crate::stipulation::Goal;
use fastrand::Rng;
use rayon::prelude::*;
use std::time::Duration;

/// Guesses at a position from which a move by `side` leads to this one. Most guesses are wrong. One in so many is a capture.
fn guess<G: Searchable>(
    random: &mut Rng,
    (book, copy): (&Rulebook, &impl Fn(&Position) -> Option<G>),
    (after, side): (&Position, Side),
    captures: u8,
) -> Option<(Position, Step<G>)> {
    let (to, mut before) = (random.choice(after.side(side).into_iter().collect::<Vec<_>>())?, after.clone());
    let span = if random.u8(..4) == 0 { 63 } else { 9 };
    let from = to.index().checked_add_signed(random.isize(-span..=span)).filter(|&from| from < 64).map(Cell::new)?;
    after.is_free(from).then(|| before.shift(to, from, Reason::Silent))?;
    if side.rank(book.board(), to) == 7 && !after.man(to).is_royal() && random.bool() {
        before.alter(from, book.army.muster(Kind::PAWN, side), Reason::Silent);
    }
    if random.u8(..captures) == 0 {
        let kind = *random.choice(book.promotions.iter().chain(&[Kind::PAWN]).collect::<Vec<_>>())?;
        before.add(to, book.army.muster(kind, !side), Reason::Silent);
    }
    before.set_turn(side);
    let men = |game: &G| game.sketch().map(|sketch| (sketch.sides, sketch.kinds));
    let mut reached = copy(after)?;
    let is_move = |step: &Step<G>| step.0 == (from, to) && men(&step.1) == men(&reached);
    let step = successors(&copy(&before)?).into_iter().find(is_move)?;
    if after.turn() != side {
        reached = step.1;
    }
    Some((before, (step.0, reached)))
}

/// Checks a line of these turns to the goal, if a random diagram has one. Returns whether nets guided it.
fn check_line(random: &mut Rng, turns: &[Side], goal: Goal) -> Option<bool> {
    let (&last, earlier) = turns.split_last()?;
    let diagram = samples::diagram(random, Genre::ORTHODOX, if goal == Goal::Mate { [7, 10] } else { [7, 4] });
    let (book, copy) = (samples::rulebook(&diagram, last), |position: &Position| Orthodox::new(position, &[]));
    let mut position = book.start.clone();
    position.set_castling(Cells::NONE);
    let mut line = samples::line_to(random, &copy(&position)?, &[last], goal)?;
    for &side in earlier.iter().rev() {
        let (before, step) = (0..300).find_map(|_| guess(random, (&book, &copy), (&position, side), 12))?;
        position = before;
        line.insert(0, step);
    }
    let (start, moves): (_, Vec<_>) = (copy(&position)?, line.iter().map(|step| step.0).collect());
    let context = format!("{diagram}\nretracted, {goal:?} {turns:?} {moves:?}");
    Some(is_guided((Orthodox::geometry(), goal), start, &line, turns, &context))
}

#[test]
fn nets_keep_every_retracted_line() {
    let seeds = samples::rounds(300);
    let is_guided = |&seed: &u64| {
        let random = &mut Rng::with_seed(seed);
        let (plies, goal) = (random.usize(4..7), if seed % 8 == 0 { Goal::Stalemate } else { Goal::Mate });
        let (turns, ..) = manner(random, plies);
        (0..200).find_map(|_| check_line(random, &turns, goal)) == Some(true)
    };
    let guided = seeds.clone().filter(is_guided).count();
    assert!(2 * guided as u64 > seeds.end, "only {guided} lines were guided");
}

/// Changes a position man by man until Black is stalemated, with no fewer men.
fn bred_stalemate(random: &mut Rng, book: &Rulebook, code: &Code) -> Option<Position> {
    let (mut position, mut least) = (book.start.clone(), usize::MAX);
    position.set_castling(Cells::NONE);
    for _ in 0..3000 {
        let mut next = position.clone();
        let is_changed = mutate(random, book, &mut next).is_some();
        let has_men = next.side(Side::Black).len() >= book.start.side(Side::Black).len();
        let Some(mut game) = Fairy::new(&next, code).filter(|_| is_changed && has_men) else { continue };
        let moves = successors(&game).len() + if game.in_check() == Ok(true) { 9 } else { 0 };
        if moves == 0 {
            return Some(next);
        } else if moves <= least {
            (position, least) = (next, moves);
        }
    }
    None
}

/// Takes moves back from a stalemate, of which each must leave it within reach. Returns how often one move fewer did not.
fn check_stalemate(random: &mut Rng, (book, code): (&Rulebook, &Code), mut position: Position, seed: u64) -> usize {
    let (plies, copy) = (random.usize(2..7), |position: &Position| Fairy::new(position, code));
    let (mut turns, ..) = manner(random, plies);
    let goal = if random.u8(..4) == 0 { Goal::AutoStalemate } else { Goal::Stalemate };
    if goal == Goal::AutoStalemate {
        turns.iter_mut().for_each(|turn| *turn = !*turn);
    }
    let (mut horizon, mut tight) = (Horizon { left: BySide::default(), finisher: turns[plies - 1] }, 0);
    for &side in turns.iter().rev() {
        let Some((before, _)) = (0..300).find_map(|_| guess(random, (book, &copy), (&position, side), 3)) else {
            break;
        };
        let may_reach = |horizon| copy(&before).unwrap().may_reach(goal, horizon, Duration::from_millis(1));
        tight += usize::from(horizon.left[horizon.finisher] > 0 && !may_reach(horizon));
        horizon.left[side] += 1;
        let men = || before.men().map(|(cell, man)| (man.owner, man.kind, book.board().name(cell))).collect::<Vec<_>>();
        assert!(may_reach(horizon), "{goal:?} is out of {horizon:?} with seed {seed}, {side:?} to move: {:?}", men());
        position = before;
    }
    tight
}

#[test]
fn every_retracted_stalemate_is_within_reach() {
    let genres = [
        Genre::with_men(&["G", "P"]),
        Genre::with_men(&["G", "N"]),
        Genre::with_men(&["LE", "LI"]),
        Genre::with_men(&["PA", "MA"]),
        Genre::with_men(&["EQ", "CA"]),
        Genre::with_men(&["RO", "CG"]),
        Genre { holes: true, ..Genre::with_men(&["G"]) },
        Genre { kingless: true, ..Genre::with_men(&["KA"]) },
        Genre { men: &["G"], ..Genre::under("GridChess") },
        Genre { men: &["G", "P"], ..Genre::under("BlackMaximummer") },
    ];
    let seeds = samples::rounds(200);
    let tight = |seed: u64| {
        let random = &mut Rng::with_seed(seed);
        let diagram = samples::diagram(random, genres[seed as usize % genres.len()], [6, 7]);
        let book = samples::rulebook(&diagram, Side::Black);
        let code = Code::new(&book).expect("the kernel covers the genre");
        let Some(end) = bred_stalemate(random, &book, &code) else { return 0 };
        (0..10).map(|_| check_stalemate(random, (&book, &code), end.clone(), seed)).sum()
    };
    let tight: usize = seeds.clone().into_par_iter().map(tight).sum();
    assert!(tight as u64 > seeds.end, "only {tight} moves were needed");
}

#[test]
fn rare_stalemates_are_within_reach() {
    let lines = [
        // The knight takes a man who has moved, and goes on. In the second line that removes a hurdle of its own side.
        ("White Sc3 Black Kh7 Sd2\nCondition Hole g6g7g8h6", "d2e4 c3e4 h7h8 e4g5"),
        ("White Sc3 Pe4 Black Kh7 Ge1 Sd2\nCondition Hole g6g7g8h6", "d2e4 c3e4 h7h8 e4g5"),
        // The pawn is taken on a cell to which it cannot move.
        ("White Sb4b6c5 Pb5h6 Black Kh8 Pa7\nCondition MonochromChess", "a7a5 b5a6"),
    ];
    for (men, line) in lines {
        let book = samples::rulebook(&format!("Pieces {men}\nOption NoWk"), Side::Black);
        let (code, cell) = (Code::new(&book).unwrap(), |name: &str| Board::standard().named(name).unwrap());
        let start = Fairy::new(&book.start, &code).unwrap();
        let mut end = line.split(' ').fold(start, |game, mv| {
            successors(&game).into_iter().find(|step| step.0 == (cell(&mv[..2]), cell(&mv[2..]))).expect(mv).1
        });
        assert_eq!(end.reached(Goal::Stalemate), Ok(true), "{men}");
        let horizon = Horizon { left: BySide([line.split(' ').count() as u16 / 2; 2]), finisher: Side::White };
        assert!(start.may_reach(Goal::Stalemate, horizon, Duration::from_secs(1)), "{men}");
    }
}

/// 1.a5 a4 stops both pawns, and a move of Black's alone stops neither.
#[test]
fn a_double_stalemate_is_within_reach_if_both_sides_can_be_stopped() {
    let men = "Pieces White Kc1 Pa2 Gh3 Black Kh8 Pa7\nCondition Hole b1b2c2d1d2g7g8h7";
    let book = samples::rulebook(men, Side::Black);
    let code = Code::new(&book).unwrap();
    let may_reach = |left: [u16; 2]| {
        let horizon = Horizon { left: BySide(left), finisher: Side::White };
        Fairy::new(&book.start, &code).unwrap().may_reach(Goal::DoubleStalemate, horizon, Duration::from_secs(1))
    };
    assert_eq!([[1, 1], [2, 2], [0, 1]].map(may_reach), [true, true, false]);
}
