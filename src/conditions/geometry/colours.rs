//! Conditions on the square on which a move ends.

use super::super::prelude::*;

pub const ENTRIES: &[Entry] = &[
    Entry::new(
        "MonochromChess",
        "Every move and check keeps to squares of one colour, so there is no long castling.",
        |_| rule(Ends { side: None, allowed: keeps_colour }),
    )
    .example("Stipulation #1\nPieces White Kf2 Qd6 Qh2 Black Ka7 Se5\nCondition MonochromChess"),
    Entry::new("BichromChess", "Every move and check goes to a square of the other colour.", |_| {
        rule(Ends { side: None, allowed: |board, mv| board.is_light(mv.from) != board.is_light(mv.to) })
    })
    .example("Stipulation h=1\nPieces White Kf3 Rb5 Sb6 Black Kc8\nCondition BichromChess"),
    Entry::new("WhiteEdgeMover", "White's moves and checks must end on the edge of the board.", edge_mover)
        .example("Stipulation h+1\nPieces White Ka5 Rd1 Pa3 Black Ka1\nCondition WhiteEdgeMover"),
    Entry::new("BlackEdgeMover", "Black's moves and checks must end on the edge of the board.", edge_mover)
        .example("Stipulation #1\nPieces White Kc3 Sc7 Black Ka1\nCondition BlackEdgeMover"),
];

fn keeps_colour(board: &Board, mv: &Move) -> bool {
    let alike = |from: Cell, to: Cell| board.is_light(from) == board.is_light(to);
    alike(mv.from, mv.to) && !matches!(mv.tag, Tag::Castling(from, to) if !alike(from, to))
}

fn edge_mover(args: &Args) -> Result<Box<dyn Rule>, Refusal> {
    rule(Ends { side: args.side(), allowed: |board, mv| board.is_edge(mv.to) })
}

struct Ends {
    side: Option<Side>,
    allowed: fn(&Board, &Move) -> bool,
}

impl Ends {
    fn allows(&self, board: &Board, side: Side, mv: &Move) -> bool {
        self.side == Some(!side) || (self.allowed)(board, mv)
    }
}

impl Rule for Ends {
    fn wire(&mut self, wiring: &mut Wiring) -> Result<(), Refusal> {
        wiring.confines(|board, side, mv| self.allows(board, side, mv));
        Ok(())
    }

    fn allows_move(&self, referee: &mut Referee, side: Side, mv: &Move) -> bool {
        self.allows(referee.board(), side, mv)
    }
}
