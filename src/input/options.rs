//! The `Option` command.

use super::words::Words;
use crate::board::{Board, Cell};
use crate::language::Group;
use crate::problem::{Fault, Options};

/// Reads one or more options.
pub fn read(words: &mut Words, board: &Board, options: &mut Options) -> Result<(), Fault> {
    let mut name = words.keyword(Group::Option).ok_or_else(|| words.unknown("option", &[Group::Option]))?;
    loop {
        set(name, words, board, options)?;
        match words.keyword(Group::Option) {
            Some(next) => name = next,
            None => return Ok(()),
        }
    }
}

fn set(name: &str, words: &mut Words, board: &Board, options: &mut Options) -> Result<(), Fault> {
    match name {
        "Try" => options.tries = true,
        "Defence" => options.defence = Some(words.number()?),
        "TrivialTriesAvoid" => options.trivial_tries_avoid = true,
        "SetPlay" => options.set_play = true,
        "WhiteToPlay" => options.white_to_play = true,
        "Variations" => options.variations = true,
        "NoThreat" => options.no_threat = true,
        "NoShortVariations" => options.no_short_variations = true,
        "PostKeyPlay" => options.post_key_play = true,
        "NullMoves" => options.null_moves = true,
        "Quodlibet" => options.quodlibet = true,
        "GoalIsEnd" => options.goal_is_end = true,
        "MatesIn1" => options.mates_in_1 = true,
        "Duplex" => options.duplex = true,
        "HalfDuplex" => options.half_duplex = true,
        "NoWk" => options.no_white_king = true,
        "NoBk" => options.no_black_king = true,
        "EnPassant" => options.en_passant = pawn_step(words, board)?,
        "NoCastling" => options.no_castling.extend(words.squares(board)?),
        "CastlingMutuallyExclusive" => options.castling_mutually_exclusive.push(rook_pair(words, board)?),
        "MoveNumbers" => options.move_numbers = true,
        "StartMoveNumber" => options.start_move_number = move_numbers(words)?,
        "UpToMoveNumber" => options.up_to_move_number = move_numbers(words)?,
        "ConditionsFromPly" => options.conditions_from_ply = Some(positive(words)?),
        "ConditionsUntilPly" => options.conditions_until_ply = Some(positive(words)?),
        "MaxSolutions" => options.max_solutions = Some(positive(words)?),
        "MaxTime" => options.max_time = Some(positive(words)?),
        "StopOnShortSolutions" => options.stop_on_short_solutions = true,
        "Threat" => options.threat = Some(words.number()?),
        "MaxFlightsquares" => options.max_flight_squares = Some(words.number()?),
        "NonTrivial" => options.non_trivial = Some((non_trivial_budget(words)?, words.number()?)),
        "KeepMatingPiece" => options.keep_mating_piece = true,
        "Intelligent" => options.solutions_per_target = words.take_if(|word| word.parse().ok().filter(|&n| n > 0)),
        "Beep" => options.beep = words.take_if(|word| word.parse().ok()).unwrap_or(1),
        "NoBoard" => options.no_board = true,
        "SuppressGrid" => options.suppress_grid = true,
        "WriteGrid" => options.write_grid = true,
        // The first three do nothing in Popeye, and the last only changes the order in which it searches.
        "Search" | "MultiSolutions" | "NoSymmetry" | "unpublishedoption" => {}
        _ => return Err(words.blame(words.last(), Fault::unsupported(format!("the option {name} is not supported")))),
    }
    if options.duplex && options.half_duplex {
        return Err(words.invalid("Duplex and HalfDuplex exclude each other"));
    }
    Ok(())
}

fn positive(words: &mut Words) -> Result<u32, Fault> {
    words.expect("a whole number above 0", |word| word.parse().ok().filter(|&number| number > 0))
}

/// Popeye's files write -1 for no bound.
fn non_trivial_budget(words: &mut Words) -> Result<u32, Fault> {
    words.take_if(|word| (word == "-1").then_some(u32::MAX)).map_or_else(|| words.number(), Ok)
}

fn move_numbers(words: &mut Words) -> Result<Vec<u32>, Fault> {
    words.expect("a move number, or several such as 3:2", |word| word.split(':').map(|n| n.parse().ok()).collect())
}

/// The squares of the pawn's step. Olive's files name only the square passed over.
fn pawn_step(words: &mut Words, board: &Board) -> Result<Vec<Cell>, Fault> {
    let cells = words.squares(board)?;
    match cells[..] {
        [_, _, _] | [_, _, _, _] => Ok(cells),
        [over] => {
            double_step(board, over).ok_or_else(|| words.invalid("no pawn's double step passes over this square"))
        }
        _ => Err(words.invalid("EnPassant needs the pawn's departure, the squares that it crossed and its arrival")),
    }
}

/// The three cells of the double step that passes over this one.
pub fn double_step(board: &Board, over: Cell) -> Option<Vec<Cell>> {
    let (file, rank) = (board.file(over), board.rank(over));
    let forward = [(2, 1), (board.ranks() - 3, -1)].into_iter().find(|&(third, _)| third == rank)?.1;
    [rank - forward, rank, rank + forward].into_iter().map(|rank| board.at(file, rank)).collect()
}

fn rook_pair(words: &mut Words, board: &Board) -> Result<(Cell, Cell), Fault> {
    let corner_of =
        |cell: Cell, rank: i8| board.rank(cell) == rank && [0, board.files() - 1].contains(&board.file(cell));
    let top = board.ranks() - 1;
    match words.squares(board)?[..] {
        [white, black] | [black, white] if corner_of(white, 0) && corner_of(black, top) => Ok((white, black)),
        _ => Err(words.invalid("CastlingMutuallyExclusive needs a white and a black rook's corner, such as a1h8")),
    }
}
