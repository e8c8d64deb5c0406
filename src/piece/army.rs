//! The kinds of men that a game knows, and the board that they walk on.

use super::catalogue::{self, Class};
use super::routes::{Ground, Landing, Routes};
use super::walk::Heading;
use super::ways::{PawnStrides, Stance};
use super::{Attrs, BySide, Kind, Mode, Piece, Side, Walk, betza};
use crate::board::{Board, Cell, Cells, MAX_CELLS};
use crate::language::{Group, Language};
use std::sync::{Arc, LazyLock, OnceLock};

/// Why a kind of man cannot be added.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub enum ArmyError {
    #[error("there can be at most 256 kinds of men, the built-in ones included")]
    Full,
    #[error("the code `{0}` already names a man")]
    CodeTaken(String),
    #[error("`{text}` is not Betza notation: {cause}")]
    Betza { text: String, cause: String },
}

/// One kind of man.
#[derive(Debug)]
pub struct Species {
    codes: [String; 3],
    class: Class,
    /// The name and the walk. Those of a built-in man are looked up on first use.
    description: OnceLock<(String, Walk)>,
}

impl Species {
    pub fn new(code: &str, name: &str, walk: Walk, class: Class) -> Species {
        let codes = Language::ALL.map(|_| code.to_ascii_uppercase());
        Species { codes, class, description: OnceLock::from((name.to_owned(), walk)) }
    }

    /// The code in capitals, such as `PA`, or `R/B` for a hunter.
    pub fn code(&self, language: Language) -> &str {
        &self.codes[language as usize]
    }

    /// The English name, such as `pao`.
    pub fn name(&self) -> &str {
        &self.description().0
    }

    pub fn walk(&self) -> &Walk {
        &self.description().1
    }

    fn description(&self) -> &(String, Walk) {
        self.description.get_or_init(|| {
            let (name, walk) = catalogue::describe(&self.codes[0].to_ascii_lowercase());
            (name.to_owned(), walk)
        })
    }
}

/// A kind of man on one board.
#[derive(Debug)]
struct Soldier {
    species: Arc<Species>,
    routes: BySide<OnceLock<Routes>>,
}

impl Soldier {
    fn new(species: Arc<Species>) -> Arc<Soldier> {
        Arc::new(Soldier { species, routes: BySide::default() })
    }
}

/// A board and the kinds of men on it. It is cheap to clone, and lays each walk out on first use.
#[derive(Clone, Debug)]
pub struct Army {
    board: Arc<Board>,
    strides: Arc<PawnStrides>,
    soldiers: Arc<[Arc<Soldier>]>,
    sources: Arc<BySide<OnceLock<Vec<[Cells; 6]>>>>,
    /// The men of a variant, whose codes hide those of other men.
    natives: Arc<[Kind]>,
}

static STANDARD: LazyLock<Army> = LazyLock::new(|| {
    let species = Group::Walk.keywords().map(|keyword| Species {
        codes: Language::ALL.map(|language| keyword.spelt(language).to_ascii_uppercase()),
        class: catalogue::class(keyword.name()),
        description: OnceLock::new(),
    });
    let board = Board::standard();
    let stride = |side: Side, cell: Cell| [0, 2, 1][side.rank(&board, cell).clamp(0, 2) as usize];
    let strides = Arc::new(tabulate(&board, stride));
    let soldiers = species.map(Arc::new).map(Soldier::new).collect();
    Army { board: Arc::new(board), strides, soldiers, sources: Arc::default(), natives: Arc::default() }
});

fn tabulate(board: &Board, stride: impl Fn(Side, Cell) -> u8) -> PawnStrides {
    let mut strides = BySide([[0; MAX_CELLS]; 2]);
    for side in Side::BOTH {
        board.cells().into_iter().for_each(|cell| strides[side][cell.index()] = stride(side, cell));
    }
    strides
}

impl Army {
    /// The 8x8 board and every man that has a keyword.
    pub fn standard() -> Army {
        STANDARD.clone()
    }

    /// The same men on a board on which a pawn may advance `stride` steps from each cell.
    pub fn placed(&self, board: Board, stride: impl Fn(Side, Cell) -> u8) -> Army {
        let soldiers = self.soldiers.iter().map(|soldier| Soldier::new(soldier.species.clone())).collect();
        let (strides, natives) = (Arc::new(tabulate(&board, stride)), self.natives.clone());
        Army { strides, board: Arc::new(board), soldiers, sources: Arc::default(), natives }
    }

    /// How many steps a pawn may advance from a cell. With 0 it cannot capture either.
    pub fn stride(&self, side: Side, cell: Cell) -> u8 {
        self.strides[side][cell.index()]
    }

    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    #[inline]
    pub fn species(&self, kind: Kind) -> &Species {
        &self.soldiers[kind.index()].species
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        (0..self.soldiers.len()).map(|index| Kind(index as u8))
    }

    /// The kind with this code, in any letter case.
    pub fn coded(&self, code: &str, language: Language) -> Option<Kind> {
        let bears = |army: &Army, kind: Kind| army.species(kind).code(language).eq_ignore_ascii_case(code);
        let own = self.natives.iter().copied().chain(self.kinds()).find(|&kind| bears(self, kind));
        own.or_else(|| Kind::ORTHODOX.into_iter().find(|&kind| bears(&STANDARD, kind)))
    }

    /// Adds a man of a variant, or gives a built-in one the variant's code.
    pub fn naturalise(&mut self, code: &str, man: Result<Kind, Species>) -> Result<Kind, ArmyError> {
        let kind = man.or_else(|species| self.enlist(species))?;
        let old = self.species(kind);
        let mut soldiers = self.soldiers.to_vec();
        soldiers[kind.index()] = Soldier::new(Arc::new(Species::new(code, old.name(), old.walk().clone(), old.class)));
        self.soldiers = soldiers.into();
        self.natives = self.natives.iter().copied().chain([kind]).collect();
        Ok(kind)
    }

    /// Whether the codes are a variant's letters, which are the same in every notation.
    pub fn has_natives(&self) -> bool {
        !self.natives.is_empty()
    }

    /// Whether a kind is one of a variant's own men.
    pub fn is_native(&self, kind: Kind) -> bool {
        self.natives.contains(&kind)
    }

    /// The hunter that moves away from home as `forward` does, and towards home as `backward` does.
    pub fn hunter(&mut self, forward: Kind, backward: Kind) -> Result<Kind, ArmyError> {
        let (away, home) = (self.species(forward), self.species(backward));
        let codes = Language::ALL.map(|language| format!("{}/{}", away.code(language), home.code(language)));
        if let Some(known) = self.coded(&codes[0], Language::English) {
            return Ok(known);
        }
        let name = format!("{}/{} hunter", away.name(), home.name());
        let walk = away.walk().clone().on_any_rank().heading(Heading::Forward)
            + home.walk().clone().heading(Heading::Backward);
        self.enlist(Species { codes, ..Species::new("", &name, walk, Class::Officer) })
    }

    /// Adds a man of the user's own. Its code must be free in the language of the file.
    pub fn define(&mut self, code: &str, name: &str, betza: &str, language: Language) -> Result<Kind, ArmyError> {
        if self.coded(code, language).is_some() {
            return Err(ArmyError::CodeTaken(code.to_owned()));
        }
        self.enlist(Species::new(code, name, betza::parse(betza, self.board.lattice())?, Class::Officer))
    }

    pub fn enlist(&mut self, species: Species) -> Result<Kind, ArmyError> {
        let kind = Kind(u8::try_from(self.soldiers.len()).map_err(|_| ArmyError::Full)?);
        self.soldiers = self.soldiers.iter().cloned().chain([Soldier::new(Arc::new(species))]).collect();
        Ok(kind)
    }

    /// Where men of this kind and side can go from each cell.
    #[inline]
    pub fn routes(&self, kind: Kind, side: Side) -> &Routes {
        // The orthodox officers walk alike for both sides.
        let side = if kind.is_orthodox() && kind != Kind::PAWN { Side::White } else { side };
        let soldier = &self.soldiers[kind.index()];
        let stance = || Stance { board: &self.board, strides: &self.strides, side, from: Cell::new(0) };
        soldier.routes[side].get_or_init(|| Routes::new(soldier.species.walk(), stance()))
    }

    /// For each orthodox kind, the cells from which such a man of `side` could ever capture on `target`.
    #[inline]
    pub fn sources(&self, side: Side, target: Cell) -> &[Cells; 6] {
        let tabulate = || self.board.tabulate(|to| Kind::ORTHODOX.map(|kind| *self.routes(kind, side).sources(to)));
        &self.sources[side].get_or_init(tabulate)[target.index()]
    }

    /// Hands out every move of a man of this kind and side from a cell.
    #[inline]
    pub fn walk(&self, kind: Kind, side: Side, from: Cell, ground: &Ground, mode: Mode, land: impl FnMut(Landing)) {
        self.routes(kind, side).walk(from, ground, mode, land);
    }

    /// Whether men of this kind are royal by nature.
    pub fn is_king(&self, kind: Kind) -> bool {
        self.species(kind).class == Class::King
    }

    /// A new man, royal if its kind is.
    pub fn muster(&self, kind: Kind, side: Side) -> Piece {
        Piece::new(kind, side).with(if self.is_king(kind) { Attrs::ROYAL } else { Attrs::NONE })
    }

    /// Whether men of this kind promote.
    #[inline]
    pub fn is_pawn(&self, kind: Kind) -> bool {
        matches!(self.species(kind).class, Class::Pawn | Class::ReversePawn)
    }

    /// Whether pawns may promote to this kind.
    pub fn is_officer(&self, kind: Kind) -> bool {
        self.species(kind).class == Class::Officer
    }

    /// The side in whose direction a pawn of this kind and side walks.
    #[inline]
    pub fn facing(&self, kind: Kind, side: Side) -> Side {
        if self.species(kind).class == Class::ReversePawn { !side } else { side }
    }
}
