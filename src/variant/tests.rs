//! Random games in every variant, and the faults of files.

use super::{Game, Unmoved, Variant, fen, ids};
use crate::board::{Cell, Cells};
use crate::conditions::compile;
use crate::language::Language;
use crate::piece::{Attrs, Side};
use crate::position::{Position, Slot};
use crate::rule::{Guard, Referee, Rulebook, Setup, Tag, Tape};
use std::sync::Arc;

fn book(variant: &Arc<Variant>, fen: &str, plain: bool) -> Rulebook {
    let placement = variant.read(fen).unwrap_or_else(|cause| panic!("{} {fen}: {cause}", variant.id));
    let setup = Setup {
        game: Some(Arc::new(Game { variant: variant.clone(), state: placement.state })),
        turn: placement.turn.unwrap_or_default(),
        no_castling: placement.no_castling,
        plain,
        ..Setup::new(variant.army.clone(), placement.men)
    };
    compile(&[], &setup).unwrap_or_else(|refusal| panic!("{} {fen}: {refusal}", variant.id))
}

fn cased(text: &str, side: Side) -> String {
    if side == Side::White { text.to_uppercase() } else { text.to_lowercase() }
}

fn board_field(variant: &Variant, position: &Position) -> String {
    let code = |kind, side| cased(variant.army.species(kind).code(Language::English), side);
    let row = |cells: &Vec<Cell>| {
        let runs = cells.chunk_by(|&one, &other| position.is_free(one) && position.is_free(other));
        let text = |run: &[Cell]| match position.at(run[0]) {
            None if position.is_free(run[0]) => run.len().to_string(),
            None => "*".to_owned(),
            Some(man) => {
                let mark = |attrs, text| if man.is(attrs) { text } else { "" };
                let code = code(man.kind, man.owner.side().unwrap());
                format!("{}{code}{}", mark(Attrs::ALICE_B, "|"), mark(Attrs::PROMOTED, "~"))
            }
        };
        runs.map(text).collect::<String>()
    };
    let hands = Side::BOTH.map(|side| position.hand(side).iter().map(|&kind| code(kind, side)).collect::<String>());
    format!("{}[{}]", fen::rows(variant.army.board()).iter().map(row).collect::<Vec<_>>().join("/"), hands.concat())
}

fn write(variant: &Variant, referee: &Referee) -> String {
    let (board, position) = (referee.board(), &referee.position);
    let file = |cell: Cell, side| cased(&board.letter(board.file(cell)).to_string(), side);
    let mut rights = String::new();
    for castling in &referee.book.castlings {
        if position.castling().contains(castling.king) && position.castling().contains(castling.partner) {
            let usual = variant.castlings.iter().find(|usual| usual.1 == *castling && variant.shuffle.is_none());
            rights += &usual.map_or_else(|| file(castling.partner, castling.side), |usual| usual.0.to_string());
        }
    }
    for (cell, man) in position.men().filter(|(_, man)| man.is(Attrs::UNMOVED)) {
        rights += &match (variant.unmoved, man.owner.side().unwrap()) {
            (Some(Unmoved::King(letter)), side) => cased(&letter.to_string(), side),
            (_, side) => file(cell, side),
        };
    }
    // The rules that keep a field of FEN have the first slot.
    let lion = variant.has_rule("lions").then(|| position.remembered_cell(Slot::default())).flatten();
    let passed = position.passage().map_or(Cells::from_iter(lion), |passage| passage.crossed() | passage.pawn.into());
    let passed: String = passed.into_iter().map(|cell| board.name(cell)).collect();
    let checks = variant.has_rule("checks").then(|| position.slot(Slot::default()).to_le_bytes());
    let checks = checks.map(|[white, black, ..]| format!("{white}+{black} ")).unwrap_or_default();
    let [rights, passed] = [rights, passed].map(|field| if field.is_empty() { "-".to_owned() } else { field });
    let turn = if position.turn() == Side::White { "w" } else { "b" };
    format!("{} {turn} {rights} {passed} {checks}0 1", board_field(variant, position))
}

/// How many outcomes are legal. Each is taken back, which must restore the position and its key.
fn count_moves(variant: &Variant, referee: &mut Referee) -> usize {
    let (before, mut moves, mut count) = ((write(variant, referee), referee.position.key()), Vec::new(), 0);
    referee.generate(&mut moves);
    for mv in &moves {
        referee.any_outcome(mv, Guard::Safe, |_| {
            count += 1;
            false
        });
    }
    assert_eq!((write(variant, referee), referee.position.key()), before, "{}", variant.id);
    count
}

/// Plays a random legal move, and more often than not a capture if there is one.
fn play_at_random(referee: &mut Referee, random: &mut fastrand::Rng) -> bool {
    let mut moves = Vec::new();
    referee.generate(&mut moves);
    random.shuffle(&mut moves);
    if random.bool() {
        moves.sort_by_key(|mv| mv.victim.is_none());
    }
    // FEN cannot tell that a side has just passed.
    moves.iter().filter(|mv| mv.from != mv.to || mv.tag != Tag::Plain || mv.via.is_some()).any(|mv| {
        let mut outcomes = 0;
        referee.any_outcome(mv, Guard::Safe, |_| {
            outcomes += 1;
            false
        });
        let (mut tape, mut skipped) = (Tape::default(), random.usize(..outcomes.max(1)));
        while outcomes > 0 {
            let mark = referee.position.mark();
            if referee.apply(mv, &mut tape, Guard::Safe) {
                let Some(rest) = skipped.checked_sub(1) else { return true };
                skipped = rest;
            }
            referee.position.undo(&mark);
            outcomes = usize::from(tape.advance());
        }
        false
    })
}

/// Each position of a random game, as FEN and with the number of its moves.
pub fn random_game(variant: &Arc<Variant>, seed: u64, length: usize) -> Vec<(String, usize)> {
    let (start, mut random) = (book(variant, "startpos", false), fastrand::Rng::with_seed(seed));
    let (mut referee, mut positions) = (Referee::new(&start), Vec::new());
    while positions.len() < length && play_at_random(&mut referee, &mut random) {
        positions.push((write(variant, &referee), count_moves(variant, &mut referee)));
    }
    positions
}

#[test]
fn fen_survives_a_round_trip_and_moves_are_taken_back() {
    for id in ids() {
        let variant = Arc::new(Variant::load(id).unwrap());
        let game: Vec<_> = crate::solve::rounds(1).flat_map(|round| random_game(&variant, round + 1, 80)).collect();
        assert!(!game.is_empty(), "{id}");
        for (fen, count) in game {
            let again = book(&variant, &fen, true);
            let mut referee = Referee::new(&again);
            assert_eq!((write(&variant, &referee), count_moves(&variant, &mut referee)), (fen, count), "{id}");
        }
    }
}

#[test]
fn a_pawn_may_have_passed_one_on_the_other_board() {
    let variant = Arc::new(Variant::load("alice").unwrap());
    let fen = |passed: &str| format!("4k3/8/8/8/2|P|p4/2|P5/8/4K3[] b - {passed} 0 1");
    for passed in ["c3", "c3c4"] {
        let book = book(&variant, &fen(passed), true);
        assert_eq!(write(&variant, &Referee::new(&book)), fen("c3c4"));
    }
}

#[test]
fn a_wrong_file_is_named_with_line_and_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("own.toml").display().to_string();
    for (text, expected) in [
        ("colour = 1", ":3: unknown field `colour`"),
        ("parent = \"chas\"", ":3: `chas` is no built-in variant"),
        ("parent = \"own.toml\"", ":3: the parents go round in a circle"),
        ("board = { files = 20, ranks = 20 }", ":3: a board has 1 to 192 squares"),
        ("start = \"8/8\"", ":3: the FEN has 2 ranks instead of 8"),
        ("promotion = \"Z\"", ":3: `Z` is no man"),
        ("castling = [\"K e1 h2 g1\"]", ":3: `K e1 h2 g1` is not a letter"),
        ("[men]\nQ = { name = \"x\", moves = \"WY\" }", ":4: `WY` is not Betza notation"),
        ("[zones]\npromotion = \"z9\"", ":4: `z9` is no zone"),
        ("[rules]\nexplode = true", ":4: `explode` is no rule"),
        ("[rules]\n\nturning = \"never\"", ":5: the rule takes optional or"),
    ] {
        std::fs::write(&path, format!("\u{feff}version = 1\r\nname = \"Own\"\n{text}\n")).unwrap();
        let message = Variant::load(&path).unwrap_err().to_string();
        assert!(message.starts_with(&format!("{path}{expected}")), "{message}");
    }
}
