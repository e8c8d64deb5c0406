//! What the table knows about an attacker's node.

use crate::game::Searchable;
use crate::search::table::Table;

/// Since play is "in at most so many moves", a failure holds for every shorter length and a win for every longer one.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub fails_in: u16,
    pub wins_in: u16,
}

impl Bounds {
    const UNKNOWN: Bounds = Bounds { fails_in: 0, wins_in: u16::MAX };

    #[inline]
    pub fn recall(table: &Table, game: &impl Searchable, salt: u128) -> Bounds {
        let fact = table.probe(game.key() ^ salt, |bits| game.pack(bits));
        fact.map_or(Bounds::UNKNOWN, |fact| Bounds { fails_in: (fact >> 16) as u16, wins_in: fact as u16 })
    }

    /// Keeps the result of a search of this length.
    #[inline]
    pub fn remember(self, table: &Table, game: &impl Searchable, salt: u128, length: u16) {
        let fact = u32::from(self.fails_in) << 16 | u32::from(self.wins_in);
        let weight = 2 * self.wins_in.min(length).min(100) as u8;
        table.store(game.key() ^ salt, |bits| game.pack(bits), fact, weight);
    }

    /// Whether it is not known how play of this length ends.
    #[inline]
    pub fn leave_open(self, length: u16) -> bool {
        self.fails_in < length && length < self.wins_in
    }
}
