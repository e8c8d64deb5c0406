//! Rules restated as plain data, for a game that has them built in.

use crate::board::Cell;
use crate::piece::{BySide, Kind, Side};

/// The whole meaning of a rule, for men without attributes on the 8x8 board.
#[derive(Clone, PartialEq, Debug)]
pub enum Law {
    /// A side's men, its king included, capture only from their origins, which must be empty or their own cells.
    CapturesFromOrigin { side: Side, origins: Origins },
    /// A victim returns if its cell is empty, and a pawn promotes there if it must. A neutral one counts as the
    /// capturer's enemy.
    VictimsReborn(Cradle<BySide<Homes>>),
    /// A capturer, king or not, promotes if it must and then goes to its home, which must be empty. It may be
    /// the cell of the capture only if `on_the_spot`. An attack on a king checks only if this could be done.
    CapturersReborn { homes: BySide<Homes>, on_the_spot: bool },
    /// A capturer other than a king changes sides.
    CapturersTurn,
    /// A capturer goes on by a quiet move of its victim; a pawn not to its first rank. Check is as usual.
    CapturersWalkOn,
    /// A man other than a king neither moves nor checks while an enemy of its kind attacks it.
    LikeParalyses,
    /// A move, a king's capture included, must end beside another man.
    MovesEndInContact,
    /// A side must play one of its longest legal moves, or of its shortest. Check is as usual. Moves are
    /// measured straight, but for those of the `bent` kinds.
    Measured { side: Side, longest: bool, bent: [Kind; 2] },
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
