//! Positions of any variant in FEN as Fairy-Stockfish writes it, and in SFEN.

use super::{Placement, Unmoved, Variant};
use crate::board::{Board, Cell, Cells};
use crate::piece::{Attrs, BySide, Kind, Piece, Side};
use crate::position::Passage;
use nom::branch::alt;
use nom::character::complete::{char, satisfy, u8 as number};
use nom::combinator::{all_consuming, opt, recognize, value, verify};
use nom::multi::{many0, many1};
use nom::{IResult, Parser};

#[derive(Clone, Copy)]
enum Item<'a> {
    Gap(u8),
    Hole,
    Man { letter: &'a str, other_board: bool, promoted: bool },
}

fn letter(text: &str) -> IResult<&str, &str> {
    recognize((opt(char('+')), satisfy(|c| c.is_ascii_alphabetic()))).parse(text)
}

fn row(text: &str) -> IResult<&str, Vec<Item<'_>>> {
    let man = (opt(char('|')), letter, opt(char('~'))).map(|(bar, letter, tilde)| Item::Man {
        letter,
        other_board: bar.is_some(),
        promoted: tilde.is_some(),
    });
    let gap = verify(number, |&gap| gap > 0).map(Item::Gap);
    all_consuming(many1(alt((gap, value(Item::Hole, char('*')), man)))).parse(text)
}

/// The cells of each row of a FEN, from the top down.
pub fn rows(board: &Board) -> Vec<Vec<Cell>> {
    let row = |number: i8| {
        let mut cells: Vec<Cell> = board.cells().into_iter().filter(|&cell| board.number(cell) == number).collect();
        cells.sort_by_key(|&cell| board.file(cell));
        cells
    };
    (1..=board.ranks()).rev().map(row).filter(|cells| !cells.is_empty()).collect()
}

fn side_of(letter: &str) -> Side {
    if letter.contains(|c: char| c.is_ascii_uppercase()) { Side::White } else { Side::Black }
}

impl Variant {
    /// Reads a board and as many of the other fields as there are. `startpos` is the array.
    pub fn read(&self, text: &str) -> Result<Placement, String> {
        let fields: Vec<&str> = text.split_whitespace().collect();
        let is_number = |field: &str| field.parse::<u32>().is_ok();
        match fields[..] {
            [] => Err("the FEN is empty".to_owned()),
            ["startpos"] => Ok(self.array.clone()),
            ["sfen", board, side, hands, ref rest @ ..] | [board, side, hands, ref rest @ ..]
                if self.reads_sfen && !board.contains('[') && rest.len() < 2 && rest.iter().all(|n| is_number(n)) =>
            {
                let mut placement = self.read_board(&format!("{board}[{hands}]"))?;
                placement.turn = Some(!turn(side)?);
                Ok(placement)
            }
            [board, ref rest @ ..] => {
                let mut placement = self.read_board(board)?;
                placement.turn = rest.first().map(|side| turn(side)).transpose()?;
                if let Some(rights) = rest.get(1) {
                    self.read_rights(rights, &mut placement)?;
                }
                if let Some(squares) = rest.get(2).filter(|&&squares| squares != "-") {
                    self.read_passage(squares, &mut placement)?;
                }
                let mut counters = 0;
                for field in rest.iter().skip(3) {
                    let checks =
                        field.split_once('+').and_then(|(white, black)| white.parse().ok().zip(black.parse().ok()));
                    match checks {
                        Some((white, black)) if self.has_rule("checks") => {
                            placement.state.checks = Some(BySide([white, black]))
                        }
                        _ if is_number(field) && counters < 2 => counters += 1,
                        _ => return Err(format!("\"{field}\" is no field of a FEN in {}", self.id)),
                    }
                }
                Ok(placement)
            }
        }
    }

    fn read_man(&self, letter: &str) -> Result<(Side, Kind), String> {
        let capital = letter.to_ascii_uppercase();
        let other = || self.men.iter().find(|man| man.also.is_some_and(|also| capital.chars().eq([also])));
        let man = self.man(&capital).or_else(other).ok_or_else(|| format!("\"{letter}\" is no man of {}", self.id))?;
        Ok((side_of(letter), man.kind))
    }

    /// Men in hand, such as `RPPn` or `R2Pn`.
    pub fn read_hands(&self, text: &str) -> Result<Vec<(Side, Kind)>, String> {
        if text.is_empty() || text == "-" {
            return Ok(Vec::new());
        }
        if !self.has_hands() {
            return Err(format!("{} has no men in hand", self.id));
        }
        let parsed = all_consuming(many0((opt(number), letter))).parse(text);
        let mut hands = Vec::new();
        for (count, letter) in parsed.map_err(|_| format!("\"{text}\" is not a list of men in hand, such as R2Pn"))?.1 {
            if letter.starts_with('+') {
                return Err(format!("\"{letter}\" cannot be in hand, where men show their plain face"));
            }
            hands.extend(std::iter::repeat_n(self.read_man(letter)?, count.unwrap_or(1).into()));
        }
        Ok(hands)
    }

    fn read_board(&self, text: &str) -> Result<Placement, String> {
        let (text, hands) = text.strip_suffix(']').and_then(|text| text.split_once('[')).unwrap_or((text, ""));
        let mut placement = Placement::default();
        placement.state.hands = self.read_hands(hands)?;
        let (board, texts) = (self.army.board(), text.split('/'));
        let rows = rows(board);
        if texts.clone().count() != rows.len() {
            return Err(format!("the FEN has {} ranks instead of {}", texts.count(), rows.len()));
        }
        for (text, cells) in texts.zip(rows) {
            let (_, items) = row(text).map_err(|_| format!("\"{text}\" is not a rank in FEN"))?;
            let width = |item: &Item| if let Item::Gap(gap) = *item { usize::from(gap) } else { 1 };
            let total: usize = items.iter().map(width).sum();
            if total != cells.len() {
                let rank = board.number(cells[0]);
                return Err(format!("rank {rank} of the FEN has {total} squares instead of {}", cells.len()));
            }
            let mut next = 0;
            for item in items {
                match item {
                    Item::Gap(_) => {}
                    Item::Hole => placement.state.holes.insert(cells[next]),
                    Item::Man { other_board: true, .. } if !self.conditions.contains(&"AliceChess") => {
                        return Err(format!("\"|\" puts a man on a second board, which {} has not", self.id));
                    }
                    Item::Man { letter, other_board, promoted } => {
                        let (side, kind) = self.read_man(letter)?;
                        let mark = |wanted: bool, mark: Attrs| if wanted { mark } else { Attrs::NONE };
                        let attrs = mark(other_board, Attrs::ALICE_B) | mark(promoted, Attrs::PROMOTED);
                        placement.men.push((cells[next], Piece::new(kind, side).with(attrs)));
                    }
                }
                next += width(&item);
            }
        }
        placement.state.holes |= self.array.state.holes;
        placement.men.sort_by_key(|&(cell, _)| cell);
        Ok(placement)
    }

    fn read_rights(&self, rights: &str, placement: &mut Placement) -> Result<(), String> {
        let board = self.army.board();
        let (mut homes, mut unmoved) = (Cells::NONE, Cells::NONE);
        for letter in rights.chars().filter(|_| rights != "-") {
            let side = side_of(&letter.to_string());
            let own = placement.men.iter().filter(|(_, man)| man.owner.includes(side));
            let first_rank = own.clone().filter(|&&(cell, _)| side.rank(board, cell) == 0);
            let on_file = first_rank
                .map(|&(cell, _)| cell)
                .find(|&cell| board.letter(board.file(cell)).eq_ignore_ascii_case(&letter));
            let usual = self.castlings.iter().find(|castling| castling.0 == letter).map(|(_, castling)| castling);
            match (usual, on_file) {
                (Some(usual), _) if self.shuffle.is_some() => {
                    homes |= self.outermost_partner(usual, &placement.men).into_iter().collect()
                }
                (Some(usual), _) => homes |= [usual.king, usual.partner].into_iter().collect(),
                (None, Some(cell)) if self.shuffle.is_some() => homes.insert(cell),
                (None, Some(cell)) if self.unmoved == Some(Unmoved::Files) => unmoved.insert(cell),
                _ if self.unmoved == Some(Unmoved::King(letter.to_ascii_uppercase())) => {
                    unmoved |= own.filter(|(_, man)| self.army.is_king(man.kind)).map(|&(cell, _)| cell).collect();
                }
                _ => return Err(format!("\"{letter}\" is no right in this position of {}", self.id)),
            }
        }
        placement.state.unmoved = Some(if self.unmoved == Some(Unmoved::Files) { unmoved | homes } else { unmoved });
        if self.shuffle.is_some() {
            placement.state.partners = Some(homes);
        } else {
            let all: Cells =
                self.castlings.iter().flat_map(|(_, castling)| [castling.king, castling.partner]).collect();
            placement.no_castling = (all - homes).into_iter().collect();
        }
        Ok(())
    }

    /// The field names the squares passed over, and may name the pawn's too. In Alice chess either may be filled.
    fn read_passage(&self, text: &str, placement: &mut Placement) -> Result<(), String> {
        let (army, board) = (&self.army, self.army.board());
        let names: IResult<&str, _> = all_consuming(many1(recognize((letter, number)))).parse(text);
        let cells = names.ok().and_then(|(_, names)| names.into_iter().map(|name| board.named(name)).collect());
        let cells: Cells = cells.ok_or_else(|| format!("\"{text}\" are not squares of the board"))?;
        if self.has_rule("lions") {
            placement.state.lion_taken = cells.first();
            return Ok(());
        }
        let by = !placement.turn.unwrap_or_default();
        let own = placement.men.iter().filter(|(_, man)| man.owner.includes(by) && army.is_pawn(man.kind));
        let has_passed = |&&(pawn, man): &&(Cell, Piece)| {
            let mut ways = board.cells().into_iter().flat_map(|from| army.routes(man.kind, by).ways(from));
            let over = cells - pawn.into();
            !over.is_empty() && ways.any(|way| way.passant && way.to == pawn && (over - way.clear).is_empty())
        };
        let distance = |pawn: Cell| cells.into_iter().map(|cell| board.delta(cell, pawn).norm()).min();
        let nearest = own.filter(has_passed).min_by_key(|man| distance(man.0));
        let &(pawn, _) = nearest.ok_or_else(|| format!("no pawn has just passed over \"{text}\""))?;
        let mut over = (cells - pawn.into()).into_iter();
        placement.state.passage = Some(Passage { over: [over.next(), over.next()], pawn, by });
        Ok(())
    }
}

/// Xiangqi programs call the first player red.
fn turn(text: &str) -> Result<Side, String> {
    match text {
        "w" | "W" | "r" => Ok(Side::White),
        "b" | "B" => Ok(Side::Black),
        _ => Err(format!("\"{text}\" is not a side to move: write w or b")),
    }
}
