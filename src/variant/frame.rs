//! A variant as rules: its plain data, its special rules, and what they may be combined with.

use super::file::Shuffle;
use super::{Game, State, Variant, rules};
use crate::board::{Cell, Cells, Lattice, Step};
use crate::conditions;
use crate::language::Language;
use crate::piece::{Army, Attrs, Kind, Piece, Side};
use crate::position::Reason;
use crate::rule::{Castling, Groundwork, Promise, Refusal, Rule, Setup, Wiring};
use crate::stipulation::Goal;

/// The conditions that only ask whether a move captures, and so suit every game.
const UNIVERSAL: [&str; 5] = ["NoCapture", "WhiteNoCapture", "BlackNoCapture", "WhiteMustCapture", "BlackMustCapture"];

impl Groundwork for Game {
    fn conditions(&self) -> &[&'static str] {
        &self.variant.conditions
    }

    fn rules(&self, setup: &Setup, conditions: &[&'static str]) -> Result<Vec<Box<dyn Rule>>, Refusal> {
        let variant = &*self.variant;
        variant.admit(setup, conditions)?;
        let mut game = self.clone();
        if setup.target.is_some()
            && (!self.state.hands.is_empty() || self.state.tsume)
            && !setup.goals.contains(&Goal::AToB)
        {
            return Err(Refusal::new("men in hand are not supported in the diagram of a proof game"));
        }
        if setup.goals.contains(&Goal::Diagram) {
            game.state = variant.array.state.clone();
        }
        let specials = variant.rules.iter().map(|(special, arg)| (special.build)(variant, &game.state, arg));
        let mut rules = specials.collect::<Result<Vec<_>, String>>().map_err(Refusal)?;
        rules.extend(rules::own_lists(variant));
        rules.push(if self.state.tsume { rules::tsume(variant)? } else { rules::endings(variant) });
        rules.insert(0, Box::new(Frame(game)));
        Ok(rules)
    }
}

impl Variant {
    /// Refuses the conditions and men that have no settled meaning in this game.
    fn admit(&self, setup: &Setup, conditions: &[&'static str]) -> Result<(), Refusal> {
        let (army, board) = (&setup.army, self.army.board());
        let special = self.rules.iter().find(|(special, _)| !special.suits_conditions);
        let obstacle = match special {
            _ if board.lattice() != Lattice::Squares => Some("it is defined on squares, not hexagons".to_owned()),
            Some((special, _)) => Some(format!("it has no settled meaning beside the rule `{}`", special.name)),
            None => None,
        };
        let refuse = |what: &str, why: &str| Err(Refusal(format!("{what} is not supported in {}: {why}", self.id)));
        let has_usual_men = board.is_standard() && Kind::ORTHODOX.into_iter().all(|kind| army.is_native(kind));
        for name in conditions.iter().filter(|name| !UNIVERSAL.contains(name)) {
            match &obstacle {
                Some(why) => return refuse(name, why),
                None if has_usual_men || conditions::suits_any_men(name) => {}
                None => return refuse(name, "it may depend on the orthodox men and board"),
            }
        }
        if (board.files(), board.ranks()) != (8, 8)
            && setup.goals.iter().any(|goal| matches!(goal, Goal::Target(_) | Goal::Kiss(_)))
        {
            return refuse("a goal that names a square", "such goals know the 8x8 board only");
        }
        let built_in = Army::standard().kinds().count();
        for man in setup.all_men() {
            let marked = man.attrs.names().next().filter(|_| !self.conditions.contains(&"AliceChess"));
            if let Some((what, why)) =
                marked.or(man.owner.side().is_none().then_some("a neutral man")).zip(obstacle.as_ref())
            {
                return refuse(what, why);
            }
            let is_stranger = !army.is_native(man.kind);
            if is_stranger && man.kind.index() < built_in && board.lattice() != Lattice::Squares {
                return refuse(&format!("the {}", army.species(man.kind).name()), "it walks on squares; use Define");
            }
        }
        Ok(())
    }

    /// The man furthest from the king on the wing of a usual castling, in a shuffled array.
    pub(super) fn outermost_partner(&self, usual: &Castling, men: &[(Cell, Piece)]) -> Option<Cell> {
        let king = self.on_first_rank(usual.side, usual.king_kind, men).first()?;
        let partners = self.on_first_rank(usual.side, usual.partner_kind, men).into_iter();
        let on_wing = partners.filter(|&cell| (cell > king) == (usual.partner > usual.king));
        on_wing
            .max_by_key(|cell| cell.index().abs_diff(king.index()))
            .filter(|_| (1..self.army.board().files() - 1).contains(&self.army.board().file(king)))
    }

    fn on_first_rank(&self, side: Side, kind: Kind, men: &[(Cell, Piece)]) -> Cells {
        let fits =
            |cell, man: Piece| man.kind == kind && man.owner.includes(side) && side.rank(self.army.board(), cell) == 0;
        men.iter().filter(|&&(cell, man)| fits(cell, man)).map(|&(cell, _)| cell).collect()
    }

    /// The castlings of a position. In a shuffled array they start wherever king and partner stand.
    fn castlings_in(&self, men: &[(Cell, Piece)], state: &State) -> Vec<Castling> {
        let usual = self.castlings.iter().map(|(_, castling)| castling);
        let Some(shuffle) = self.shuffle else { return usual.cloned().collect() };
        let shuffled = |usual: &Castling| {
            let king = self.on_first_rank(usual.side, usual.king_kind, men).first()?;
            let rightwards = usual.partner > usual.king;
            let partner = match state.partners {
                Some(named) => (named & self.on_first_rank(usual.side, usual.partner_kind, men))
                    .into_iter()
                    .find(|&cell| (cell > king) == rightwards)?,
                None => self.outermost_partner(usual, men)?,
            };
            let towards =
                |steps: i8| self.army.board().step(king, Step::new(if rightwards { steps } else { -steps }, 0));
            let (king_to, partner_to) = match shuffle {
                Shuffle::UsualSquares => (usual.king_to, usual.partner_to),
                Shuffle::TwoSquares => towards(2).zip(towards(1)).unwrap_or((partner, king)),
            };
            Some(Castling { king, king_to, partner, partner_to, ..usual.clone() })
        };
        usual.filter_map(shuffled).collect()
    }
}

/// The rule that puts a game's data into the rulebook.
struct Frame(Game);

impl Rule for Frame {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        let (Game { variant, state }, setup, book) = (&self.0, wiring.setup, &mut *wiring.book);
        book.array = variant.array.men.clone();
        book.castlings = variant.castlings_in(&setup.men, state);
        book.castles_onto_partner = variant.shuffle.is_some();
        book.promotion_cells = variant.zone("promotion");
        let strangers = setup
            .all_men()
            .map(|man| man.kind)
            .filter(|&kind| !book.army.is_native(kind) && book.army.is_officer(kind));
        book.promotions = variant.promotions.iter().copied().chain(strangers).collect();
        book.promotions.sort();
        book.promotions.dedup();
        let kings =
            |side| book.array.iter().filter(|(_, man)| man.owner.includes(side) && book.army.is_king(man.kind)).count();
        book.any_royals |= Side::BOTH.map(kings) != [1, 1];
        if let Some(cell) = (state.holes & book.start.filled()).first() {
            return Err(Refusal(format!("{} is a hole, so no man can stand on it", book.board().name(cell))));
        }
        state.holes.into_iter().for_each(|cell| book.start.toggle_hole(cell));
        state.hands.iter().for_each(|&(side, kind)| book.start.change_hand(side, kind, true));
        book.start.set_passage(state.passage.or(book.start.passage()));
        if variant.unmoved.is_some() {
            let at_home = setup.men.iter().filter(|&&(cell, man)| {
                book.array.iter().any(|&(home, own)| (home, own.kind, own.owner) == (cell, man.kind, man.owner))
                    && variant.array.state.unmoved.is_some_and(|cells| cells.contains(cell))
                    && !setup.no_castling.contains(&cell)
            });
            let unmoved = state.unmoved.unwrap_or_else(|| at_home.map(|&(cell, _)| cell).collect());
            for cell in unmoved & book.start.filled() {
                book.start.alter(cell, book.start.man(cell).with(Attrs::UNMOVED), Reason::Silent);
            }
        }
        let (board, palaces) = (book.army.board(), variant.zone("palace"));
        let inside = |cell: Cell| palaces.0.iter().any(|palace| palace.contains(cell));
        let walls = |step: Step| -> Cells {
            let is_wall = |&cell: &Cell| board.step(cell, step).is_some_and(|next| inside(next) != inside(cell));
            board.cells().into_iter().filter(is_wall).collect()
        };
        (book.scenery.line_left_of, book.scenery.line_below) = (walls(Step::new(-1, 0)), walls(Step::new(0, -1)));
        let mut caption = variant.name.clone();
        for side in Side::BOTH.into_iter().filter(|_| setup.target.is_none() || setup.goals.contains(&Goal::AToB)) {
            let held = book.start.hand(side).chunk_by(|one, other| one == other).map(|men| {
                let count = if men.len() > 1 { men.len().to_string() } else { String::new() };
                format!(" {count}{}", book.army.species(men[0]).code(Language::English))
            });
            let held: String = held.collect();
            if !held.is_empty() {
                caption += &format!("\n{side:?} holds{held}");
            }
        }
        let promoted = book.start.men().filter(|(_, man)| man.is(Attrs::PROMOTED));
        let promoted: String = promoted.map(|(cell, _)| format!(" {}", book.board().name(cell))).collect();
        if !promoted.is_empty() {
            caption += &format!("\nPromoted{promoted}");
        }
        book.captions.push(Box::new(move |_| Some(caption.clone())));
        if variant.parent.is_none() {
            wiring.amounts_to(Vec::new());
        } else {
            // The shortcuts that know the orthodox routes know neither these pawns nor these holes.
            wiring.risks(&[Promise::KnownReach]);
            wiring.charts(&[]);
        }
        Ok(())
    }
}
