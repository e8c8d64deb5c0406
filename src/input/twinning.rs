//! The changes that make a twin out of the diagram, or out of the twin before.

use super::words::Words;
use super::{commands, conditions, men, variants};
use crate::board::{Board, Cell, Lattice};
use crate::conditions::{Arg, Condition};
use crate::language::Group;
use crate::problem::{Fault, Occupant, Part, Twin, Twinning};
use crate::stipulation::Goal;

/// Holes belong to the position, so twins move and remove them like men, and new conditions leave them there.
const HOLE: &str = "Hole";

/// The conditions whose squares belong to the position, and so turn and shift with the men.
const ON_THE_BOARD: [&str; 2] = [HOLE, "Imitator"];

/// Reads one twinning whose keyword has been taken, and applies it.
pub fn apply(name: &str, words: &mut Words, part: &mut Part) -> Result<(), Fault> {
    let Part { twin, changes, .. } = part;
    let board = twin.army.board().clone();
    match name {
        "move" => {
            let (from, occupant) = take_occupant(words, twin)?;
            let to = words.square(&board)?;
            changes.extend(lift(twin, to).map(|occupant| Twinning::Removed { occupant, cell: to }));
            put(twin, to, occupant);
            changes.push(Twinning::Moved { occupant, from, to });
        }
        "exchange" => {
            let first = take_occupant(words, twin)?;
            let cell = words.square(&board)?;
            if cell == first.0 {
                return Err(words.invalid("an exchange needs two different squares"));
            }
            let second = (cell, lift(twin, cell).ok_or_else(|| no_man(words, &board, cell))?);
            put(twin, first.0, second.1);
            put(twin, second.0, first.1);
            changes.push(Twinning::Exchanged([first, second]));
        }
        "remove" => {
            for cell in words.squares(&board)? {
                let occupant = lift(twin, cell).ok_or_else(|| no_man(words, &board, cell))?;
                changes.push(Twinning::Removed { occupant, cell });
            }
        }
        "add" => {
            let listed = men::read_list(words, &mut twin.army)?;
            for (cell, man) in listed.men {
                // A removal and an addition on one square are told as a replacement.
                let removal = changes
                    .iter()
                    .position(|change| matches!(*change, Twinning::Removed { cell: own, .. } if own == cell));
                let replaces = lift(twin, cell).is_some() || removal.map(|at| changes.remove(at)).is_some();
                changes.push(Twinning::Added { man, cell, replaces });
                twin.men.push((cell, man));
            }
            if let Some(count) = listed.invisible {
                twin.invisible = count;
                changes.push(Twinning::Invisible(count));
            }
        }
        "substitute" => changes.push(substitute(words, twin)?),
        "PolishType" => {
            twin.men.iter_mut().chain(&mut twin.underworld).for_each(|(_, man)| man.owner = man.owner.opposite());
            twin.game.iter_mut().flat_map(|game| &mut game.state.hands).for_each(|(side, _)| *side = !*side);
            changes.push(Twinning::Recoloured);
        }
        "rotate" | "mirror" | "shift" => changes.push(displace(name, words, twin, &board)?),
        "stipulation" | "sstipulation" => {
            let tsume = variants::is_tsume(words);
            twin.stipulation = commands::read_stipulation(words, name == "sstipulation")?;
            variants::set_tsume(twin.game.as_mut(), tsume).map_err(|fault| words.blame(words.last(), fault))?;
            match (twin.stipulation.has_goal(Goal::AToB), &twin.start) {
                (true, None) => return Err(words.invalid("a twin can ask for a=>b only where the diagram does")),
                (true, Some(_)) => {}
                (false, _) => twin.start = None,
            }
            changes.push(Twinning::Stipulation);
        }
        "condition" => {
            if !changes.contains(&Twinning::Conditions) {
                twin.conditions.retain(|condition| condition.name == HOLE);
                changes.push(Twinning::Conditions);
            }
            twin.conditions.extend(conditions::read(words, &mut twin.army)?);
        }
        _ => return Err(words.invalid("Continued must come right after Twin")),
    }
    twin.men.sort_by_key(|&(cell, _)| cell);
    Ok(())
}

/// Clears a square, and returns what was there.
fn lift(twin: &mut Twin, cell: Cell) -> Option<Occupant> {
    match twin.men.iter().position(|&(own, _)| own == cell) {
        Some(at) => Some(Occupant::Man(twin.men.remove(at).1)),
        None => remove_hole(&mut twin.conditions, cell).then_some(Occupant::Hole),
    }
}

/// Says whether there was one. A condition that loses its last square goes too, as it would be refused.
fn remove_hole(conditions: &mut Vec<Condition>, cell: Cell) -> bool {
    let mut found = false;
    conditions.retain_mut(|condition| {
        if condition.name != HOLE || !squares(condition).any(|own| *own == cell) {
            return true;
        }
        found = true;
        let others: Vec<Cell> = squares(condition).map(|own| *own).filter(|&own| own != cell).collect();
        let stays = !others.is_empty();
        condition.args = vec![Arg::Squares(others)];
        stays
    });
    found
}

fn put(twin: &mut Twin, cell: Cell, occupant: Occupant) {
    match occupant {
        Occupant::Man(man) => twin.men.push((cell, man)),
        Occupant::Hole => twin.conditions.push(Condition { name: HOLE, args: vec![Arg::Squares(vec![cell])] }),
    }
}

fn squares(condition: &mut Condition) -> impl Iterator<Item = &mut Cell> {
    condition.args.iter_mut().flat_map(|arg| if let Arg::Squares(cells) = arg { &mut cells[..] } else { &mut [] })
}

fn no_man(words: &Words, board: &Board, cell: Cell) -> Fault {
    words.invalid(format!("the twin needs a man on {}, but that square is empty", board.name(cell)))
}

/// Reads a square and clears it.
fn take_occupant(words: &mut Words, twin: &mut Twin) -> Result<(Cell, Occupant), Fault> {
    let cell = words.square(twin.army.board())?;
    lift(twin, cell).map(|occupant| (cell, occupant)).ok_or_else(|| no_man(words, twin.army.board(), cell))
}

fn substitute(words: &mut Words, twin: &mut Twin) -> Result<Twinning, Fault> {
    let language = words.language;
    let mut kind = || words.expect("the code of a man", |code| men::kind(code, &mut twin.army, language));
    let (old, new) = (kind()?, kind()?);
    twin.men.iter_mut().filter(|(_, man)| man.kind == old).for_each(|(_, man)| man.kind = new);
    Ok(Twinning::Substituted { old, new })
}

/// Turns, mirrors or shifts the whole position.
fn displace(name: &str, words: &mut Words, twin: &mut Twin, board: &Board) -> Result<Twinning, Fault> {
    let change = match name {
        "rotate" => {
            let angle = |word: &str| word.parse().ok().filter(|degrees| [90, 180, 270].contains(degrees));
            Twinning::Rotated(words.expect("90, 180 or 270", angle)?)
        }
        "mirror" => Twinning::Mirrored(
            words.keyword(Group::Mirror).ok_or_else(|| words.expected("a1<-->h1, a1<-->a8, a1<-->h8 or a8<-->h1"))?,
        ),
        _ => Twinning::Shifted { from: words.square(board)?, to: words.square(board)? },
    };
    let fits = match change {
        Twinning::Shifted { .. } | Twinning::Rotated(180) => true,
        _ if board.lattice() != Lattice::Squares => false,
        Twinning::Mirrored("a1<-->h1" | "a1<-->a8") => true,
        _ => board.files() == board.ranks(),
    };
    if !fits {
        return Err(words.invalid(format!("this board is not the same after such a {name}")));
    }
    let marks =
        (twin.conditions.iter_mut()).filter(|condition| ON_THE_BOARD.contains(&condition.name)).flat_map(squares);
    for cell in twin.men.iter_mut().chain(&mut twin.underworld).map(|(cell, _)| cell).chain(marks) {
        *cell = image(&change, board, *cell).ok_or_else(|| {
            words.invalid(format!("this would {name} what stands on {} off the board", board.name(*cell)))
        })?;
    }
    Ok(change)
}

fn image(change: &Twinning, board: &Board, cell: Cell) -> Option<Cell> {
    let (file, rank) = (board.file(cell), board.rank(cell));
    let (far_file, far_rank) = (board.files() - 1 - file, board.ranks() - 1 - rank);
    match *change {
        Twinning::Shifted { from, to } => board.step(cell, board.delta(from, to)),
        Twinning::Rotated(90) => board.at(far_rank, file),
        Twinning::Rotated(180) => board.at(far_file, far_rank),
        Twinning::Rotated(_) => board.at(rank, far_file),
        Twinning::Mirrored("a1<-->h1") => board.at(far_file, rank),
        Twinning::Mirrored("a1<-->a8") => board.at(file, far_rank),
        Twinning::Mirrored("a1<-->h8") => board.at(far_rank, far_file),
        _ => board.at(rank, file),
    }
}
