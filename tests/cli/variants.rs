//! Games other than chess.

use crate::support::{Desk, Run, file, solve};
use insta::assert_snapshot;

fn ask(command: &str, variant: &str, fen: &str) -> Vec<String> {
    let run = Run::of(Desk::new().command(command).args(["--variant", variant, "--fen", fen]));
    assert_eq!(run.status, Some(0), "{variant} {fen}: {}", run.err);
    run.out.lines().map(str::to_owned).collect()
}

fn keys(variant: &str, fen: &str, stipulation: &str) -> Vec<String> {
    ask(&format!("solve --format keys --stipulation {stipulation}"), variant, fen)
}

#[test]
fn perft_agrees_with_published_counts() {
    for (variant, depth, count) in [
        ("chess", 3, 8902),
        ("capablanca", 3, 25228),
        ("shogi", 3, 25470),
        ("minishogi", 4, 35401),
        ("xiangqi", 3, 79666),
        ("makruk", 3, 12012),
        ("atomic", 4, 197326),
        ("antichess", 4, 153299),
        ("racingkings", 3, 11264),
        ("horde", 4, 23310),
        ("glinski", 1, 51),
    ] {
        let lines = ask(&format!("perft --depth {depth}"), variant, "startpos");
        assert_eq!(lines.last(), Some(&count.to_string()), "{variant}");
    }
}

#[test]
fn each_dialect_differs_from_its_parent() {
    // The move is legal in the first game only.
    for (with, without, fen, mv) in [
        ("shatranj-leap", "shatranj", "startpos", "d1c3"),
        ("extinction", "extinction-nocastle", "rnbqkbnr/p7/8/8/8/8/P7/RNBQK2R w", "e1g1"),
        ("placement-free", "placement", "8/pppppppp/8/8/8/8/PPPPPPPP/B7[BKk] w", "B@c1"),
        ("antichess", "antichess-noking", "8/P7/8/8/8/8/8/7r w", "a7a8k"),
        ("makpong", "makpong-strict", "4k3/8/8/8/8/8/3r4/3K4 w", "d1d2"),
        ("shogi", "shogi-nodropmate", "4k4/9/4P4/9/9/9/9/9/4K4[G] w", "G@e8"),
        ("sittuyin-turns", "sittuyin", "startpos", "K@a3,a3a1"),
        ("sittuyin", "sittuyin-turns", "8/8/4pppp/pppp4/4PPPP/PPPP4/8/1K6[kr] b", "R@b8"),
        ("courier-modern", "courier", "startpos", "g3d6"),
    ] {
        let has = |variant| ask("moves", variant, fen).contains(&mv.to_owned());
        assert!(has(with) && !has(without), "{with} {without} {mv}");
    }
    // After White's only move, a capture, Black's king has lost its two leaps.
    let replies = |variant| ask("perft --depth 2", variant, "4k3/8/8/8/8/8/1r6/K7 w e").pop().unwrap();
    assert_eq!([replies("cambodian"), replies("cambodian-peace")], ["7", "5"]);
    // The duck on g1 walls Black in.
    let walled = |variant| keys(variant, "K7/8/8/8/8/8/6pp/7k w", "#1").contains(&"a8a7,a7g1".to_owned());
    assert!(walled("duck-stalemate") && !walled("duck"));
}

#[test]
fn every_pairing_of_the_different_armies_has_both_armies_moves() {
    let armies = ["fide", "cc", "rr", "nn"];
    let alone = |army| ask("moves", &format!("cwda-{army}-{army}"), "startpos").len();
    for (white, black) in armies.into_iter().flat_map(|white| armies.map(|black| (white, black))) {
        let id = format!("cwda-{white}-{black}");
        assert_eq!(
            ask("perft --depth 2", &id, "startpos").pop(),
            Some((alone(white) * alone(black)).to_string()),
            "{id}"
        );
        let promotions = ask("moves", &id, "7k/P7/8/8/8/8/8/K7 w").iter().filter(|mv| mv.starts_with("a7a8")).count();
        assert_eq!(promotions, if white == black { 4 } else { 8 }, "{id}");
    }
}

#[test]
fn a_blast_far_from_the_king_mates_by_opening_a_line() {
    assert_eq!(keys("atomic", "R2n3k/4p1pp/8/8/8/B7/8/K7 w", "#1"), ["a3e7"]);
}

#[test]
fn a_series_ends_with_the_game() {
    assert!(keys("atomic", "6rk/8/8/8/8/8/8/K5R1 w", "ser-#1").contains(&"g1g8".to_owned()));
    assert!(!keys("atomic", "6rk/8/8/8/8/8/8/K5R1 w", "ser-h#3").contains(&"g1g8".to_owned()));
}

#[test]
fn a_win_may_come_with_the_opponents_move() {
    assert_eq!(keys("antichess", "8/8/8/8/1r6/8/P7/8 w", "#1"), ["a2a4"]);
}

#[test]
fn sfen_and_the_letters_of_xiangqi_programs_are_read() {
    let shogi = |fen| ask("moves", "shogi", fen);
    assert_eq!(shogi("4k4/9/9/9/9/9/9/9/4K4 b G2Pr 1"), shogi("4k4/9/9/9/9/9/9/9/4K4[GPPr] w - - 0 1"));
    let array = "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR r";
    assert_eq!(ask("moves", "xiangqi", array), ask("moves", "xiangqi", "startpos"));
}

#[test]
fn a_tsume_ignores_futile_interpositions_and_bans_the_pawn_drop_mate() {
    let far_rook_mates = |fen| keys("shogi", fen, "tsume1").contains(&"R@a9".to_owned());
    assert!(far_rook_mates("8k/6G2/8+P/9/9/9/9/9/9 b R 1"));
    // Here the gold does not guard h9, so a man dropped there holds.
    assert!(!far_rook_mates("8k/9/7G+P/9/9/9/9/9/9 b R 1"));
    assert!(keys("shogi", "7nk/9/7G1/9/9/9/9/9/9 b P 1", "tsume1").is_empty());
    assert_eq!(keys("shogi", "7nk/9/7G1/9/9/9/9/9/9 b L 1", "tsume1"), ["L@i8"]);
}

#[test]
fn a_futile_interposition_costs_no_move_before_the_last_either() {
    // 1.R@a9+ S@h9 2.G@i8#. Whatever is dropped on b9 to g9 is taken, and the same follows.
    let rook = "8k/7p1/7+P1/9/9/9/9/9/9 b RG 1";
    assert!(keys("shogi", rook, "tsume3").contains(&"R@a9".to_owned()));
}

#[test]
fn every_kind_of_play_works_with_hands_twins_and_conditions() {
    let run = solve(&[
        "Variant crazyhouse Stipulation #1 Pieces White Kf8 Black Kh8 Ph7 Hand White N\nTwin Hand White P",
        "Variant makruk Stipulation x1 Pieces White Ka1 Rc3 Black Kh8 Mc6 Condition Circe Option NoBoard",
        "Variant minishogi Stipulation dia1.0\nFen rbsgk/5/P3p/5/KGSBR\nOption NoBoard",
        "Variant crazyhouse Stipulation dia2.5\nFen rnb1kbnr/ppp1pppp/8/3q4/4P3/8/PPPP1PPP/RNBQKBNR\nOption NoBoard",
    ]);
    assert_snapshot!(run.all());
}

#[test]
fn what_has_no_meaning_is_refused() {
    for (problem, cause) in [
        ("Variant shogi Stipulation #1 Pieces White Ka1 Black Ki9 Condition Circe", "beside the rule `drops`"),
        ("Variant glinski Stipulation #1 Pieces White Ka1 Gb1 Black Kf11", "it walks on squares"),
        ("Variant makruk Stipulation #1 Pieces White Ka1 Black Kh8 Condition EinsteinChess", "the orthodox men"),
        ("Variant makruk Stipulation #1 Pieces White Ka1 Black Kh8 Hand White R", "has no men in hand"),
        ("Variant makruk Stipulation tsume3 Pieces White Ka1 Black Kh8", "tsume is not supported in makruk"),
        ("Variant gothic Stipulation #1 Pieces White Ka1 Black Kh8 Twin Rotate 90", "not the same after"),
        ("Stipulation #1 Pieces White Ka1 Black Kh8 Variant makruk", "Variant must come once, before"),
        ("Variant shogy Stipulation #1", "Did you mean shogi?"),
    ] {
        let run = solve(&[problem]);
        assert!(run.status == Some(2) && run.err.contains(cause), "{problem}: {}", run.err);
    }
}

#[test]
fn a_file_of_the_users_own_is_played() {
    let desk =
        Desk::with("own.toml", "version = 1\nname = \"Own\"\n[men]\nR = { name = \"short rook\", moves = \"R2\" }");
    desk.write("p.inp", file(&["Variant own.toml Stipulation #1 Pieces White Kb6 Rc6 Rh1 Black Ka8"]));
    assert_eq!(desk.run("solve p.inp --format keys").out, "c6c8\n");
}

/// No man that the game's other pawns become could check from there.
#[test]
fn a_pawn_checks_as_a_man_of_its_own_list() {
    let men = r#"C = { name = "camel", moves = "C" }
H = { name = "recruit", moves = "mfW cfF", role = "pawn", promotion = "C" }"#;
    let desk = Desk::with("own.toml", format!("version = 1\nname = \"Own\"\n[men]\n{men}"));
    desk.write("p.inp", file(&["Variant own.toml Stipulation h+1 Pieces White Ke1 Ha7 Black Kb5 Ph4"]));
    assert!(desk.run("solve p.inp").out.contains("1.h4-h3 Ha7-a8=C +"));
}
