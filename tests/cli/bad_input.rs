//! Bad input: status 2, nothing on standard output, and a message that names the cause.

use crate::run::{mancala, mancala_reading};

#[track_caller]
fn refused(cases: &[(&str, &str)]) {
    for (arguments, cause) in cases {
        assert_eq!(mancala(arguments).exits(2).complains(cause).stdout, "", "{arguments}");
    }
}

#[test]
fn sizes_past_the_limits() {
    refused(&[
        ("turn -n 10001", "the limit is 1 to 10000"),
        ("turn -n 0", "the limit is 1 to 10000"),
        ("turn -n 99999999999999999999999", "the limit is 1 to 10000"),
        ("turn -k 1000000000001", "the limit is 1 to 10^12"),
        ("turn -k 99999999999999999999999", "the limit is 1 to 10^12"),
        ("turn -k 0", "the limit is 1 to 10^12"),
        ("turn -k -4", "expected a whole number from 1 to 10^12"),
        ("turn -k 4.5", "expected a whole number"),
        ("turn -p 9", "the limit is 1 to 8"),
        ("turn -p 0", "the limit is 1 to 8"),
        ("turn --position 100000000000000000/1", "the limit is 10^17"),
    ]);
}

#[test]
fn positions() {
    refused(&[
        ("turn --position 4,4,4/4,4", "side b has a different number of holes (2) than side a (3)"),
        ("turn --position 4,x,4/4,4,4", "hole a2: expected a number of stones, found \"x\""),
        ("turn --position -4,4/4,4", "hole a1: expected a number of stones, found \"-4\""),
        ("turn --position 4,4/4,4/c", "player c is to move"),
        ("turn --position 4,4,4,4,4,4,0,4,4,4,4,4,4,0", "as in 4,4,4,4,4,4:0/4,4,4,4,4,4:0"),
        ("reach 4,4,4,4,4,4,0,4,4,4,4,4,4,0", "14 numbers with no / to part the sides"),
        ("solve --position 4,4,4,4,4,4,0,4,4,4,4,4,4 -n 6", "13 numbers with no /"),
        ("turn --position=", "the position is empty"),
        ("turn --position 4,4/4,4 -n 3", "--holes is 3, but the position has 2"),
        ("turn --position 4,4/4,4 -p 3", "--players is 3, but the position has 2"),
        ("turn --position 4,4/4,4 -k 4", "cannot be used with"),
    ]);
}

#[test]
fn rules() {
    refused(&[
        ("turn --rules chess", "possible values: puzzle, avalanche, dakon, kalah, tchuka"),
        ("turn --rules kalah -p 3", "captures need exactly two players"),
        ("turn --troughs own", "a game could go round for ever"),
        ("solve --rules tchuka --margin", "margin"),
    ]);
}

#[test]
fn budgets() {
    refused(&[
        ("turn --time -1", "expected a number of seconds"),
        ("turn --time NaN", "expected a number of seconds"),
        ("turn --memory lots", "expected a size such as 500M"),
        ("turn --memory 500", "give a unit"),
        ("turn --threads 0", "0 is not in 1..=1024"),
    ]);
}

#[test]
fn questions_that_do_not_go_together() {
    refused(&[
        ("turn --most --shortest", "cannot be used with"),
        ("turn --most --target 3", "cannot be used with"),
        ("turn --count --proof p.json", "cannot be used with"),
        ("solve --margin --moves", "cannot be used with"),
        ("turn --position - --proof p.json", "cannot go with a batch"),
        ("replay - --position -", "not both"),
    ]);
}

#[test]
fn moves() {
    refused(&[
        ("replay a3 a3", "move 2: hole a3 is empty"),
        ("replay a3 a7", "move 2: there is no hole a7"),
        ("replay a3 0", "move 2: there is no hole a0"),
        ("replay a3,three", "move 2: \"three\" is not a hole name"),
        ("replay --rules kalah b1", "move 1: hole b1 is not on the side of player a"),
        ("replay --rules tchuka 4 1", "move 2: a1 cannot be played: the game is over"),
    ]);
    mancala_reading(b"a3 \xff", "replay -").exits(2).complains("UTF-8");
}

#[test]
fn files_that_are_no_proofs() {
    refused(&[("verify no-such-file.json", "no-such-file.json: "), ("verify .", "error: .: ")]);
    for (content, cause) in [
        (&b""[..], "the file is empty"),
        (b"{\"format\":1,\n\"rules\":{\"pi", "cut off at line 2, column 12"),
        (b"{\"format\":7}", "reads formats up to 2, and found format 7"),
        (b"\x89PNG\r\n", "not a readable proof"),
        (b"{\"answer\":\"yes\"}", "unknown field `answer`"),
    ] {
        mancala_reading(content, "verify -").exits(2).complains(cause);
    }
}
