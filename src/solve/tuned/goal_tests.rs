//! The kernels under goals other than mate: they must judge a move as the engine does, and sift none out that serves.

use super::kernel_tests::{keeps, reaches};
use super::samples::{self, FAIRY, Genre, Step, outcomes, successors};
use crate::board::Cell;
use crate::engine::Engine;
use crate::game::Searchable;
use crate::kernel::{Code, Fairy, Orthodox};
use crate::piece::Side;
use crate::position::Position;
use crate::stipulation::Goal::{self, *};
use fastrand::Rng;
use hashbrown::HashMap;

const DEEDS: [Goal; 5] = [Capture, WinPiece, EnPassant, Castling, Chess81];
const STANDINGS: [Goal; 5] = [Check, Stalemate, MateOrStalemate, DoubleStalemate, AutoStalemate];

/// By goal and sifter: how many moves had to be kept.
type Found = HashMap<(&'static str, &'static str), usize>;

/// Each move, with the goals that it reaches.
fn verdicts<G: Searchable>(game: &G, goals: &[Goal]) -> Vec<((Cell, Cell), Vec<bool>)> {
    let judge = |(ends, mut next): Step<G>| (ends, goals.iter().map(|&it| next.reached(it) == Ok(true)).collect());
    let mut verdicts: Vec<_> = successors(game).into_iter().map(judge).collect();
    verdicts.sort();
    verdicts
}

fn check_sifters<K: Searchable>(kernel: &K, goals: &[Goal], found: &mut Found, context: &str) {
    let steps = successors(kernel);
    let replies: HashMap<u128, Vec<Step<K>>> = steps.iter().map(|step| (step.1.key(), successors(&step.1))).collect();
    for &goal in goals {
        let context = &format!("{context} for {goal}");
        let answers = |step: &Step<K>| replies[&step.1.key()].iter().map(move |reply| reaches(&reply.1, goal));
        let mut check = |name, sifter: fn(&mut K, Goal, &mut Vec<K::Move>) -> _, test: &dyn Fn(&Step<K>) -> bool| {
            let kept = outcomes(kernel, |game, out| assert_eq!(sifter(game, goal, out), Ok(())));
            let count = keeps(&steps, kept, test, context);
            *found.entry((goal.symbol(), name)).or_default() += count;
            count
        };
        let finishing = check("finishers", K::finishers, &|step| reaches(&step.1, goal));
        assert_eq!(kernel.clone().finishes(goal, &mut Vec::new(), &mut None), Ok(finishing > 0), "{context}");
        check("enablers", K::enablers, &|step| answers(step).any(|it| it));
        check("forcers", K::forcers, &|step| answers(step).len() > 0 && answers(step).all(|it| it));
    }
}

/// Checks each position of a random game.
fn check_game<K: Searchable>(
    random: &mut Rng,
    mut engine: Engine,
    copy: impl Fn(&Position) -> Option<K>,
    knows: impl Fn(Goal) -> bool,
    found: &mut Found,
    diagram: &str,
) {
    let mut played = Vec::new();
    while let Some(kernel) = copy(engine.position()).filter(|_| played.len() < 6) {
        let context = format!("{diagram}\nafter {played:?} with {:?} to move", kernel.turn());
        let Some((ends, next)) = samples::likely_step(random, &engine, successors(&engine)) else { return };
        // A castling rook does not count, and a capturer may end elsewhere than he captures.
        let arrivals = (next.position().filled() - engine.position().filled()) | ends.1.into();
        let deeds: Vec<_> = DEEDS.into_iter().chain(arrivals.into_iter().map(Target)).filter(|&it| knows(it)).collect();
        assert_eq!(verdicts(&kernel, &deeds), verdicts(&engine, &deeds), "{deeds:?} in {context}");
        check_sifters(&kernel, &[&deeds[..], &STANDINGS].concat(), found, &context);
        played.push(ends);
        engine = next;
    }
}

fn assert_found(found: &Found, sifter: &'static str, goals: &[Goal]) {
    for goal in goals {
        assert!(found[&(goal.symbol(), sifter)] > 0, "no case of {sifter} for {goal}");
    }
}

#[test]
fn the_orthodox_kernel_knows_the_other_goals() {
    let mut found = Found::new();
    for seed in samples::rounds(300) {
        let random = &mut Rng::with_seed(seed);
        let most = [random.usize(1..9), random.usize(..4)];
        let diagram = samples::diagram(random, Genre { men: &["P"], ..Genre::ORTHODOX }, most);
        let book = samples::rulebook(&diagram, Side::BOTH[seed as usize % 2]);
        check_game(random, Engine::new(&book), |it| Orthodox::new(it, &[]), Orthodox::knows, &mut found, &diagram);
    }
    assert_found(&found, "enablers", &DEEDS);
    assert_found(&found, "forcers", &[Capture, Chess81, Check]);
}

#[test]
fn each_rare_way_to_another_goal_is_kept() {
    use Side::{Black, White};
    let cases = [
        // The king steps on the line of a battery, or a move leaves him only steps that fire it.
        ("White Kf4 Rh5 Re6 Black Kb7 Ba8", White, "forcers", Check),
        ("White Kf6 Bh1 Be5 Se3 Pf2f5 Black Kh8 Rh4", Black, "forcers", Check),
        ("White Kg8 Bh7 Sb7 Pe4a6g6 Black Ka8", White, "forcers", Capture),
        // After 1.a4 White is stalemated already.
        ("White Kh1 Pg2a3 Black Kd8 Ph2g3a5", White, "forcers", Stalemate),
        // The mover ends in a corner, pinned, or blocked.
        ("White Kg1 Black Ke3 Qf2", White, "finishers", AutoStalemate),
        ("White Ke1 Qh1 Qg6 Qf8 Ph2a5 Black Kh8 Bh7", Black, "finishers", AutoStalemate),
        ("White Ka3 Ba2 Bf5 Black Ka1 Pa5", Black, "finishers", AutoStalemate),
    ];
    for (men, turn, sifter, goal) in cases {
        let (book, mut found) = (samples::rulebook(&format!("Pieces {men}"), turn), Found::new());
        check_sifters(&Orthodox::new(&book.start, &[]).expect(men), &[goal], &mut found, men);
        assert!(found[&(goal.symbol(), sifter)] > 0, "{men}");
    }
}

#[test]
fn the_fairy_kernel_knows_the_other_goals() {
    let mut found = Found::new();
    for seed in samples::rounds(2 * FAIRY.len() as u64) {
        let random = &mut Rng::with_seed(seed);
        let diagram = samples::diagram(random, FAIRY[seed as usize % FAIRY.len()], [5, 5]);
        let book = samples::rulebook(&diagram, Side::BOTH[random.usize(..2)]);
        let code = Code::new(&book).expect("the kernel covers the genre");
        let (copy, knows) = (|it: &Position| Fairy::new(it, &code), |goal| Fairy::knows(&code, goal));
        check_game(random, Engine::new(&book), copy, knows, &mut found, &diagram);
    }
    assert_found(&found, "finishers", &DEEDS);
}
