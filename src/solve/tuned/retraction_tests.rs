//! Holds the nets to lines that waste few moves. They are made backwards from a last move, in crowded positions.

use super::samples::{self, Genre, Step, successors};
use super::soundness_tests::{is_guided, manner};
use crate::board::{Cell, Cells};
use crate::game::Searchable;
use crate::kernel::Orthodox;
use crate::piece::{Kind, Side};
use crate::position::{Position, Reason};
use crate::rule::Rulebook;
use crate::stipulation::Goal;
use fastrand::Rng;

/// Guesses at a position from which a move by `side` leads to this one. Most guesses are wrong.
fn guess(random: &mut Rng, book: &Rulebook, after: &Position, side: Side) -> Option<(Position, Step<Orthodox>)> {
    let (to, mut before) = (random.choice(after.side(side).into_iter().collect::<Vec<_>>())?, after.clone());
    let span = if random.u8(..4) == 0 { 63 } else { 9 };
    let from = to.index().checked_add_signed(random.isize(-span..=span)).filter(|&from| from < 64).map(Cell::new)?;
    after.is_free(from).then(|| before.shift(to, from, Reason::Silent))?;
    if side.rank(book.board(), to) == 7 && !after.man(to).is_royal() && random.bool() {
        before.alter(from, book.army.muster(Kind::PAWN, side), Reason::Silent);
    }
    if random.u8(..12) == 0 {
        before.add(to, book.army.muster(Kind::ORTHODOX[random.usize(1..6)], !side), Reason::Silent);
    }
    before.set_turn(side);
    let men = |game: &Orthodox| game.sketch().map(|sketch| (sketch.sides, sketch.kinds));
    let mut reached = Orthodox::new(after, &[])?;
    let is_move = |step: &Step<Orthodox>| step.0 == (from, to) && men(&step.1) == men(&reached);
    let step = successors(&Orthodox::new(&before, &[])?).into_iter().find(is_move)?;
    if after.turn() != side {
        reached = step.1;
    }
    Some((before, (step.0, reached)))
}

/// Checks a line of these turns to the goal, if a random diagram has one. Returns whether nets guided it.
fn check_line(random: &mut Rng, turns: &[Side], goal: Goal) -> Option<bool> {
    let (&last, earlier) = turns.split_last()?;
    let diagram = samples::diagram(random, Genre::ORTHODOX, if goal == Goal::Mate { [7, 10] } else { [7, 4] });
    let book = samples::rulebook(&diagram, last);
    let mut position = book.start.clone();
    position.set_castling(Cells::NONE);
    let mut line = samples::line_to(random, &Orthodox::new(&position, &[])?, &[last], goal)?;
    for &side in earlier.iter().rev() {
        let (before, step) = (0..300).find_map(|_| guess(random, &book, &position, side))?;
        position = before;
        line.insert(0, step);
    }
    let (start, moves): (_, Vec<_>) = (Orthodox::new(&position, &[])?, line.iter().map(|step| step.0).collect());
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
