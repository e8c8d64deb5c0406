//! Chooses the bounds and the game for a search that must arrive at a given position.

#[cfg(test)]
pub mod tests;

use std::sync::Arc;

use bitvec::vec::BitVec;

use super::twin::Settings;
use crate::board::Cell;
use crate::board::bits::{RANK_1, RANK_8, bit};
use crate::engine::Engine;
use crate::game::{Answer, Guide, Role, Searchable, Sketch, Wanted};
use crate::guides::{Liberties, ProofGuide, Tally};
use crate::kernel::Orthodox;
use crate::piece::{Attrs, BySide, Kind, Piece, Side};
use crate::position::Position;
use crate::rule::{self, Castling, Promise, Rulebook, Tag};
use crate::search::{Hint, Oracle, Provers, Table};
use crate::stipulation::{Cooperation, Goal, Node, Plan};

/// The bytes that all threads together may use for the guide's notes, beside the tables.
const NOTES: usize = 40 << 20;

/// The oracle for a plan that can only end in the rulebook's target, if some bound applies.
pub fn oracle<'a>(
    book: &'a Rulebook,
    plan: &Plan,
    table: &Arc<Table>,
    settings: &Settings,
) -> Option<Box<dyn Oracle<Engine<'a>> + 'a>> {
    let has_negation = plan.nodes().any(|(_, node)| matches!(node, Node::Not(_)));
    let target = book.target.as_deref().filter(|_| plan.goals().all(Goal::is_position) && !has_negation)?;
    let routed = || {
        let target = sketch(target.iter().copied()).filter(|_| has_orthodox_routes(book))?;
        let liberties =
            Liberties { ignores_pawns: !book.keeps(Promise::AttackIsCheck), borrows: !book.keeps(Promise::KnownReach) };
        let bytes = NOTES / rayon::current_num_threads();
        let guide = ProofGuide::new(&sketch(book.start.men())?, &target, liberties, bytes)?;
        let provers = Orthodox::covers(book).then(|| Provers::new(Arc::clone(table), Arc::clone(&settings.stop)));
        Some(Box::new(Routed { book, target, guide, provers }) as Box<dyn Oracle<Engine<'a>>>)
    };
    routed().or_else(|| Some(Box::new(Tally::new(book, target)?)))
}

impl<'a> Oracle<Engine<'a>> for Tally<'a> {
    fn within_reach(&mut self, engine: &mut Engine, moves: BySide<u16>) -> bool {
        self.is_within_reach(engine.position(), moves)
    }
}

/// Whether every move that the rules allow is an orthodox one, though a king may make another man's.
fn has_orthodox_routes(book: &Rulebook) -> bool {
    book.keeps(Promise::MaterialFalls)
        && (book.keeps(Promise::KnownReach) || book.keeps(Promise::OnlyRoyalsBorrow))
        && book.board().is_standard()
        && book.promotion_cells.0.map(|cells| cells.words()[0]) == [RANK_8, RANK_1]
        && book.promotions.iter().all(|&kind| kind.is_orthodox() && kind != Kind::KING && kind != Kind::PAWN)
        && book.castlings.iter().all(|castling| Castling::orthodox(book.board()).contains(castling))
        && !(book.royals_mortal || book.self_check_allowed || book.any_royals)
}

/// `None` unless all the men are orthodox, and the kings alone are royal.
fn sketch(men: impl Iterator<Item = (Cell, Piece)>) -> Option<Sketch> {
    let mut sketch = Sketch::default();
    for (cell, man) in men {
        let marks = if man.kind == Kind::KING { man.attrs.visible() - Attrs::ROYAL } else { man.attrs.visible() };
        if !man.kind.is_orthodox() || marks != Attrs::NONE || cell.index() >= 64 {
            return None;
        }
        sketch.sides[man.owner.side()? as usize] |= bit(cell.index());
        sketch.kinds[man.kind.index()] |= bit(cell.index());
    }
    Some(sketch)
}

/// Bounds the interpreter by the men's routes, and takes over standard play where the kernel can.
struct Routed<'a> {
    book: &'a Rulebook,
    target: Sketch,
    guide: ProofGuide,
    provers: Option<Provers<Towards>>,
}

impl<'a> Oracle<Engine<'a>> for Routed<'a> {
    fn worth_trying(&mut self, engine: &mut Engine, play: Cooperation, moves: u16) -> Option<Answer<Vec<Hint>>> {
        let game = Orthodox::new(engine.position(), &self.book.exclusive_castlings)?;
        let mut game = Towards { game, target: fingerprint(&self.target) };
        // A side that only parries need not use up its moves.
        let exact = BySide::from_fn(|side| !play.parries || side == game.turn());
        let guide = |_| Some(Box::new(self.guide.with_exact(exact)) as Box<dyn Guide>);
        self.provers.as_mut()?.openings(&mut game, play, moves, &guide).transpose()
    }

    fn within_reach(&mut self, engine: &mut Engine, moves: BySide<u16>) -> bool {
        sketch_of(self.book, engine.position()).is_none_or(|position| self.guide.openings(&position, moves).is_some())
    }

    fn narrow(&mut self, engine: &mut Engine, moves: BySide<u16>, candidates: &mut Vec<rule::Move>) {
        let Some(position) = sketch_of(self.book, engine.position()) else { return };
        let Some(wanted) = self.guide.openings(&position, moves) else { return candidates.clear() };
        let is_wanted = |mv: &rule::Move| wanted[mv.from.index()] & bit(mv.to.index()) != 0;
        candidates.retain(|mv| !matches!(mv.tag, Tag::Plain | Tag::Stride) || is_wanted(mv));
    }
}

fn sketch_of(book: &Rulebook, position: &Position) -> Option<Sketch> {
    let is_open = |it: &&Castling| position.castling().contains(it.king) && position.castling().contains(it.partner);
    let castling = book.castlings.iter().filter(is_open).fold(0, |rooks, it| rooks | bit(it.partner.index()));
    Some(Sketch { castling, turn: position.turn(), ..sketch(position.men())? })
}

/// The orthodox men of a position in four words, without loss.
fn fingerprint(position: &Sketch) -> [u64; 4] {
    let [king, pawn, queen, knight, rook, bishop, ..] = position.kinds;
    [position.sides[0], king | queen | rook, pawn | queen | bishop, knight | rook | bishop]
}

/// The orthodox kernel with one goal: to arrive at a position.
#[derive(Clone)]
struct Towards {
    game: Orthodox,
    target: [u64; 4],
}

type Move = <Orthodox as Searchable>::Move;

impl Searchable for Towards {
    type Move = Move;

    fn turn(&self) -> Side {
        self.game.turn()
    }

    fn key(&self) -> u128 {
        self.game.key()
    }

    fn pack(&self, out: &mut BitVec<u64>) {
        self.game.pack(out);
    }

    fn moves(&mut self, out: &mut Vec<Move>) -> Answer<()> {
        self.game.moves(out)
    }

    #[inline]
    fn play(&mut self, mv: Move, mut test: impl FnMut(&mut Self) -> Answer<bool>) -> Answer<bool> {
        let target = self.target;
        self.game.play(mv, |game| test(&mut Towards { game: *game, target }))
    }

    fn pass<T>(&mut self, visit: impl FnOnce(&mut Self) -> T) -> T {
        let target = self.target;
        self.game.pass(|game| visit(&mut Towards { game: *game, target }))
    }

    fn ends(&self, played: Move) -> Option<(Cell, Cell)> {
        self.game.ends(played)
    }

    fn in_check(&mut self) -> Answer<bool> {
        self.game.in_check()
    }

    fn reached(&mut self, _: Goal) -> Answer<bool> {
        Ok(self.game.sketch().is_some_and(|position| fingerprint(&position) == self.target))
    }

    fn wanted_moves(&mut self, wanted: &Wanted, out: &mut Vec<Move>) -> Answer<()> {
        self.game.wanted_moves(wanted, out)
    }

    fn likely_key(&self, mv: Move, next: Side) -> Option<u128> {
        self.game.likely_key(mv, next)
    }

    fn outlook(&mut self, role: Role) -> Answer<i32> {
        self.game.outlook(role)
    }

    fn sketch(&self) -> Option<Sketch> {
        self.game.sketch()
    }
}
