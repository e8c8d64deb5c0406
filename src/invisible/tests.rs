//! Plays random games beside a referee who keeps every single world.

use super::event::Move;
use super::{Invisible, castling::throne};
use crate::board::Cell;
use crate::board::bits::{RANK_1, RANK_8, bit, each};
use crate::game::{Flow, Game};
use crate::piece::{Army, Attrs, Kind, Piece, Side};
use crate::position::{Position, Reason};
use crate::rule::{Guard, Referee, Rulebook, Setup, Tag};
use crate::stipulation::Goal;
use fastrand::Rng;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// Worlds by their keys.
type Worlds = BTreeMap<u128, Position>;

/// The worlds that remain, and the cells of the men that are visible in them.
#[derive(Default)]
struct Knowledge {
    worlds: Worlds,
    seen: u64,
}

impl Knowledge {
    fn reveal(&mut self) {
        let Some(first) = self.worlds.values().next() else { return };
        let looks = |world: &Position, cell| world.at(cell).map(|man| (man.kind, man.owner));
        let is_certain = |cell| self.worlds.values().all(|world| looks(world, cell) == looks(first, cell));
        self.seen =
            first.men().filter(|&(cell, _)| is_certain(cell)).fold(0, |seen, (cell, _)| seen | bit(cell.index()));
    }

    /// What is known after each move that an onlooker can see.
    fn sequels(&self, book: &Rulebook) -> HashMap<Move, Knowledge> {
        let (mut sequels, mut referee) = (HashMap::<Move, Knowledge>::new(), Referee::new(book));
        for world in self.worlds.values() {
            referee.position = world.clone();
            let mut moves = Vec::new();
            referee.generate(&mut moves);
            for mv in &moves {
                referee.any_outcome(mv, Guard::Safe, |after| {
                    let worlds = &mut sequels.entry(self.sight(mv, &after.position)).or_default().worlds;
                    worlds.entry(after.position.key()).or_insert_with(|| after.position.clone()).forget_history();
                    false
                });
            }
        }
        sequels
    }

    fn sight(&self, mv: &crate::rule::Move, after: &Position) -> Move {
        let is_seen = |cell: &Cell| self.seen & bit(cell.index()) != 0;
        let (from, to, victim) = (mv.from.index(), mv.to.index(), mv.victim.filter(is_seen));
        match mv.tag {
            Tag::Castling(rook, _) if is_seen(&rook) || is_seen(&mv.from) => Move::Castling { corner: rook.index() },
            _ if !is_seen(&mv.from) => Move::Unseen { victim: victim.map(Cell::index) },
            Tag::EnPassant if victim.is_some() => Move::EnPassant { from, to },
            _ => Move::Seen { from, to, kind: after.man(mv.to).kind },
        }
    }
}

fn first_worlds(book: &Rulebook, holes: u64, count: usize) -> Worlds {
    let mut start = book.start.clone();
    each(holes).for_each(|cell| start.toggle_hole(Cell::new(cell)));
    let kingless = Side::BOTH.into_iter().filter(|&side| start.king(side).is_none());
    let mut ghosts: Vec<Vec<Piece>> =
        kingless.map(|side| vec![Piece::new(Kind::KING, side).with(Attrs::ROYAL)]).collect();
    let others =
        Side::BOTH.into_iter().flat_map(|side| Kind::ORTHODOX[1..].iter().map(move |&kind| Piece::new(kind, side)));
    ghosts.resize(count, others.collect());
    let mut worlds = vec![start];
    for men in ghosts {
        for world in std::mem::take(&mut worlds) {
            for cell in (0..64).map(Cell::new).filter(|&cell| world.is_free(cell)) {
                for &man in
                    men.iter().filter(|man| man.kind != Kind::PAWN || bit(cell.index()) & (RANK_1 | RANK_8) == 0)
                {
                    let mut world = world.clone();
                    world.add(cell, man, Reason::Silent);
                    worlds.push(world);
                }
            }
        }
    }
    let mut referee = Referee::new(book);
    let legal = |mut world: Position| {
        world.set_castling(book.castlings.iter().flat_map(|castling| castling.homes_filled(&world)).collect());
        world.forget_history();
        referee.position = world.clone();
        (!referee.in_check(!world.turn())).then(|| (world.key(), world))
    };
    worlds.into_iter().filter_map(legal).collect()
}

/// Compares what is seen, the goals and the legal moves, here and along one line of play.
fn compare(game: &mut Invisible, book: &Rulebook, known: Knowledge, left: usize, rng: &mut Rng) {
    let context =
        format!("{:?} and then {:?}", book.start.men().collect::<Vec<_>>(), game.history.events().collect::<Vec<_>>());
    assert_eq!(game.men().fold(0, |seen, (cell, _)| seen | bit(cell.index())), known.seen, "{context}");
    let mut referee = Referee::new(book);
    for goal in [Goal::Mate, Goal::Stalemate, Goal::Check] {
        let expected = known.worlds.values().all(|world| {
            referee.position = world.clone();
            if goal == Goal::Check { referee.in_check(world.turn()) } else { referee.has_ended(goal == Goal::Mate) }
        });
        assert_eq!(game.reached(goal), Ok(expected), "{goal} in {context}");
    }
    if left == 0 {
        return;
    }
    let (mut sequels, mut moves) = (known.sequels(book), Vec::new());
    game.moves(&mut moves).unwrap();
    moves.retain(|&mv| game.play(mv, |_| Ok(Flow::Stop)) == Ok(Flow::Stop));
    assert_eq!(moves.iter().find(|mv| !sequels.contains_key(mv)), None, "illegal in {context}");
    assert_eq!(sequels.keys().find(|mv| !moves.contains(mv)), None, "missing in {context}");
    // Moves that leave few worlds teach the most, and so do those of invisible men.
    let mut pick = || rng.choice(moves.iter().copied());
    let picks = [pick(), pick(), pick()].into_iter().flatten();
    let rarest = picks.min_by_key(|mv| sequels[mv].worlds.len());
    let unseen = Some(Move::Unseen { victim: None }).filter(|mv| moves.contains(mv) && rng.u8(..3) == 0);
    if let Some(mv) = unseen.or(rarest) {
        let mut next = sequels.remove(&mv);
        let visit = |game: &mut Invisible| {
            let mut known = next.take().expect("a move has one outcome");
            known.reveal();
            compare(game, book, known, left - 1, rng);
            Ok(Flow::Continue)
        };
        game.play(mv, visit).unwrap();
    }
}

/// Up to six men on some of these cells, with kings and rooks often at home.
fn random_men(cells: u64, rng: &mut Rng) -> Vec<(Cell, Piece)> {
    let mut men = BTreeMap::new();
    for index in (0..rng.usize(3..7)).rev() {
        let side = Side::BOTH[index % 2];
        let kind =
            if index < 2 && rng.u8(..5) > 0 { Kind::KING } else { Kind::ORTHODOX[[1, 1, 2, 3, 4, 5][rng.usize(..6)]] };
        let places = match kind {
            Kind::KING if rng.bool() && cells & bit(throne(side)) != 0 => bit(throne(side)),
            Kind::ROOK if rng.bool() => bit(7),
            Kind::PAWN => cells & !(RANK_1 | RANK_8),
            _ => cells,
        };
        men.insert(Cell::new(rng.choice(each(places).collect::<Vec<_>>()).unwrap()), Piece::new(kind, side));
    }
    men.into_iter().collect()
}

/// Random games with `count` invisible men on a board that has only these cells.
fn random_games(cells: u64, count: usize, games: u64) {
    for seed in crate::solve::rounds(games) {
        let mut rng = Rng::with_seed(seed);
        let men = random_men(cells, &mut rng);
        let setup = Setup { turn: Side::BOTH[rng.usize(..2)], ..Setup::new(Army::standard().clone(), men) };
        let book = Rulebook::new(&setup, Vec::new()).unwrap();
        let kingless = Side::BOTH.into_iter().filter(|&side| book.start.king(side).is_none()).count();
        let worlds = if kingless > count { Worlds::new() } else { first_worlds(&book, !cells, count) };
        // With little memory most worlds are worked out anew for each question.
        let memory = if seed % 4 == 0 { 1 << 10 } else { 1 << 24 };
        let game = Invisible::new(&setup, !cells, count, memory, Arc::default());
        assert_eq!(game.is_ok(), !worlds.is_empty(), "seed {seed}");
        if let Ok(mut game) = game {
            compare(&mut game, &book, Knowledge { worlds, seen: book.start.filled().words()[0] }, 6, &mut rng);
        }
    }
}

#[test]
fn one_invisible_man_on_the_whole_board() {
    random_games(!0, 1, 25);
}

#[test]
fn one_invisible_man_on_two_files() {
    random_games(0xC0C0_C0C0_C0C0_C0C0, 1, 100);
}

#[test]
fn two_invisible_men_in_a_corner() {
    random_games(0x0000_00C0_C0C0_E0F0, 2, 8);
}

#[test]
fn three_invisible_men_on_nine_cells() {
    random_games(0x0000_0000_00C0_E0F0, 3, 3);
}
