//! Rules restated as plain data, for a game that has them built in.

use super::{Castling, Move, Rulebook, Tag};
use crate::board::Cell;
use crate::piece::{BySide, Kind, Side};
use crate::position::Slot;

/// The whole meaning of a rule, for men without attributes on the 8x8 board.
#[derive(Clone, PartialEq, Debug)]
pub enum Law {
    /// A side's men, its king included, capture only from their origins, which must be empty or their own cells.
    CapturesFromOrigin { side: Side, origins: Origins },
    /// A man other than a king may also move and capture from its home, if that is empty, but not to where it stood.
    MovesFromHomeToo(BySide<Homes>),
    /// Each capture, a king's included, follows a quiet move of the victim's kind and side. That may be a castling.
    CapturersMakeFirst,
    /// A victim returns if its cell is empty, and a pawn promotes there if it must. A neutral one counts as the
    /// capturer's enemy.
    VictimsReborn(Cradle<BySide<Homes>>),
    /// A victim waits in `room` for the next move, and returns if the cell is empty that lies as far from its own as
    /// that move's men have gone together, in their direction or in the opposite one. A pawn promotes there if it must,
    /// and steps from its first rank. A pass loses the victim. The second slot has the side for which it returns.
    VictimsWait { room: [Slot; 2], onward: bool },
    /// For the kinds of a capturer, before it promotes, and of its victim: the kind as which that is reborn.
    VictimsChange(Vec<([Kind; 2], Kind)>),
    /// A capturer, king or not, promotes if it must and then goes to its home, which must be empty. It may be
    /// the cell of the capture only if `on_the_spot`. An attack on a king checks only if this could be done.
    CapturersReborn { homes: BySide<Homes>, on_the_spot: bool },
    /// A capturer, king or not, promotes if it must, goes to any empty cell, and promotes there if it must. It may stay
    /// where it is only if `on_the_spot`. Check is as usual.
    CapturersRoam { on_the_spot: bool },
    /// A capturer other than a king changes sides.
    CapturersTurn,
    /// A capturer goes on by a quiet move of its victim; a pawn not to its first rank. Check is as usual.
    CapturersWalkOn,
    /// A man other than a king changes sides if it moves without a capture.
    QuietMoversTurn,
    /// If the mover attacks the enemy king, all other men that it attacks change sides, but for kings.
    ChecksTurn,
    /// A man neither moves nor checks while it is paralysed.
    Paralysis(Paralysers),
    /// No move may leave a man paralysed. With `spares_kings`, an attack checks only if the king's capture would not.
    ParalysisBanned { paralysers: Paralysers, spares_kings: bool },
    /// A move, a king's capture included, must end beside another man.
    MovesEndInContact,
    /// A move, a king's capture included, must end on one of the cells listed for its side and its cell of departure.
    /// Of [`Rulebook::castlings`] only those are left that are marked.
    Confined { ends: BySide<Vec<u64>>, castlings: Vec<bool> },
    /// A man captures and checks only while another of its side attacks its cell, or only while none does.
    CapturersWatched { guarded: bool },
    /// A man other than a pawn leaves a pawn of its side on an empty cell that it quits, unless that is on the first
    /// or last rank. There must be fewer pawns so far than the limits for White, for Black and for both.
    PawnsLeftBehind { limits: [usize; 3] },
    /// While a side's king is attacked, kings walking as usual, it moves and checks by its attackers' walks.
    KingBorrows { side: Side, keeps_own: bool },
    /// A man moves and checks as its lender does, if it has one. A king castles only with a king's walk. Only a pawn
    /// that walks as one can be captured en passant.
    WalksLent(Lenders),
    /// A side must play one of its longest legal moves, or of its shortest. Check is as usual. Moves are
    /// measured straight, but for those of the `bent` kinds.
    Measured { side: Side, longest: bool, bent: [Kind; 2] },
}

impl Law {
    /// The law of a ban that goes by nothing but a move's side and cells, if the board is the usual one.
    pub fn confining(book: &Rulebook, allows: impl Fn(Side, &Move) -> bool) -> Option<Law> {
        let cells = book.board().is_standard().then(|| book.board().cells())?;
        let ends = |side: Side, from: Cell| {
            let allowed = cells.into_iter().filter(|&to| allows(side, &Move::new(from, to, Kind::KING, Tag::Plain)));
            allowed.map(|to| 1 << to.index()).sum()
        };
        let is_left = |way: &Castling| {
            allows(way.side, &Move::new(way.king, way.king_to, Kind::KING, Tag::Castling(way.partner, way.partner_to)))
        };
        Some(Law::Confined {
            ends: BySide::from_fn(|side| cells.into_iter().map(|from| ends(side, from)).collect()),
            castlings: book.castlings.iter().map(is_left).collect(),
        })
    }
}

/// Which enemy's attack paralyses a man.
#[derive(Clone, PartialEq, Debug)]
pub enum Paralysers {
    /// One of its own kind. Royal men are left out unless marked.
    Alike { royals: bool },
    /// For the first kind of each pair, one of the second. Royal men count like any of their kind.
    Listed(Vec<(Kind, Kind)>),
}

impl Paralysers {
    pub fn of(&self, kind: Kind, is_royal: bool) -> Option<Kind> {
        match self {
            Paralysers::Alike { royals } => (*royals || !is_royal).then_some(kind),
            Paralysers::Listed(pairs) => pairs.iter().find(|pair| pair.0 == kind).map(|pair| pair.1),
        }
    }
}

/// Which men lend their walks to which.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Lenders {
    pub place: Place,
    /// Whether the borrower's own side lends, and whether the other does.
    pub friends: bool,
    pub foes: bool,
    pub kings_lend: bool,
    pub kings_take: bool,
    /// A rook castles only with a rook's walk.
    pub binds_rooks: bool,
}

/// Where a lender stands, as the borrower's side sees it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Place {
    Behind,
    Ahead,
    /// Through the centre of the board.
    Opposite,
}

/// Where a victim is reborn. `T` holds the homes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Cradle<T> {
    VictimsHome(T),
    /// The home of the capturer as it arrives, taken from the victim's cell.
    CapturersHome(T),
    /// The cell that the capturer has left.
    Departure,
    /// As far from the victim's cell as the capturer has gone, in the same direction or in the opposite one.
    Travel {
        onward: bool,
    },
    /// Any empty cell or none, as the capturer chooses.
    Chosen,
}

/// Where each man of one side has its origin.
#[derive(Clone, PartialEq, Debug)]
pub enum Origins {
    Table(Homes),
    /// Where it stood in the diagram.
    Diagram,
}

/// A cell for each kind of man of one side, and each cell that it may be on.
#[derive(Clone, PartialEq, Debug)]
pub struct Homes(Vec<(Kind, [Cell; 64])>);

impl Homes {
    /// The table for these kinds, unless some man has no home.
    pub fn tabulate(kinds: impl IntoIterator<Item = Kind>, home: impl Fn(Kind, Cell) -> Option<Cell>) -> Option<Homes> {
        let row = |kind: Kind| {
            let homes: Option<Vec<Cell>> = (0..64).map(|cell| home(kind, Cell::new(cell))).collect();
            Some((kind, homes?.try_into().ok()?))
        };
        kinds.into_iter().map(row).collect::<Option<_>>().map(Homes)
    }

    pub fn of(&self, kind: Kind) -> Option<&[Cell; 64]> {
        self.0.iter().find(|row| row.0 == kind).map(|row| &row.1)
    }
}
