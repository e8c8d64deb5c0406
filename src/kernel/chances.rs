//! What one move must do if the reply is to mate.

use crate::board::bits::{self, bit, several};

/// In self play so few moves take more flights than this that it does not pay to look at the replies.
pub const FEW_FLIGHTS: u32 = 2;

/// The replies that may mate a king who stays where he is.
#[derive(Clone, Copy)]
pub struct Chances {
    /// Where those end that may mate whatever has been played. They change no other cell but their own.
    pub ready: u64,
    /// Where the move must end if any other is to mate.
    pub blocks: u64,
}

impl Chances {
    pub const ANY: Chances = Chances { ready: !0, blocks: !0 };

    /// Adds a reply that ends on `post`, and leaves the `open` flights.
    #[inline(always)]
    pub fn note(&mut self, post: usize, open: u64) {
        if open == 0 {
            self.ready |= bit(post);
        } else if !several(open) {
            self.blocks |= open;
        }
    }

    /// Where a move must end.
    #[inline(always)]
    pub fn for_any_move(self) -> u64 {
        if self.ready == 0 { self.blocks } else { !0 }
    }

    /// Where it must end if it checks a `king` who cannot mate, by a leap or along a queen's line. The reply must then
    /// end on the checker's cell or on his line.
    #[inline(always)]
    pub fn for_check(self, king: usize) -> u64 {
        let lines = |filled: u64| bits::rook(king, filled) | bits::bishop(king, filled);
        self.blocks | self.ready | lines(0) & !lines(self.ready)
    }
}
