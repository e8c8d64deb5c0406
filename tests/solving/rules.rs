//! Fine points of conditions, each in a position where it decides the answer.

use super::solutions;

#[test]
fn fine_points() {
    insta::assert_snapshot!(solutions(&[
        // Black must answer the placing of its king by placing White's.
        ("Stipulation hs#1 Condition RepublicanChess Type2", "White Rb7 Rg2 Black Rd6 Bc5 Pa6"),
        // A rose attacks by two routes, which is enough.
        ("Stipulation x1 Condition MultiCaptures", "White Ka1 ROb3 Sg3 Black Kh8 Pe6 Ph5"),
        // Without a cage there is no capture.
        ("Stipulation x1 Condition Circe Cage Strict", "White Ka1 Rd1 Black Kh8 Qd5"),
        ("Stipulation x1 Condition Circe Cage", "White Ka1 Rd1 Black Kh8 Qd5"),
        // White is mated though it could exchange roles.
        ("Stipulation h#1 Option HalfDuplex Condition RoleExchange", "White Ka8 Ph2 Black Kb6 Rg1"),
        // The longest move counts even if it leaves the king in check, when it reaches the goal.
        ("Stipulation h##!1 Condition WhiteMaximummer", "White Kh1 Rg1 Pg2h2 Sg5 Black Kh8 Rg8 Pg7h7 Sg4"),
        // A counter-mate answers whatever the conditions count as mate.
        ("Stipulation h##!1 Condition MAFF", "White Kh1 Qd4 Black Kh3 Sh4 Qf5"),
        // Where kings may stand attacked, taking one is no way out of mate.
        ("Stipulation h!#1 Condition VogtlaenderChess", "White Kh1 Bh2 Black Kg5"),
        ("Stipulation h!#1 Condition LeseMajeste", "White Ka8 Black Kc8 Rc6"),
        ("Stipulation !#1 Condition SAT", "White Kb8 Black Ka8 Qe6"),
        // Elsewhere it is one, however long the move and however many kings there might be.
        ("Stipulation !#1 Condition WhiteMinimummer", "White Kh6 Black Kf8 Qh7 Qe6 Bg6"),
        ("Stipulation !#1 Condition RoyalDynasty", "White Kb5 Black Kd5 Qb8"),
        // Only the mate that a move gives to the other side asks how often the mover was attacked.
        ("Stipulation !#1 Condition AMU", "White Kh4 Black Ke8 Qg3 Qg7"),
        ("Stipulation ##1 Condition AMU", "White Kf3 Qg1 Black Kh4 Qf2"),
        // Both men go to their origins before they castle.
        ("Stipulation 00 1 Condition AntiMarsCirce", "White Ka1 Rc3 Rc4 Black Kb8"),
        ("Stipulation 00 1 Condition PhantomChess RexInclusive", "White Kb2 Rh1 Black Kb8"),
        // Holes take flights and close lines.
        ("Stipulation h#1 Condition Hole a7b7c7d7g4", "White Kh2 Rg1 Rf1 Black Kb8"),
    ]));
}

#[test]
fn a_line_that_hangs_on_an_undecidable_move_is_shown() {
    let men = "White Kd7 Rd8h8 Ba1h1 Black Ke5 Nc3d4";
    for stipulation in ["h#1", "ser-h#1"] {
        let play = solutions(&[(&format!("Stipulation {stipulation} Condition ChecklessChess"), men)]);
        let doubts: Vec<&str> = play.lines().filter(|line| line.contains("decide")).map(str::trim).collect();
        assert_eq!(doubts, ["1.Nd4-f3 Rh8-e8 cannot decide if this move is legal or not."], "{play}");
    }
}

#[test]
fn an_undecidable_line_is_not_shown_again_at_a_greater_length() {
    let play = solutions(&[("Stipulation h#2 Condition ChecklessChess", "White Kd7 Rd8h8 Ba1h1 Black Ke5 Nf3a2")]);
    assert_eq!(play.matches("decide").count(), 1, "{play}");
}

#[test]
fn the_lines_of_one_magic_man_do_not_depend_on_another() {
    for other in ["", "White Magic Bg2"] {
        let men = format!("White Kb7 Bf2 Black Kc4 Re4 Black Magic ROb6 {other}");
        let play = solutions(&[("Stipulation h~1", &men)]);
        assert!(play.contains("1.mROb6-a4 Bf2-b6[b6=b]"), "{play}");
    }
}

#[test]
fn mixtures() {
    insta::assert_snapshot!(solutions(&[
        // The neutral king mates itself by capturing on e8.
        ("Stipulation #2 Option Variations", "White Qf3 Rc8 Black Be8 Neutral Kg8"),
        // The longest move mates, but so would a shorter one.
        ("Stipulation #1 Condition ExclusiveChess WhiteMaximummer", "White Kb6 Rh1 Rd7 Pg2 Sg1 Pd6 Se7 Black Ka8"),
        // A neutral man's move is one move, whichever side lends its name.
        ("Stipulation x1 Condition AllInChess", "White Kb6 Neutral Sa1 Black Ka8 Pc2"),
        // The orphan first walks as a rook to c3 or f7, where the rook observes it.
        ("Stipulation x1 Condition Make&TakeChess", "White Kh6 Oc7 Black Kc2 Rf3"),
        // The sentinel stands where the rook stood, not on its origin.
        ("Stipulation x1 Condition Sentinelles MarsCirce", "White Kh2 Rc3 Black Kh8 Pa5"),
        // The make cannot end on d6, which is filled on the other board.
        ("Stipulation x1 Condition Take&MakeChess AliceChess", "White Ka1 Rd1 White AliceB Sd6 Black Kh8 Pd7"),
        // Qxh4 would turn the other queen too, and so be legal: the bishop is observed.
        ("Stipulation ze4 1 Condition Masand Isardam", "White Kf7 Qa8 Black Kd4 Bh4 Qg3"),
        // Rxg6 would turn the other rook against its like: the knight is not.
        ("Stipulation zf6 1 Condition Masand Isardam", "White Kc1 Rg2 Rf7 Black Kb6 Sg6"),
        // Rxe5 would not turn the pawn, as Rxd5 would then be illegal.
        ("Stipulation ze6 1 Condition Masand Leffie", "White Ke2 Ra6 Black Ke8 Be5 Qc5 Pd5"),
    ]));
}

#[test]
fn orphans_and_friends_under_conditions() {
    insta::assert_snapshot!(solutions(&[
        // An orphan that walks as a queen is no queen, and paralyses none.
        ("Stipulation x1 Condition Madrasi", "White Ka1 Qc4 Black Kh7 Oc8"),
        // Nor does a friend paralyse the rook whose walk it has.
        ("Stipulation x1 Condition Madrasi", "White Kh1 Ra1 Black Kh7 Fa8 Rg8"),
        // But an orphan paralyses an orphan.
        ("Stipulation x1 Condition Madrasi", "White Ka1 Oc4 Rh8 Black Kf1 Oc8 Ra4"),
        // An orphan that nothing observes still moves like the officer of its file.
        ("Stipulation zc7 1 Condition Bolero", "White Kh1 Oa7 Black Kh8"),
        // The knight on h4 walks as a bishop, and has no knight's walk to lend.
        ("Stipulation x1 Condition AnnanChess", "White Ka1 Of3 Black Kd8 Bh5 Sh4"),
    ]));
}

#[test]
fn orphans_and_friends_borrow_where_their_move_starts() {
    let cases = [
        // The origin is the orphan's own, and not that of a rook.
        ("PhantomChess", "White Of5 Black Rf7", "1.Of5-f8-h8", "1.Of5-h1"),
        // The rook observes f8 from a8, but not f5.
        ("MarsCirce", "White Of5 Black Rb7 Pf6", "1.Of5-f8*f6", "1.Of5-e5"),
        ("PlusChess", "White Oe4 Black Rd8", "1.Oe4-d4*d8", "1.Oe4-e5"),
        // The black orphan borrows on h1, which the rook observes from a1, and passes the walk on from there.
        ("MarsCirce", "White Rc3 Oh5 Black Og4h4", "1.Oh5-a5", "1.Oh5-g6"),
        // The bishop captures as a rook, though there is none on the board.
        ("BoleroInverse", "White Oa5 Black Ba8", "1.Oa5*a8", "1.Oa5-b6"),
        // The friend on f3 walks as the man behind it, and passes on that walk alone.
        ("AnnanChess", "White Qf2 Ff3 Fe4 Sg1", "1.Fe4-e8", "1.Fe4-d6"),
        ("AnnanChess", "White Sf2 Ff3 Fe4 Bh1", "1.Ff3-e5", "1.Fe4-d5"),
        // A victim lends what others than its capturer lend it, on the square where the capturer lands.
        ("Take&MakeChess", "White Ra4 Black Fd4 Sc6", "1.Ra4*d4-f5", "1.Ra4*d4-d5"),
        ("Take&MakeChess", "White Ld1 Ra5 Ba1 Black Od4", "1.Ld1*d4-h5", "1.Ld1*d4-e6"),
    ];
    for (condition, men, legal, illegal) in cases {
        let play = solutions(&[(&format!("Stipulation ~1 Option NoWk NoBk Condition {condition}"), men)]);
        assert!(play.contains(legal) && !play.contains(illegal), "{play}");
    }
}

#[test]
fn a_man_that_has_changed_sides_gives_no_check_under_anda() {
    let play = solutions(&[("Stipulation ~1 Condition Anda AntiAndernachChess", "White Kf8 Ra1 Ba2 Black Ka6")]);
    assert!(play.contains("1.Ba2-c4=b + !"), "{play}");
}

#[test]
fn a_hurdle_moves_as_the_conditions_let_it() {
    let play = |condition: &str, men: &str| solutions(&[(&format!("Stipulation ~1 Condition {condition}"), men)]);
    let rooks = "White Ka1 Rd4 White Dob Gc4 Black Kh7 Rd8";
    assert!(play("Circe", rooks).contains("1.dGc4-e4[wRd4->d5]"));
    assert!(!play("Madrasi", rooks).contains("1.dGc4-e4"));
    // The knight walks as the rook behind it.
    let annan = play("AnnanChess", "White Ka1 Rd4 Sd5 White Dob Gc4 Black Kh7");
    assert!(annan.contains("1.dGc4-e6[wSd5->d8]") && !annan.contains("[wSd5->b6]"), "{annan}");
    // A detour by way of a8 that ends where it began is no move.
    assert!(!play("PhantomChess", "White Ke6 Ga4 White Bul Ga6 Black Kh7").contains("[wGa4->a4]"));
}

#[test]
fn a_move_with_one_result_is_listed_once() {
    let cases = [
        // The king has the walks of queen and rook, but only the other would keep one.
        ("Condition BlackSuperTransmutingKing WhiteTransmutedKing", "White Kb5 Black Kd6 Rf5 Qb6", "1.Kb5*f5"),
        // The moose has two hurdles. It acts on neither, or neither can change.
        ("", "White Kf6 Mb3 Black Kc2 Sb2 White Dob Gh8", "1.Mb3-c1"),
        ("", "White Kb2 White HurdleColourChanging Mb3 Black Kh8 Neutral Sc2", "1.hccMb3-c1"),
    ];
    for (condition, men, line) in cases {
        let play = solutions(&[(&format!("Stipulation ~1 {condition}"), men)]);
        assert_eq!(play.matches(line).count(), 1, "{play}");
    }
}

#[test]
fn men_that_change_under_two_conditions() {
    insta::assert_snapshot!(solutions(&[
        // The queen leaves her colour by the capture, though she is reborn on it.
        ("Stipulation x1 Condition AntiCirce Volage", "White Kh2 Qc4 Black Kh7 Pd4"),
        // A kamikaze king is reborn like any other kamikaze man.
        ("Stipulation x1 Condition Circe", "White Kamikaze Kd4 Black Kh8 Pd5"),
        // An exchange of places changes neither bishop.
        ("Stipulation +1 Condition MessignyChess RexExclusive EinsteinChess", "White Kh8 Ba7 Black Kb1 Bg6"),
        // No pawn promotes on the first rank, so a sentinel may stand there.
        ("Stipulation x1 Condition EinsteinChess Sentinelles", "White Ka1 Rf1 Black Kh8 Pf5"),
        // Squares that the problem names promote all the same.
        ("Stipulation x1 Condition AntiEinsteinChess WhitePromSquares h6", "White Ka1 Pg5 Black Ka8 Ph6"),
        // The rook that has turned white checks too, and so turns the queen.
        ("Stipulation x1 Condition MasandGeneralised", "White Ka8 Qb4 Black Kf2 Se1 Rf1"),
        // Only NormalPawn lets a pawn end its make on c1 or g1.
        ("Stipulation x1 Condition Take&MakeChess EinsteinChess", "White Kd8 Pf2 Black Kh5 Be3"),
        ("Stipulation x1 Condition Take&MakeChess NormalPawn", "White Kd8 Pf2 Black Kh5 Be3"),
        // A king that is not royal is volage, in either order of the conditions.
        ("Stipulation ~1 Condition Volage LosingChess", "White Ka1 Black Kd4"),
        ("Stipulation ~1 Condition LosingChess Volage", "White Ka1 Black Kd4"),
        // A king that would change sides by its capture checks all the same, so 1.Kc7 is illegal.
        ("Stipulation ~1 Condition AntiCirce Turncoats", "White Kd6 Black Kb8"),
        ("Stipulation ~1 Condition AntiCirce Turncoats Assassin", "White Kd6 Black Kb8"),
    ]));
}

#[test]
fn capturers_that_change_or_leave_under_circe() {
    insta::assert_snapshot!(solutions(&[
        // The kamikaze rook is its own capturer, so h8 is its square, and its victim is lost.
        ("Stipulation hx0.5 Option HalfDuplex Condition CouscousCirce", "White Kg2 Sd4 Black Kd7 Black Kamikaze Re4"),
        // The rook is lost as h1 is occupied, but it still names its victim's square.
        ("Stipulation x1 Condition CouscousCirce", "White Kh1 White Kamikaze Rh6 Black Kf4 Qh7"),
        // Neither knight has a cage.
        ("Stipulation x1 Condition CageCirce", "White Ka1 White Kamikaze Sd4 Black Kh8 Se6"),
        // The rook is reborn as the pawn that took it, on the square of the new queen, where it promotes.
        ("Stipulation x1 Condition Circe Couscous Clone PromOnly Q", "White Kh4 Ph7 Black Kc7 Rg8"),
        // After a traditional name, PWC is a condition and no modality.
        ("Stipulation x1 Condition MarsMirrorCirce PWC", "White Ka3 Sc3 Black Kh8 Pc6"),
    ]));
}

#[test]
fn take_and_make_with_other_modalities() {
    insta::assert_snapshot!(solutions(&[
        // The white pawn goes forward, though it is reborn in White's own move.
        ("Stipulation hzd1 1 Condition Circe Take&Make LastMove", "White Ke1 Pc6 Black Kc5"),
        // The knight may land on the pawn.
        ("Stipulation x1 Condition Circe Take&Make Assassin", "White Kh1 Ra1 Pb6 Black Kh8 Sa8"),
        // The pawn's one square, c6, is shifted to f3, which is occupied.
        ("Stipulation x1 Condition Circe Take&Make Diametral", "White Kc8 Pb5 Black Kf3 Pc7 Pc5"),
    ]));
}

#[test]
fn boards_and_imitators() {
    insta::assert_snapshot!(solutions(&[
        // The grasshopper is the imitator's hurdle.
        ("Stipulation zb6 1 Condition Imitator b1", "White Kh1 Gb3 Black Kh8 Pb5"),
        // The imitator turns with the board, and the hole that the rook leaves does too.
        ("Stipulation ser-x2 Condition ActuatedRevolvingBoard Imitator c3", "White Ka1 Rd2 Black Kh8 Pd6"),
        ("Stipulation ser-x2 Condition ActuatedRevolvingBoard HaanerChess", "White Ka1 Rd4 Black Kh8 Pd2"),
        // The rook is reborn on the board on which the king captures, and would check it there.
        ("Stipulation x1 Condition AliceChess Circe", "White Kb7 Black Ke3 Rb8 Pc6"),
        // The crossed square turns with the board: after c7-c5 it is f6, not c6.
        ("Stipulation hep1 Condition ActuatedRevolvingBoard", "White Kh1 Pd5 Pd4 Black Ka8 Pc7"),
        // The knight on the other board is not in the rook's way.
        ("Stipulation 00 1", "White Ke1 Ra1 Black Kh8 Black AliceB Sb1"),
        // Only the king needs a man beside it.
        ("Stipulation 00 1 Condition ContactGridChess", "White Ke1 Ra1 Pb2 Black Kh8"),
        // A capture en passant that ends on the victim's square is written as any other.
        ("Stipulation hx1 Condition Take&MakeChess", "White Ka1 Pc5 Black Kh8 Pb7"),
    ]));
}

#[test]
fn a_ban_on_moves_lifts_no_check_where_checks_are_played_out() {
    insta::assert_snapshot!(solutions(&[
        // The queen may not capture, but checks as she does under NoCapture alone.
        ("Stipulation ~1 Condition Circe Assassin NoCapture", "White Ke1 Ra1 Sb2 Black Ke8 Qa5"),
        // The kings keep their distance.
        ("Stipulation ~1 Condition DangerCirce NoCapture", "White Kg4 Black Kg2"),
        ("Stipulation ~1 Condition Circe Assassin NorskSjakk", "White Kg4 Black Kg2"),
        // The pawn may not promote, but guards g1.
        ("Stipulation ~1 Condition Circe Assassin NoBlackPromotion", "White Kf1 Black Kg7 Ph2"),
    ]));
}

#[test]
fn the_make_of_a_reborn_man_obeys_the_other_conditions() {
    insta::assert_snapshot!(solutions(&[
        // The bishop must leave its box of the grid, so it is not reborn on e8.
        ("Stipulation x1 Condition CirceTake&Make GridChess", "White Kh1 Rf1 Black Kb5 Bf7"),
        // The rook keeps to its colour.
        ("Stipulation x1 Condition CirceTake&Make MonochromChess", "White Ka1 Bc3 Black Kh7 Rb4"),
        // The knight on the f-file moves as a bishop.
        ("Stipulation x1 Condition CirceTake&Make Bolero", "White Kf4 Qa1 Black Kb5 Sf6"),
    ]));
}

#[test]
fn a_capturer_that_relaxed_anticirce_cannot_bring_back_is_lost() {
    insta::assert_snapshot!(solutions(&[
        // After 1.Sxf2 there is nothing to capture on f2, as b8 is occupied.
        ("Stipulation hx1 Condition AntiCirce Relaxed", "White Kb8 Sh3 Pf2 Black Kd5 Sh1"),
        // The queen is gone, and gives no check.
        ("Stipulation x1 Condition AntiCirce Relaxed", "White Kf8 Qh7 Sd1 Black Kc8 Bc7"),
    ]));
}

#[test]
fn a_super_transmuting_king_that_its_own_kind_attacks_loses_its_royalty() {
    insta::assert_snapshot!(solutions(&[
        // The pawn stops the imitator, so White's king alone attacks. Black's is not mated: it steps aside as a commoner.
        ("Stipulation h~1 Condition BlackSuperTransmutingKing Imitator c4", "White Kh2 Pc5 Black Kh1"),
        ("Stipulation ~1 Condition WhiteSuperTransmutingKing", "White Royal Sa1 Black Kh8 Sb3"),
    ]));
}

#[test]
fn a_capturer_that_waits_to_be_reborn_still_checks() {
    insta::assert_snapshot!(solutions(&[
        // As d1 is occupied, Black can move only by capturing the queen.
        ("Stipulation +1 Condition AntiCirce LastMove", "White Ke8 Qb8 Sd1 Black Ka5 Bb6"),
        // The same for a battery.
        ("Stipulation x1 Condition AntiCirce LastMove", "White Ke8 Ra1 Ba3 Sc1 Black Ka7 Pb4"),
    ]));
}

#[test]
fn a_waiting_capturer_that_captures_again_waits_where_it_was_reborn() {
    let play = solutions(&[("Stipulation ser-hx2 Condition AntiCirce LastMove", "White Kh1 Pc5e5g7 Black Kb2 Rc3")]);
    assert!(play.contains("2.Rc5*e5[bRe5->h8] + g7*h8=Q + x"), "{play}");
}

#[test]
fn a_waiting_king_can_be_tried_on_another_square() {
    for (rules, men) in [
        ("AntiCirce Parrain Assassin CastlingChess", "White Kd2 Pe3 Black Kb4 Qb3 Pb7 Neutral Qf7"),
        ("AntiCirce Parrain Turncoats StrictSAT", "White Kd3 Rd5 Bb2 Black Kd4 Pc7 Neutral Qc4"),
    ] {
        let play = solutions(&[(&format!("Stipulation hx1.5 Condition {rules}"), men)]);
        assert!(play.contains("solution finished"), "{play}");
    }
}

#[test]
fn a_free_choice_of_square_is_the_same_after_a_shift() {
    let moves = |condition: &str| {
        let page = solutions(&[(
            &format!("Stipulation x1 Condition {condition} Hole h1"),
            "White Kc3 Rd1 Pb6c7 Black Kh5 Sd4",
        )]);
        page.lines().filter(|line| line.contains("*d4")).map(str::to_owned).collect::<Vec<_>>()
    };
    for free in ["Circe Super", "Circe Cage", "AntiCirce Super"] {
        assert!(moves(free).iter().any(|line| line.contains("a8]")), "{free}");
        for shift in ["Diametral", "VerticalMirror"] {
            assert_eq!(moves(&format!("{free} {shift}")), moves(free), "{free} {shift}");
        }
    }
}

#[test]
fn a_twin_treats_holes_as_part_of_the_position() {
    let rook_moves = |twinning: &str| {
        let men = format!("White Kh1 Ra1 Black Kh8 Pa2 ZeroPosition {twinning}");
        solutions(&[("Stipulation ~1 Condition Hole d1", &men)]).matches("1.Ra1-").count()
    };
    for (twinning, moves) in [
        ("Condition Circe", 2),
        ("Condition Hole f1", 2),
        ("Condition Hole c1", 1),
        ("Remove d1", 6),
        ("Move d1 f1", 4),
        ("Move h1 d1", 2),
        ("Add White Pd1 Move d1 e1", 3),
        ("Exchange d1 a2", 2),
        ("Move d1 a2", 6),
    ] {
        assert_eq!(rook_moves(twinning), moves, "{twinning}");
    }
}

#[test]
fn the_lines_of_a_grid_may_be_listed_in_any_order() {
    let moves = |cuts: &str| {
        let page = solutions(&[(&format!("Stipulation ~1 Condition Grid Orthogonal {cuts}"), "White Kb2 Black Kh8")]);
        page.matches("1.Kb2-").count()
    };
    for cuts in ["bd24", "42db", "b2d4", "2b4d", "d4b2f"] {
        assert_eq!(moves(cuts), 5, "{cuts}");
    }
}

#[test]
fn the_code_of_a_man_abbreviates_a_modality_outside_a_list_of_men() {
    let play = |condition: &str| {
        let page = solutions(&[(&format!("Stipulation x1 Condition {condition}"), "White Kh1 Qd2 Black Kh8 Sd4")]);
        page.lines().find(|line| line.contains("*d4")).unwrap_or(&page).trim().to_owned()
    };
    assert_eq!(play("Circe eq"), "1.Qd2*d4[+bSd6] + x !");
    assert_eq!(play("Circe April S m"), play("Circe April S"));
    assert_eq!(play("Circe April S RexInclusive m"), "1.Qd2*d4[+bSg1] + x !");
}

#[test]
fn a_stated_double_step_is_the_last_move_that_a_mummer_follows() {
    for (condition, key) in
        [("WhiteFollowMyLeader", "1.Rc7-e7"), ("WhiteSynchronMover", "1.Rc7-c5"), ("WhiteAntiSynchronMover", "1.a2-a4")]
    {
        let commands = format!("Stipulation ~1 Option EnPassant e7e6e5 Condition {condition}");
        let page = solutions(&[(&commands, "White Kb1 Rc7 Pa2 Black Kh8 Pe5")]);
        let keys: Vec<&str> = page.lines().filter_map(|line| line.trim().strip_suffix(" !")).collect();
        assert_eq!(keys, [key], "{condition}");
    }
}

#[test]
fn a_stated_last_move_need_not_be_one_that_a_pawn_can_make() {
    let commands = "Stipulation h#3 Option EnPassant d2e3f4 Condition AntiCirce";
    let page = solutions(&[(commands, "White Ke5 Sf5 Pe7f4 Black Kg8 Pd4f6")]);
    assert!(page.contains("1.d4*e3 ep.[bPe3->f7] Ke5*f6[wKf6->e1]"), "{page}");
}

#[test]
fn in_forsyth_notation_a_code_of_digits_is_white_unless_signed() {
    let moves = |man: &str| {
        let problem = format!("BeginProblem Stipulation ~1 Forsyth 4k3/48/4K2{man} EndProblem");
        dawson::solve(&problem).unwrap().matches("1.15h1-").count()
    };
    assert_eq!([".15", "+.15", "-.15"].map(moves), [2, 2, 0]);
}

#[test]
fn who_counts_as_unmoved() {
    let cases = [
        // Four turns of the board bring king and rook home.
        ("h002.5", "ActuatedRevolvingBoard", "Sd7", "1...Sd7-b6 2.Kh4-g3 Sg3-e2 3.Kb6-a5 0-0", true),
        ("h002.5", "ActuatedRevolvingBoard", "Sd7", "1...Sd7-b6 2.Kh4-g3 Ra8-a1 3.Kb6-b5 0-0", false),
        ("ser-003", "RoleExchange", "", "1. RoleExchange 2. RoleExchange 3.0-0", true),
        ("ser-003", "RoleExchange", "", "1. RoleExchange 2.Kd1-e1 3.0-0", false),
        // A capture makes a new rook, but a change of phase or of owners does not.
        ("h002.5", "FrankfurtChess", "Black Ph2", "1...Rh1-g1 2.h2-h1=R Rg1*h1 3.Ke8-d7 0-0", true),
        ("ser-003", "AndaInverse", "", "3.0-0", false),
        ("ser-004", "Circe", "White HalfNeutral Ra2", "hnRa3-a1=wh 3.0-0-0", false),
    ];
    for (stipulation, condition, more, line, is_played) in cases {
        let men = format!("Black Ke8 White Ke1 Rh1 {more}");
        let play = solutions(&[(&format!("Stipulation {stipulation} Condition {condition}"), &men)]);
        let play = play.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(play.contains("0-0"), "{play}");
        assert_eq!(play.contains(line), is_played, "{condition}: {line}");
    }
}

#[test]
fn black_may_pass_on_a_board_that_turns() {
    let play = solutions(&[("Stipulation h~1 Condition ActuatedRevolvingBoard BlackChecks", "White Ke7 Black Kc5")]);
    assert!(play.contains("Kg4-f3"), "{play}");
}

#[test]
fn a_neutral_magic_man_observes_for_both_sides() {
    for (man, seen) in [("Pd4", ["c5[c5=b]", "c3[c3=b]"]), ("Sd5", ["c7[c7=b]", "c3[c3=b]"])] {
        let play = solutions(&[("Stipulation ~1", &format!("White Ka1 Rc8 Black Kh2 Neutral Magic {man}"))]);
        assert!(seen.iter().all(|line| play.contains(line)), "{play}");
    }
}

#[test]
fn the_blocks_of_a_grid_are_numbered_without_gaps() {
    for (shape, top) in
        [("", "8  12  12  13  13  14  14  15  15"), ("Orthogonal cf25", "8   6   6   6   7   7   7   8")]
    {
        let problem = format!("Stipulation x1 Pieces White Ka1 Black Kh1 Condition GridChess {shape} Option WriteGrid");
        let page = dawson::solve(&format!("BeginProblem {problem} EndProblem")).unwrap();
        assert!(page.contains(top), "{page}");
    }
}

#[test]
fn a_king_that_could_vanish_is_still_not_captured() {
    for loss in ["Circe Volcanic", "Circe Parachute", "AntiCirce Relaxed", "BlackSuperTransmutingKing"] {
        for exposure in ["VogtlaenderChess", "Pepo"] {
            let problem = format!("Stipulation x1 Condition {loss} Condition {exposure}");
            let play = solutions(&[(&problem, "White Ka1 Rc1 Black Kc4 Sb1")]);
            assert!(play.contains("Rc1*b1") && !play.contains("*c4"), "{play}");
        }
    }
}

#[test]
fn a_royal_officer_is_paralysed_under_eiffel_but_not_under_madrasi() {
    for (condition, paralyser, moves) in [("EiffelChess", "Bg7", false), ("Madrasi", "Rg8", true)] {
        let problem = format!("Stipulation ~1 Option HalfDuplex Condition {condition}");
        let play = solutions(&[(&problem, &format!("White Ka4 {paralyser} Black Royal Rf8"))]);
        assert_eq!(play.contains("1.rRf8-f1"), moves, "{play}");
    }
}

#[test]
fn an_exact_mummer_is_not_mated_while_a_longer_move_parries() {
    for other in ["", "WhiteSuperTransmutingKing", "MultiCaptures Black"] {
        let problem = format!("Stipulation #1 Condition BlackMinimummer exact {other}");
        let play = solutions(&[
            (&problem, "White Kc1 Ra1 Black Kh8 Se7 Pg7h7b7"),
            (&problem, "White Kc1 Rb1 Black Kh8 Pg7h7"),
        ]);
        assert!(!play.contains("1.Ra1-a8") && play.contains("1.Rb1-b8 #"), "{play}");
    }
}

#[test]
fn the_limit_of_sentinels_binds_each_side_but_no_neutral_pawn() {
    let men = "White Kd4 Pa2b2c2d2e2f2g2h2 Black Kh8 Neutral Sc6";
    let play = solutions(&[("Stipulation ~1 Condition Sentinelles PionNeutre", men)]);
    assert!(play.contains("1.nSc6-a5[+nPc6]") && !play.contains("+wP"), "{play}");
}

/// One capture by the queen goes on in thousands of ways, and each is listed once.
#[test]
fn every_outcome_of_a_series_of_captures_is_listed() {
    let men = "White Ke1 Qd1 Black Ke8 Qd8 Rh8c4 Bf8g4 Sg8 Pg7h7";
    let play = solutions(&[("Stipulation h~1 Condition SeriesCapture", men)]);
    let lines: Vec<&str> = play.lines().filter(|line| line.starts_with("  1.")).collect();
    assert_eq!([lines.len(), lines.iter().collect::<std::collections::HashSet<_>>().len()], [26_517; 2]);
}
