//! Reading proof files: those of format 1 for good, and broken ones with a message.

use std::{
    assert_matches, fs,
    io::{self, Read},
    path::Path,
};

use relay_mancala_proof::{Allowance, Proof, ReadError, Verified, verify};

const TCHUKA: &str = include_str!("format-1/one-turn-win.json");

fn refusal(text: &str) -> String {
    Proof::read(text.as_bytes()).unwrap_err().to_string()
}

/// These files stand for proofs that users have saved. Never rewrite them.
#[test]
fn stored_proofs_of_format_1_still_hold() {
    for kind in [
        "one-turn-win",
        "no-one-turn-win",
        "shortest",
        "most",
        "outcome",
        "margin",
        "margin-at-least",
        "reachable",
        "unreachable",
    ] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/format-1/{kind}.json"));
        let proof = Proof::read(fs::File::open(path).unwrap()).expect(kind);
        assert_eq!(serde_json::to_value(proof.claim).unwrap()["kind"], kind);
        assert_eq!(verify(&proof, &Allowance::default()), Ok(Verified::Wholly), "{kind}");

        let mut written = Vec::new();
        proof.write(&mut written).unwrap();
        assert_eq!(Proof::read(written.as_slice()).unwrap(), proof);
    }
}

#[test]
fn a_proof_saved_by_a_windows_editor_reads_the_same() {
    let saved = format!("\u{feff}{}\r\n", TCHUKA.replace(",\"", ",\r\n  \""));
    assert_eq!(Proof::read(saved.as_bytes()).unwrap(), Proof::read(TCHUKA.as_bytes()).unwrap());
}

#[test]
fn a_proof_cut_off_anywhere_says_so() {
    assert_eq!(refusal(""), "the file is empty");
    for length in 1..TCHUKA.trim_end().len() {
        assert_eq!(refusal(&TCHUKA[..length]), format!("the proof is cut off at line 1, column {length}"));
    }
}

#[test]
fn a_malformed_proof_is_refused_with_its_cause() {
    for (old, new, cause) in [
        (r#""format":1"#, r#""format":9,"new":[]"#, "and found format 9"),
        (r#""format":1,"#, "", "missing field `format`"),
        (r#""line""#, r#""moves""#, "unknown field `moves`"),
        (r#""line""#, r#""line":[],"line""#, "duplicate field `line`"),
        (r#""strict""#, r#""strikt""#, "unknown field `strikt`"),
        ("one-turn-win", "two-turn-win", "unknown variant `two-turn-win`"),
        (r#""a3""#, r#""3""#, r#""3" is not a hole name such as a3 at line 1"#),
        ("2,2,2,2:0", "2,2,x,2:0", "hole a3: expected a number of stones"),
        (r#""none""#, r#""always""#, "captures need exactly two players"),
        ("]}", "]}{}", "trailing characters"),
        ("false", &"[".repeat(100_000), "recursion limit"),
        ("one-turn-win", &"x".repeat(1 << 20), "unknown variant `xxx"),
        ("2,2,2,2:0", &"2,".repeat(3 << 20), "longer than the limit of 4 MiB"),
    ] {
        let message = refusal(&TCHUKA.replacen(old, new, 1));
        assert!(message.contains(cause) && message.len() < 500, "{cause}: {message}");
    }
}

#[test]
fn reading_keeps_its_allowance() {
    let long = TCHUKA.replace('[', &format!("[{}", r#""a1","#.repeat(100_000)));
    let within = |allowance| Proof::read_within(long.as_bytes(), &allowance);
    let (proof, memory) = within(Allowance::default()).unwrap();
    assert!(memory >= (proof.line.capacity() * size_of_val(&proof.line[0])) as u64);
    assert_matches!(
        within(Allowance { memory: memory / 2, ..Allowance::default() }),
        Err(ReadError::Undecided)
    );
    assert_matches!(
        within(Allowance { must_stop: &|| true, ..Allowance::default() }),
        Err(ReadError::Undecided)
    );
}

#[test]
fn an_endless_file_is_refused() {
    assert_matches!(Proof::read(b"{".chain(io::repeat(b' '))), Err(ReadError::LongValue(_)));
}
